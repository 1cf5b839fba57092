package tracker

import (
	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/roller"
)

// Move is a roll that a player might make: an [Action], [Resist], [Vice],
// [Group] or [Fortune]. [Campaign.Preview] gives its odds and [Campaign.Roll]
// makes it, both from the same plan.
type Move interface {
	plan(Campaign) (plan, error)
}

// Base is where a pool starts: a trait on the sheet or, with none, a bare number of dice.
type Base struct {
	Trait Trait       `json:"trait,omitzero"`
	Pool  roller.Pool `json:"pool"`
}

// ParseBase reads a number of dice, or else the name of a trait.
func ParseBase(text string) (Base, error) {
	if text != "" && !looksLikeNumber(text) {
		return Base{Trait: Trait(text)}, nil
	}
	pool, err := roller.ParsePool(text)
	return Base{Pool: pool}, err
}

// Source is where some of a pool's dice come from: a trait, or a word such as "push".
type Source struct {
	From Name `json:"from"`
	Dice int  `json:"dice"`
}

// Throw is one player's part in a roll. A guest has no name.
type Throw struct {
	Who  Name          `json:"name,omitzero"`
	Pool roller.Pool   `json:"pool"`
	Dice []roller.Face `json:"dice"`
}

// Setup is a move with its names spelt out and its dice counted.
type Setup struct {
	Stakes
	Boosts
	Trait Trait `json:"trait,omitzero"`
	// Attribute is the one that holds the action rolled.
	Attribute Trait `json:"attribute,omitzero"`
	// Sources make up the first pool.
	Sources []Source `json:"sources"`
	// Throws has one for each player, the leader's first.
	Throws []Throw `json:"throws"`
	// Harm lists the rows that bore on the roll; Effect and Sources already allow for them.
	Harm []HarmLevel `json:"harm,omitempty"`
	// ResistWith is the pool that would resist an action's consequence.
	ResistWith   Base           `json:"resist_with,omitzero"`
	Synchronized bool           `json:"synchronized,omitzero"`
	Reading      FortuneReading `json:"reading,omitzero"`
}

// Pool returns the pool of the roller, or of a group's leader.
func (s Setup) Pool() roller.Pool { return s.Throws[0].Pool }

// from adds dice to the first pool; none is no source.
func (s *Setup) from(source Name, dice int) {
	if dice != 0 {
		s.Sources = append(s.Sources, Source{source, dice})
	}
}

// plan is a move ready for its dice.
type plan struct {
	Setup
	kind  Kind
	sheet Character
	// upFront is what the roller and any helper pay whatever the dice show.
	upFront []Mark
	// resolve is the move's own rule: what a result means for the roller.
	resolve func(stress Stress, r result) resolution
	// resist is the roll that would answer a consequence, if one can follow.
	resist *plan
	// tick moves whichever clock the roll is for, if any.
	tick func(*Campaign, roller.Outcome) Tick
}

type resolution struct {
	cost         Stress
	overindulged bool
}

// newPlan starts a plan with its base dice.
func newPlan(kind Kind, sheet Character, base Base) plan {
	p := plan{kind: kind, sheet: sheet}
	p.Trait, p.Sources = base.Trait, []Source{{Name(base.Trait), int(base.Pool)}}
	if base.Trait == "" {
		p.Sources[0].From = "pool"
	}
	return p
}

// count adds the last modifier, and only then turns the sources into a pool.
func (p *plan) count(bonus int) error {
	if err := first(within("base dice", p.Sources[0].Dice, 0, int(roller.MaxPool)), within("bonus dice", bonus, -maxChange, maxChange)); err != nil {
		return err
	}
	p.from("other", bonus)
	pool, err := p.total()
	p.Throws = []Throw{{Who: p.sheet.Name, Pool: pool}}
	return err
}

func (s Setup) total() (roller.Pool, error) {
	dice := 0
	for _, source := range s.Sources {
		dice += source.Dice
	}
	return roller.NewPool(dice)
}

// result is all that the rules use of everyone's dice.
type result struct {
	best     roller.Reading
	failures int
}

// fold adds one player's reading to the result so far.
func (s Setup) fold(r result, reading roller.Reading) result {
	if s.Synchronized && r.best >= 6 && reading >= 6 {
		reading = roller.Sixes
	}
	if reading.Outcome() == roller.Bad {
		r.failures++
	}
	return result{max(r.best, reading), r.failures}
}

// thrown returns the result of the dice that fell.
func (s Setup) thrown() result {
	var r result
	for _, throw := range s.Throws {
		r = s.fold(r, throw.Pool.Read(throw.Dice))
	}
	return r
}

// results returns every result that could fall.
func (s Setup) results() odds.Dist[result] {
	results := odds.Map(odds.Readings(s.Pool()), func(reading roller.Reading) result { return s.fold(result{}, reading) })
	for _, throw := range s.Throws[1:] {
		readings := odds.Readings(throw.Pool)
		results = odds.Then(results, func(r result) odds.Dist[result] {
			return odds.Map(readings, func(reading roller.Reading) result { return s.fold(r, reading) })
		})
	}
	return results
}
