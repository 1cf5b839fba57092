package tracker

import (
	"cmp"
	"errors"
	"slices"

	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker/internal/check"
)

// What comes of a threat, best first.
const (
	Avoided Grade = "avoided"
	Reduced Grade = "reduced"
	Full    Grade = "full"
)

// Threat is a threat roll, which takes the action roll's place in some games.
// Each threat after the first adds a die to the pool, and each gets one die of
// it. Resisting then improves one threat a step: see [Resist.Part].
//
// Interpretation: the best die goes to the first threat, so the player lists the
// worst first. The character does what they set out to do, so a Clock is ticked
// by the effect whatever the dice show.
type Threat struct {
	// Action may roll an attribute as well as an action.
	Action
	// Threats is how many there are. 0 stands for 1.
	Threats int
}

// ThreatTraits lists what a threat roll can be made with: the actions, then the attributes.
func (g Game) ThreatTraits() []Trait {
	traits := g.Actions()
	for _, attribute := range g.AttributeNames() {
		if !slices.Contains(traits, attribute) {
			traits = append(traits, attribute)
		}
	}
	return traits
}

func (Threat) kind() Kind { return ThreatRoll }

func (t Threat) withAction(a Action) Move { return Threat{a, t.Threats} }

func (t Threat) prepare(p *preparedMove) error {
	count := cmp.Or(t.Threats, 1)
	if err := check.Range("threats", count, 1, MaxParts); err != nil {
		return err
	}
	p.PartCount = count
	base, err := t.start(p)
	if err != nil {
		return err
	}
	action := t.Action
	action.Clock = ""
	if err := action.prepareFrom(p, base, Source{partsSource(ThreatRoll), count - 1}); err != nil {
		return err
	}
	if p.Position == Controlled {
		p.refuse(errors.New("from a controlled position there is no threat roll to make: you simply do it"))
	}
	return p.tickWhateverFalls(cmp.Or(t.Clock, p.Call.Clock))
}

// tickWhateverFalls ticks a clock, if one is named, by the effect alone.
func (p *preparedMove) tickWhateverFalls(name Name) error {
	if name == "" {
		return nil
	}
	clock, err := p.campaign.Clock(name)
	p.certain = append(p.certain, tickClock{clock.Name, p.campaign.Game.EffectTicks(p.Effect)})
	return err
}

// HasOwnThreats reports whether each member of a group faces the threat with
// their own dice, as they do where the threat roll has replaced the action roll.
func (g Game) HasOwnThreats() bool { return g.Has(ThreatRoll) && !g.Has(ActionRoll) }

// MainRoll returns an action, or the threat roll that the game has in its place.
func (g Game) MainRoll(action Action) Move {
	if g.HasOwnThreats() {
		return Threat{Action: action}
	}
	return action
}

// OwnThreat returns what comes of one member's threat, in a group that has [Setup.OwnThreats].
func (s Setup) OwnThreat(throw Throw) Grade {
	return s.threatGrade(throw.Pool.Read(throw.Dice).Outcome())
}

// ownThreatEdits leaves each member of such a group their threat, to resist.
func (s Setup) ownThreatEdits() []edit {
	var edits []edit
	for _, throw := range s.Throws {
		if s.OwnThreats && throw.Who != "" {
			parts := PartGrades{ThreatRoll, []Grade{s.OwnThreat(throw)}}
			edits = append(edits, updateSheet{throw.Who, func(ch *Character) { ch.setOpenRoll(parts) }})
		}
	}
	return edits
}

// OwnThreatOdds returns the chance of each grade for a member of such a group.
func (s Setup) OwnThreatOdds(throw Throw) GradeOdds {
	grades := odds.Map(odds.Readings(throw.Pool), func(die roller.Reading) Grade { return s.threatGrade(die.Outcome()) })
	return GradeOdds{Avoided: grades.Of(Avoided), Reduced: grades.Of(Reduced), Full: grades.Of(Full)}
}

// start is startAction for an action or an attribute.
func (t Threat) start(p *preparedMove) (Base, error) {
	game := p.campaign.Game
	if t.Trait == "" {
		return p.startAction(t.Who, t.Base, t.Stakes, t.Trade)
	}
	trait, err := Match("action or attribute", t.Trait, game.ThreatTraits())
	if err != nil {
		return Base{}, err
	}
	if game.attributeOf(trait) != "" {
		return p.startAction(t.Who, Base{Trait: trait}, t.Stakes, t.Trade)
	}
	if _, err := p.startAction(t.Who, Base{}, t.Stakes, t.Trade); err != nil {
		return Base{}, err
	}
	attribute, err := game.findAttribute(trait)
	p.Trait, p.Attribute = trait, trait
	return Base{trait, roller.Pool(p.sheet.Attribute(attribute))}, err
}

