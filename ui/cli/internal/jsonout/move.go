package jsonout

import (
	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/plan"
	"github.com/fitd-cli/fitd/ui/words"
)

// shape says which of the keys that not every roll has belong to one kind.
type shape struct {
	// resistible adds resist_pool and odds.trauma_if_resisted.
	resistible bool
	// overindulge adds odds.overindulge.
	overindulge bool
	// members adds members, which then hold the dice.
	members bool
	// succeeds adds success_within to the odds of several rolls.
	succeeds bool
	// threats adds threats and odds.edge.
	threats bool
}

// shapeOf is the table of kinds. A resistance roll has none of these keys.
func shapeOf(kind tracker.Kind) shape {
	switch kind {
	case tracker.ActionRoll:
		return shape{resistible: true, succeeds: true}
	case tracker.ThreatRoll:
		return shape{resistible: true, threats: true}
	case tracker.ViceRoll:
		return shape{overindulge: true}
	case tracker.GroupRoll:
		return shape{members: true, succeeds: true}
	case tracker.FortuneRoll:
		return shape{succeeds: true}
	default:
		return shape{}
	}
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
	Edge             *number                   `json:"edge,omitempty"`
	Cost             map[tracker.Stress]number `json:"cost,omitempty"`
}

func (s shape) chances(o tracker.Odds) chancesJSON {
	c := chancesJSON{
		Critical: number{o.Critical}, Success: number{o.Success}, Partial: number{o.Partial}, Bad: number{o.Bad},
		Trauma: number{o.Trauma}, MeanCost: number{o.MeanCost}, Cost: map[tracker.Stress]number{},
	}
	for cost, chance := range o.Cost {
		c.Cost[cost] = number{chance}
	}
	if s.resistible {
		c.TraumaIfResisted = &number{o.TraumaIfResisted}
	}
	if s.threats {
		c.Edge = &number{o.Critical}
	}
	if s.overindulge {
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
	Sources []sourceJSON   `json:"sources,omitempty"`
	// Effect is the group's if this roll counts. Threat is for a game in which each member faces their own.
	Effect tracker.Effect `json:"effect,omitempty"`
	Threat *threatJSON    `json:"threat,omitempty"`
}

type moveJSON struct {
	Kind          tracker.Kind            `json:"kind"`
	Character     tracker.Name            `json:"character"`
	Trait         tracker.Trait           `json:"trait,omitempty"`
	Pool          roller.Pool             `json:"pool"`
	Sources       []sourceJSON            `json:"sources"`
	Position      tracker.Position        `json:"position,omitempty"`
	Effect        tracker.Effect          `json:"effect,omitempty"`
	Reading       tracker.FortuneReading  `json:"reading,omitempty"`
	Harm          []tracker.HarmLevel     `json:"harm,omitempty"`
	ResistPool    *roller.Pool            `json:"resist_pool,omitempty"`
	Helper        *markJSON               `json:"helper,omitempty"`
	Skip          *markJSON               `json:"skip,omitempty"`
	Members       []memberJSON            `json:"members,omitempty"`
	Threats       []threatJSON            `json:"threats,omitempty"`
	Odds          chancesJSON             `json:"odds"`
	Options       []optionJSON            `json:"options,omitempty"`
	SuccessWithin []number                `json:"success_within,omitempty"`
	TraumaWithin  []number                `json:"trauma_within,omitempty"`
	FilledWithin  []number                `json:"filled_within,omitempty"`
	HealedWithin  []number                `json:"healed_within,omitempty"`
	Levels        int                     `json:"levels,omitempty"`
	SetUp         tracker.SetUp           `json:"set_up,omitempty"`
	Treatment     tracker.Treatment       `json:"treatment,omitempty"`
	Healer        tracker.Name            `json:"healer,omitempty"`
	Boxes         []boxJSON               `json:"boxes,omitempty"`
	Earns         map[tracker.Name]number `json:"earns,omitempty"`
	Trade         tracker.Trade           `json:"trade,omitempty"`
	Price         *consequenceJSON        `json:"price,omitempty"`
}

// move returns what a roll has both before and after the dice fall.
func move(kind tracker.Kind, who tracker.Name, r tracker.Roll, marks []tracker.Mark) *moveJSON {
	s := r.Setup
	shape := shapeOf(kind)
	m := moveJSON{
		Kind: kind, Character: who, Trait: s.Trait, Pool: s.Pool(),
		Position: s.Position, Effect: s.Effect, Reading: s.Reading, Harm: s.Harm, Odds: shape.chances(r.Odds),
		Sources: sources(s.Sources), Levels: s.Levels, SetUp: s.SetUp, Treatment: s.Treatment, Healer: s.Healer,
		Trade: s.Trade, Price: price(s.Price),
	}
	for _, paid := range marks {
		if paid.Who == s.Assistant() {
			m.Helper = mark(paid)
		}
	}
	if shape.resistible {
		m.ResistPool = &s.ResistWith.Pool
	}
	if shape.threats {
		m.Threats = threats(r)
	}
	if shape.members {
		m.Members = members(s)
	}
	return &m
}

func sources(all []tracker.Source) []sourceJSON {
	var listed []sourceJSON
	for _, source := range all {
		listed = append(listed, sourceJSON{source.From, source.Dice})
	}
	return listed
}

func members(s tracker.Setup) []memberJSON {
	all := make([]memberJSON, len(s.Throws))
	for i, throw := range s.Throws {
		all[i] = memberJSON{Name: throw.Who, Pool: throw.Pool, Dice: throw.Dice, Sources: sources(throw.Sources)}
		if throw.Dice != nil {
			all[i].Outcome = throw.Pool.Read(throw.Dice).Outcome()
		}
		if s.OwnThreats {
			all[i].Threat = new(threat(s.OwnThreatOdds(throw)))
		}
		if s.OwnThreats && throw.Dice != nil {
			all[i].Threat.Outcome = s.OwnThreat(throw)
		}
	}
	all[0].Sources = sources(s.Sources)
	return all
}

// addProspect adds the figures that the log does not keep.
func (m *moveJSON) addProspect(p words.Prospect) {
	shape := shapeOf(p.Kind)
	for i, effect := range p.MemberEffects {
		m.Members[i].Effect = effect
	}
	for _, way := range p.Ways {
		m.Options = append(m.Options, optionJSON{way.Name, way.Pool(), shape.chances(way.Odds)})
	}
	if p.Skip != nil {
		m.Skip = mark(*p.Skip)
	}
	if shape.succeeds {
		m.SuccessWithin = numbers(p.Run.Success)
	}
	m.TraumaWithin = numbers(p.Run.Trauma)
	m.FilledWithin, m.HealedWithin = numbers(p.Run.Filled), numbers(p.Run.Healed)
	m.Earns = map[tracker.Name]number{}
	for counter, chance := range p.Earns {
		m.Earns[counter] = number{chance}
	}
	for _, offer := range p.Offers {
		m.Boxes = append(m.Boxes, boxJSON{offer.Name, offer.Who, offer.Ticked, offer.Unaffordable == nil})
	}
}

// Odds returns the odds of a roll.
func Odds(p words.Prospect) Value {
	m := move(p.Kind, p.Sheet.Name, tracker.Roll{Setup: p.Setup, Odds: p.Odds}, p.UpFront)
	m.addProspect(p)
	return struct {
		*moveJSON
		// The rest is what happens whatever the dice show.
		Marks       []*markJSON      `json:"marks,omitempty"`
		Changes     []changeJSON     `json:"changes,omitempty"`
		Clock       *tickJSON        `json:"clock,omitempty"`
		Consequence *consequenceJSON `json:"consequence,omitempty"`
	}{m, marks(p.UpFront), changes(p.Changes), tick(p.Tick), consequence(p.Consequence)}
}

// Skip returns the odds of skipping vice: no dice, and a sure cost.
func Skip(skip tracker.Mark) Value {
	sure := tracker.Odds{MeanCost: odds.Whole(int(skip.Cost))}
	if skip.Trauma {
		sure.Trauma = odds.Whole(1)
	}
	vice := shapeOf(tracker.ViceRoll)
	return moveJSON{
		Kind: tracker.ViceSkipped, Character: skip.Who, Sources: []sourceJSON{},
		Skip: mark(skip), Odds: vice.chances(sure),
	}
}

// threatJSON has a die and an outcome only once the roll is made.
type threatJSON struct {
	Avoided number        `json:"avoided"`
	Reduced number        `json:"reduced"`
	Full    number        `json:"full"`
	Die     roller.Face   `json:"die,omitempty"`
	Outcome tracker.Grade `json:"outcome,omitempty"`
}

func threat(o tracker.GradeOdds) threatJSON {
	return threatJSON{Avoided: number{o[tracker.Avoided]}, Reduced: number{o[tracker.Reduced]}, Full: number{o[tracker.Full]}}
}

func threats(r tracker.Roll) []threatJSON {
	var all []threatJSON
	for _, o := range r.Odds.Parts {
		all = append(all, threat(o))
	}
	for i, part := range r.Parts {
		all[i].Die, all[i].Outcome = r.Throws[0].Dice[part.Die], part.Grade
	}
	return all
}

// CrewWays returns the answer to "who should roll?".
func CrewWays(action tracker.Trait, ways []plan.CrewWay) Value {
	type wayJSON struct {
		Way       plan.Teamwork  `json:"way"`
		Character tracker.Name   `json:"character"`
		Helper    tracker.Name   `json:"helper"`
		Members   []tracker.Name `json:"members"`
		Odds      chancesJSON    `json:"odds"`
	}
	j := struct {
		Kind  string        `json:"kind"`
		Trait tracker.Trait `json:"trait"`
		Ways  []wayJSON     `json:"ways"`
	}{Kind: "crew", Trait: action}
	for _, way := range ways {
		j.Ways = append(j.Ways, wayJSON{way.Way, way.Character, way.Helper, list(way.Members), shape{}.chances(way.Odds)})
	}
	return j
}
