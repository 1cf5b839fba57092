package words

import (
	"fmt"
	"maps"
	"slices"

	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
)

// Prospect is every figure that is known before a roll.
type Prospect struct {
	tracker.Preview
	// Ways are the ways to push an action.
	Ways []tracker.Option
	// OneMoreDie stands in for Ways in a roll that is read in parts: the odds with a bargain or an assist.
	OneMoreDie tracker.Odds
	// Skip is the price of skipping vice instead. It is nil for any other roll.
	Skip *tracker.Mark
	// NextResists is the chance of trauma within each of the next few resistance rolls.
	NextResists []odds.Fraction
	// Unresisted is what taking a named consequence would do instead of resisting it.
	Unresisted []tracker.Change
	// Run answers a question over several rolls, if one was asked.
	Run tracker.Run
	// NoResistRoll is set in a game that has none, where no figure counts resisting.
	NoResistRoll bool
}

// Forecast is a [Prospect] in words. A part that does not apply to the roll is empty.
type Forecast struct {
	Prospect
	// Who is "" for a roll that is nobody's.
	Who string
	// Dice is the pool, "3d", or a group's pools, "2d 1d 0d".
	Dice string
	// From is where the dice come from: "Prowl 2, push 1".
	From   string
	Alarms []Alarm
	// Outcomes has the outcomes, best first, where they matter. Two that come to the same share a row.
	Outcomes []ChanceRow
	// Parts stand in for Outcomes in a roll that is read in parts.
	Parts []PartRow
	// Headline is the chance of a 4 or better and of a 6, where no Options give it.
	Headline Text
	// Costs has each cost in stress that the dice could bring.
	Costs []ChanceRow
	Facts []Fact
	// Boxes are what the player has ticked for this roll, or could.
	Boxes []Box
	// Options answer "should I push?".
	Options []Option
	// Several is the odds over several rolls, if they were asked for.
	Several Series
}

// Alarm is something grave that rolling is sure to do. It reads as Who, a space, and Fate.
type Alarm struct{ Who, Fate string }

// ChanceRow is one labelled chance.
type ChanceRow struct {
	Label string
	// Aside follows the label where there is room: the faces, or the peril of a cost.
	Aside  Text
	Chance odds.Fraction
	Tone   Tone
}

// Warning is the row's aside if it tells of a peril, and otherwise "".
func (r ChanceRow) Warning() string {
	if r.Tone != Danger {
		return ""
	}
	return r.Aside.String()
}

// Fact is one line of a forecast. Its figure, if it has one, goes at the far end.
type Fact struct {
	Label, Figure Text
	Weight        Weight
}

// Weight says which facts to keep when room is short.
type Weight int

// The weights, least first.
const (
	Minor Weight = iota
	Useful
	Major
	Vital
)

// Option is one way to find extra dice for an action.
type Option struct {
	tracker.Option
	Label string
	// Chosen is set on the option that the move has.
	Chosen bool
}

// Foresee works out a move's forecast, over several rolls if rolls is not 0.
func Foresee(c tracker.Campaign, move tracker.Move, rolls int) (Forecast, error) {
	preview, err := c.Preview(move)
	if err != nil {
		return Forecast{}, err
	}
	p := Prospect{Preview: preview, NoResistRoll: !c.Game.Has(tracker.ResistRoll)}
	if rolls != 0 {
		if p.Run, err = c.Repeat(move, rolls); err != nil {
			return Forecast{}, err
		}
	}
	if lookAhead := wordingOf(p.Kind).lookAhead; lookAhead != nil {
		if err := lookAhead(&p, c, move); err != nil {
			return Forecast{}, err
		}
	}
	return Describe(p), nil
}

// Describe puts figures that are already worked out into words.
func Describe(p Prospect) Forecast {
	f := Forecast{
		Prospect: p,
		Who:      string(p.Sheet.Name),
		Dice:     p.Pool().String(),
		From:     Sources(p.Setup),
		Alarms:   alarms(p.Preview),
		Parts:    partRows(p.Preview),
		Boxes:    Boxes(p.Words, p.Sheet.Name, p.Offers),
	}
	if describe := wordingOf(p.Kind).describe; describe != nil {
		describe(&f)
	}
	for _, counter := range slices.Sorted(maps.Keys(p.Earns)) {
		chance := Say(Good, Percent(p.Earns[counter]))
		f.Facts = append(f.Facts, Fact{plain("Earns " + CounterName(counter)), chance, Useful})
	}
	if sure := sureChanges(p.Preview); sure != nil {
		f.Facts = append(f.Facts, Fact{Label: JoinText(" ", Say(Faint, "Whatever the dice:"), sure), Weight: Major})
	}
	return f
}

// sureChanges tells what a roll will do for certain, apart from the roller's stress.
func sureChanges(p tracker.Preview) Text {
	var sure []Text
	for _, mark := range p.UpFront {
		if mark.Who != p.Sheet.Name {
			sure = append(sure, otherMark(p.Words, p.Setup, mark))
		}
	}
	if p.Tick.Segments > 0 {
		sure = append(sure, ClockChange(p.Tick))
	}
	if p.Price.Clock != "" || p.Price.Text != "" {
		sure = append(sure, plain(ConsequenceName(p.Price)))
	}
	return JoinText(", ", append(sure, Changes(p.Sheet.Name, p.Changes)...)...)
}

// ownStress shows the roller's stress, with what they pay whatever the dice show.
func ownStress(p tracker.Preview) Text {
	return JoinText(" ", plain(p.Words.Say("Stress")), stressAfterPaying(p))
}

