package report

import (
	"encoding/json"

	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/odds/d20"
	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
)

// JSON is a value for encoding/json. Its keys are promised; its Go type is not.
type JSON any

// number is an exact value, beside the nearest float.
type number struct{ odds.Fraction }

func (n number) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Exact string  `json:"exact"`
		Value float64 `json:"value"`
	}{n.String(), n.Float()})
}

func numbers(fractions []odds.Fraction) []number {
	var all []number
	for _, f := range fractions {
		all = append(all, number{f})
	}
	return all
}

func optional(f *odds.Fraction) *number {
	if f == nil {
		return nil
	}
	return &number{*f}
}

type chancesJSON struct {
	Critical         number                    `json:"critical"`
	Success          number                    `json:"success"`
	Partial          number                    `json:"partial"`
	Bad              number                    `json:"bad"`
	Trauma           number                    `json:"trauma"`
	MeanCost         number                    `json:"mean_cost"`
	TraumaIfResisted *number                   `json:"trauma_if_resisted,omitempty"`
	Overindulge      *number                   `json:"overindulge,omitempty"`
	Cost             map[tracker.Stress]number `json:"cost,omitempty"`
}

func chances(kind tracker.Kind, o tracker.Odds) chancesJSON {
	c := chancesJSON{
		Critical: number{o.Critical}, Success: number{o.Success}, Partial: number{o.Partial}, Bad: number{o.Bad},
		Trauma: number{o.Trauma}, MeanCost: number{o.MeanCost}, Cost: map[tracker.Stress]number{},
	}
	for cost, chance := range o.Cost {
		c.Cost[cost] = number{chance}
	}
	switch kind {
	case tracker.ActionRoll:
		c.TraumaIfResisted = &number{o.TraumaIfResisted}
	case tracker.ViceRoll:
		c.Overindulge = &number{o.Overindulge}
	}
	return c
}

type optionJSON struct {
	Name string      `json:"name"`
	Pool roller.Pool `json:"pool"`
	Odds chancesJSON `json:"odds"`
}

type sourceJSON struct {
	From tracker.Name `json:"from"`
	Dice int          `json:"dice"`
}

type memberJSON struct {
	Name    tracker.Name   `json:"name"`
	Pool    roller.Pool    `json:"pool"`
	Dice    []roller.Face  `json:"dice,omitempty"`
	Outcome roller.Outcome `json:"outcome,omitempty"`
}

type moveJSON struct {
	Kind          tracker.Kind           `json:"kind"`
	Character     tracker.Name           `json:"character"`
	Trait         tracker.Trait          `json:"trait,omitempty"`
	Pool          roller.Pool            `json:"pool"`
	Sources       []sourceJSON           `json:"sources"`
	Position      tracker.Position       `json:"position,omitempty"`
	Effect        tracker.Effect         `json:"effect,omitempty"`
	Reading       tracker.FortuneReading `json:"reading,omitempty"`
	Harm          []tracker.HarmLevel    `json:"harm,omitempty"`
	ResistPool    *roller.Pool           `json:"resist_pool,omitempty"`
	Helper        *markJSON              `json:"helper,omitempty"`
	Skip          *markJSON              `json:"skip,omitempty"`
	Members       []memberJSON           `json:"members,omitempty"`
	Odds          chancesJSON            `json:"odds"`
	Options       []optionJSON           `json:"options,omitempty"`
	SuccessWithin []number               `json:"success_within,omitempty"`
	TraumaWithin  []number               `json:"trauma_within,omitempty"`
}

func move(kind tracker.Kind, who tracker.Name, s tracker.Setup, o tracker.Odds, marks []tracker.Mark) *moveJSON {
	m := moveJSON{
		Kind: kind, Character: who, Trait: s.Trait, Pool: s.Pool(),
		Position: s.Position, Effect: s.Effect, Reading: s.Reading, Harm: s.Harm, Odds: chances(kind, o),
	}
	for _, source := range s.Sources {
		m.Sources = append(m.Sources, sourceJSON(source))
	}
	if len(marks) > 1 {
		m.Helper = mark(marks[1])
	}
	switch kind {
	case tracker.ActionRoll:
		m.ResistPool = &s.ResistWith.Pool
	case tracker.GroupRoll:
		for _, throw := range s.Throws {
			member := memberJSON{Name: throw.Who, Pool: throw.Pool, Dice: throw.Dice}
			if throw.Dice != nil {
				member.Outcome = throw.Pool.Read(throw.Dice).Outcome()
			}
			m.Members = append(m.Members, member)
		}
	}
	return &m
}