// threatDice gives the best dice of a pool to the threats, in order.
type threatDice struct{ Setup }

func newThreatDice(s Setup, _ []int) diceRule { return threatDice{s} }

// lacksOwnDice reports whether the pool is only what the further threats add.
// Interpretation: the first die is then the lower of two, and the rest are plain.
func (d threatDice) lacksOwnDice() bool { return int(d.Pool()) < d.PartCount }

func (d threatDice) pools() []roller.Pool {
	if d.lacksOwnDice() && d.PartCount > 1 {
		return []roller.Pool{roller.Pool(d.PartCount + 1)}
	}
	return []roller.Pool{d.Pool()}
}

// goodDice counts the dice that can help. Nothing else about a throw matters to the rule.
type goodDice struct{ sixes, partials int }

// with counts one more die. It caps the counts at what the threats can use, so that the odds have few states.
func (d threatDice) with(good goodDice, die roller.Outcome) goodDice {
	switch die {
	case roller.Success:
		good.sixes++
	case roller.Partial:
		good.partials++
	}
	// A second 6 makes a critical, even against one threat.
	good.sixes = min(good.sixes, max(d.PartCount, 2))
	good.partials = min(good.partials, max(d.PartCount-good.sixes, 0))
	return good
}

// resultOf grades every threat. Only the outcome of the best die matters, so 4
// stands for any partial and 1 for any bad roll.
func (d threatDice) resultOf(good goodDice) result {
	r := result{best: 1}
	switch {
	case good.sixes > 1:
		r.best = roller.Sixes
	case good.sixes == 1:
		r.best = 6
	case good.partials > 0:
		r.best = 4
	}
	for threat := range d.PartCount {
		die := roller.Bad
		if threat < good.sixes {
			die = roller.Success
		} else if threat < good.sixes+good.partials {
			die = roller.Partial
		}
		r.grades[threat] = uint8(slices.Index(threatGrades[:], d.threatGrade(die)))
	}
	return r
}

var threatGrades = [...]Grade{Avoided, Reduced, Full}

// threatGrade returns what one die makes of its threat, with any result levels added.
func (s Setup) threatGrade(die roller.Outcome) Grade {
	switch die = raised(die, s.Levels); {
	case die == roller.Success || die == roller.Critical:
		return Avoided
	case die == roller.Partial && s.Position != Desperate:
		return Reduced
	default:
		return Full
	}
}

func (d threatDice) thrown() (result, []Part) {
	faces := d.Throws[0].Dice
	var counted []int // indexes of the faces that count, to be sorted best first
	for i := range faces {
		counted = append(counted, i)
	}
	if d.lacksOwnDice() {
		counted = append(roller.Pool(0).Counted(faces[:2]), counted[2:]...)
	}
	slices.SortStableFunc(counted, func(a, b int) int { return cmp.Compare(faces[b], faces[a]) })

	var good goodDice
	for _, i := range counted {
		good = d.with(good, roller.Reading(faces[i]).Outcome())
	}
	r, parts := d.resultOf(good), make([]Part, d.PartCount)
	for threat := range parts {
		parts[threat] = Part{Die: counted[threat], Grade: threatGrades[r.grades[threat]]}
	}
	return r, parts
}

func (d threatDice) results() odds.Dist[result] {
	plain := odds.Map(odds.Readings(1), roller.Reading.Outcome)
	first, dice := plain, int(d.Pool())
	if d.lacksOwnDice() {
		first, dice = odds.Map(odds.Readings(0), roller.Reading.Outcome), d.PartCount
	}
	after := func(good goodDice, die odds.Dist[roller.Outcome]) odds.Dist[goodDice] {
		return odds.Map(die, func(shown roller.Outcome) goodDice { return d.with(good, shown) })
	}
	steps := map[goodDice]odds.Dist[goodDice]{}
	oneMore := func(good goodDice) odds.Dist[goodDice] {
		if _, known := steps[good]; !known {
			steps[good] = after(good, plain)
		}
		return steps[good]
	}
	throws := after(goodDice{}, first)
	for range dice - 1 {
		throws = odds.Then(throws, oneMore)
	}
	return odds.Map(throws, d.resultOf)
}