func stressAfterPaying(p tracker.Preview) Text {
	if len(p.UpFront) > 0 && p.UpFront[0].Cost > 0 {
		return StressChange(p.Words, p.UpFront[0])
	}
	return plain(fmt.Sprint(p.Sheet.Stress))
}

// Sources lists where the dice come from. A bare pool has nothing to list.
func Sources(s tracker.Setup) string {
	if len(s.Sources) == 1 && s.Trait == "" {
		return ""
	}
	return listSources(s.Sources)
}

// listSources gives no number for an ability that adds no dice.
func listSources(sources []tracker.Source) string {
	var parts []string
	for i, source := range sources {
		if i > 0 && source.Dice == 0 {
			parts = append(parts, string(source.From))
		} else {
			parts = append(parts, fmt.Sprint(source.From, " ", source.Dice))
		}
	}
	return Join(", ", parts...)
}

// alarms has one for each character who is sure to take trauma, or fatal harm.
func alarms(p tracker.Preview) []Alarm {
	var all []Alarm
	for _, change := range p.Changes {
		if change.Kills() {
			all = append(all, Alarm{string(change.Who), "takes FATAL harm even so"})
		}
	}
	marks := p.UpFront
	if p.Odds.Trauma.IsOne() && (len(marks) == 0 || !marks[0].Trauma) {
		own := tracker.Mark{Who: p.Sheet.Name, Trauma: true, Retires: p.Sheet.OneTraumaLeft() && !p.TraumaPasses}
		marks = append([]tracker.Mark{own}, marks...)
	}
	for _, mark := range marks {
		switch {
		case mark.Trauma && mark.Retires:
			all = append(all, Alarm{string(mark.Who), p.Words.Say("takes TRAUMA and retires")})
		case mark.Trauma:
			all = append(all, Alarm{string(mark.Who), p.Words.Say("takes TRAUMA if you roll")})
		}
	}
	return all
}

// outcomeRows has a row for each outcome, under its own name and with its faces.
func outcomeRows(p tracker.Preview) []ChanceRow {
	faces := map[roller.Outcome]string{roller.Success: "6", roller.Partial: "4/5", roller.Bad: "1-3"}
	if p.Levels != 0 {
		faces = nil // the faces no longer give these outcomes
	}
	var rows []ChanceRow
	for _, outcome := range roller.Outcomes() {
		rows = append(rows, ChanceRow{Title(outcome), Say(Faint, faces[outcome]), p.Odds.Of(outcome), OutcomeTone(outcome)})
	}
	return rows
}

func headline(o tracker.Odds) Text {
	return plain("4+ ").Add(Strong, Percent(o.FourPlus())).Add(Plain, "   6+ ").Add(Strong, Percent(o.SixPlus()))
}

// costRows has a row for each cost, lowest first, and names the peril of those that have one.
func costRows(p tracker.Preview, peril string) []ChanceRow {
	var rows []ChanceRow
	for _, cost := range slices.Sorted(maps.Keys(p.Odds.Cost)) {
		row := ChanceRow{Label: Price(p.Words, cost), Chance: p.Odds.Cost[cost], Tone: Stress}
		if slices.Contains(p.Perils, cost) {
			row.Aside, row.Tone = Say(Danger, peril), Danger
		} else if cost <= 0 {
			row.Tone = Good
		}
		rows = append(rows, row)
	}
	return rows
}

// perilFigure names a bad thing and gives its chance.
func perilFigure(name string, chance odds.Fraction) Text {
	return JoinText(" ", plain(name), Peril(chance))
}

// Series is a table of figures, with a row for each further roll, attempt or choice. A row's first cell names it.
type Series struct {
	Columns []string
	Rows    [][]Text
	// Assumes says what the figures take for granted.
	Assumes string
}

// Sample returns at most so many rows, evenly spaced from the first to the last.
func Sample[T any](rows []T, most int) []T {
	if len(rows) <= most {
		return rows
	}
	var kept []T
	for i := range most {
		kept = append(kept, rows[i*(len(rows)-1)/max(most-1, 1)])
	}
	return kept
}

// countRolls starts the table with its first column.
func (s *Series) countRolls(rolls int) {
	s.Columns = []string{"Within"}
	for i := range rolls {
		s.Rows = append(s.Rows, []Text{plain(fmt.Sprint(i + 1))})
	}
}

func (s *Series) addChances(heading string, chances []odds.Fraction) {
	s.Columns = append(s.Columns, heading)
	for i, chance := range chances {
		s.Rows[i] = append(s.Rows[i], plain(Percent(chance)))
	}
}

func (s *Series) addTrauma(w tracker.Words, chances []odds.Fraction) {
	s.Columns = append(s.Columns, w.Say("trauma by then"))
	for i, chance := range chances {
		s.Rows[i] = append(s.Rows[i], Peril(chance))
	}
}

// traumaSeries is the chance of trauma over several rolls.
func traumaSeries(w tracker.Words, run tracker.Run) (s Series) {
	s.countRolls(len(run.Trauma))
	s.addTrauma(w, run.Trauma)
	return s
}

// successSeries is the chance of a success, and of trauma, over several rolls.
func successSeries(w tracker.Words, run tracker.Run) (s Series) {
	s.countRolls(len(run.Trauma))
	s.addChances("a 4+ by then", run.Success)
	s.addTrauma(w, run.Trauma)
	return s
}