// extend adds what only a forecast knows.
func (m *moveJSON) extend(f Forecast) *moveJSON {
	for _, option := range f.options {
		m.Options = append(m.Options, optionJSON{option.Name, option.Pool(), chances(option.Kind, option.Odds)})
	}
	if f.Kind == tracker.ViceRoll {
		m.Skip = mark(f.skip)
	} else if f.Kind != tracker.ResistRoll {
		m.SuccessWithin = numbers(f.run.Success)
	}
	m.TraumaWithin = numbers(f.run.Trauma)
	return m
}

// JSON returns the odds of a roll.
func (f Forecast) JSON() JSON {
	return move(f.Kind, f.Sheet.Name, f.Setup, f.Odds, f.UpFront).extend(f)
}

// SkipJSON returns the odds of skipping the forecast vice: no dice, and a sure cost.
func (f Forecast) SkipJSON() JSON {
	sure := tracker.Odds{MeanCost: odds.Whole(int(f.skip.Cost))}
	if f.skip.Trauma {
		sure.Trauma = odds.Whole(1)
	}
	return moveJSON{Kind: tracker.ViceSkipped, Character: f.Sheet.Name, Sources: []sourceJSON{}, Skip: mark(f.skip), Odds: chances(f.Kind, sure)}
}

type d20OddsJSON struct {
	SuccessWithin []number `json:"success_within"`
	FailureWithin []number `json:"failure_within"`
	Limit         number   `json:"limit"`
	MeanAttempts  *number  `json:"mean_attempts"`
	WithinTwenty  number   `json:"success_within_20"`
	Take10        bool     `json:"take_10"`
	Take20        bool     `json:"take_20"`
}

func d20Odds(o d20.Odds) d20OddsJSON {
	return d20OddsJSON{numbers(o.Success), numbers(o.Failure), number{o.Limit}, optional(o.MeanAttempts), number{o.Twenty}, o.Take10, o.Take20}
}

// D20JSON returns the odds of a d20 check.
func D20JSON(check d20.Check, o d20.Odds) JSON {
	return struct {
		Kind tracker.Kind `json:"kind"`
		d20.Check
		d20OddsJSON
	}{tracker.D20Roll, check, d20Odds(o)}
}

// RaceJSON returns the odds of a clock.
func RaceJSON(o tracker.RaceOdds) JSON {
	var race map[string]number
	if o.Danger > 0 {
		race = map[string]number{"won": {o.Won}, "tied": {o.Tied}, "lost": {o.Lost}}
	}
	return struct {
		Kind     string      `json:"kind"`
		Pool     roller.Pool `json:"pool"`
		Segments int         `json:"segments"`
		Danger   int         `json:"danger,omitempty"`
		tracker.Stakes
		FilledWithin []number          `json:"filled_within"`
		MeanRolls    *number           `json:"mean_rolls"`
		Race         map[string]number `json:"race,omitempty"`
	}{"clock", o.Pool, o.Segments, o.Danger, o.Stakes, numbers(o.Filled), optional(o.MeanRolls), race}
}

// JSON returns the page's tables with exact cells.
func (p Page) JSON() JSON {
	type rowJSON struct {
		Label string   `json:"label"`
		Cells []number `json:"cells"`
	}
	type tableJSON struct {
		Name  string    `json:"name"`
		Title string    `json:"title"`
		Rows  []rowJSON `json:"rows"`
	}
	tables := make([]tableJSON, len(p.tables))
	for i, t := range p.tables {
		tables[i] = tableJSON{Name: t.key, Title: t.title}
		for _, r := range t.rows {
			tables[i].Rows = append(tables[i].Rows, rowJSON{r.label, numbers(r.cells)})
		}
	}
	return struct {
		Title   string      `json:"title"`
		Columns []string    `json:"columns"`
		Tables  []tableJSON `json:"tables"`
	}{p.title, p.columns, tables}
}
