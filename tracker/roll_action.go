package tracker

import (
	"slices"

	"github.com/fitd-cli/fitd/roller"
)

// bareResist resists for a roll that has no attribute of its own.
const bareResist roller.Pool = 2

// Action is an action roll.
type Action struct {
	Who Name
	Base
	Stakes
	Boosts
	Bonus int
	// Harm lists the rows of harm that bear on this roll.
	Harm []HarmLevel
	// ResistWith is nil for the action's own attribute.
	ResistWith *Base
	// Clock, if named, is ticked by the effect.
	Clock Name
	// SetUp makes it a set-up action, which on a 4 or better helps teammates.
	SetUp SetUp
}

func (Action) kind() Kind { return ActionRoll }

func (a Action) action() Action { return a }

func (Action) withAction(a Action) Move { return a }

func (a Action) fill(p *plan) error {
	base, err := p.startAction(a.Who, a.Base, a.Stakes)
	if err != nil {
		return err
	}
	return a.fillFrom(p, base)
}

// fillFrom finishes the plan of one player's action, or of a roll in its place.
func (a Action) fillFrom(p *plan, base Base, extra ...Source) (err error) {
	p.isAction = true
	if p.SetUp, err = matchOr("set-up", a.SetUp, "", SetUps()); err != nil {
		return err
	}
	if err := p.addPlayer(player{
		sheet: p.sheet, base: base, boosts: a.Boosts, harm: a.Harm, extra: extra, bonus: a.Bonus, tags: p.actionTags(),
	}); err != nil {
		return err
	}
	// With one roller, what harm takes from the effect is known before the dice.
	p.whole.Effect -= p.effectLoss[0]
	p.effectLoss = nil
	a.Trait = p.Trait
	return firstError(p.addResist(p.campaign.Game.ResistWith(a)), p.finishAction(a.Clock))
}

// startAction and finishAction are what an action and a group action have in
// common. startAction returns the base with its dice.
func (p *plan) startAction(who Name, base Base, stakes Stakes) (_ Base, err error) {
	if err := p.setLivingRoller(who); err != nil {
		return base, err
	}
	game := p.campaign.Game
	if base.Trait != "" {
		if base.Trait, err = Match("action", base.Trait, game.Actions()); err != nil {
			return base, err
		}
		base.Pool = roller.Pool(p.sheet.Ratings[base.Trait])
	}
	p.Trait, p.Attribute = base.Trait, game.attributeOf(base.Trait)
	p.Stakes, err = stakes.inFull()
	return base, err
}

func (p *plan) actionTags() rollTags {
	return rollTags{RollTag(ActionRoll), RollTag(p.kind), RollTag(p.Trait), RollTag(p.Position)}
}

// finishAction applies the modifiers of the whole roll, and gives it its rule.
func (p *plan) finishAction(clockName Name) error {
	p.Effect = shifted(Effects(), p.Effect, p.whole.Effect)
	p.Position = shifted(Positions(), p.Position, -p.whole.Position)
	p.Levels = p.whole.Level
	var clock Clock
	if clockName != "" {
		var err error
		if clock, err = p.campaign.Clock(clockName); err != nil {
			return err
		}
	}
	tags := p.actionTags()
	p.resolve = func(_ Stress, r result) []edit {
		edits, outcome := p.leaveStanding(r), p.outcome(r)
		if clock.Name != "" {
			edits = append(edits, tickClock{clock.Name, p.stakesOf(r).progress(outcome)})
		}
		if p.SetUp != "" && outcome != roller.Bad {
			edits = append(edits, offerSetUp{p.sheet.Name, p.SetUp})
		}
		for i, throw := range p.Throws {
			if throw.Who != "" {
				edits = append(edits, p.earnings(throw.Who, tags, outcome)...)
				edits = append(edits, p.leaveResistModifiers(i, r)...)
			}
		}
		return edits
	}
	return nil
}

// stakesOf returns the stakes once it is known whose roll counts.
func (s Setup) stakesOf(r result) Stakes {
	if r.effectLoss == 0 {
		return s.Stakes
	}
	return Stakes{s.Position, shifted(Effects(), s.Effect, -r.effectLoss)}
}

// leaveResistModifiers puts on a player's sheet what this roll does to
// resisting its consequence, in place of what their last roll did.
func (p *plan) leaveResistModifiers(player int, r result) []edit {
	who, modifiers := p.Throws[player].Who, p.resistModifiers[player]
	if modifiers != nil && !p.leavesConsequence(r) {
		modifiers = nil
	}
	if modifiers == nil && p.campaign.sheetOf(who).ResistModifiers == nil {
		return nil
	}
	return []edit{remember{who, func(ch *Character) { ch.ResistModifiers = modifiers }}}
}

// ResistWith returns what an action, its trait spelt in full, is resisted with.
func (g Game) ResistWith(a Action) Base {
	if a.ResistWith != nil {
		return *a.ResistWith
	}
	if g.attributeOf(a.Trait) == "" && slices.Contains(g.AttributeNames(), a.Trait) {
		return Base{a.Trait, bareResist} // a roll in the action's place may be made with an attribute
	}
	return Base{g.attributeOf(a.Trait), bareResist}
}

// addResist plans the roll that would resist this one's consequence.
func (p *plan) addResist(with Base) (err error) {
	after, sheet := p.campaign, p.sheet
	if !after.Game.Has(ResistRoll) {
		return nil
	}
	sheet.ResistModifiers = p.resistModifiers[0]
	after.put(sheet)
	if p.resist, err = after.plan(Resist{Who: sheet.Name, Base: with}, boxes{}); err != nil {
		return err
	}
	p.ResistWith = Base{p.resist.Trait, p.resist.Pool()}
	return nil
}
