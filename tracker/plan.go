package tracker

import (
	"errors"

	"github.com/fitd-cli/fitd/roller"
)

// plan is a move ready for its dice. A roll resolves the result that fell, and
// a preview resolves every result that could.
type plan struct {
	Setup
	kind Kind
	// campaign is the state before the roll, and sheet the roller in it.
	campaign Campaign
	sheet    Character

	// boxes holds what the player has ticked, and what they could.
	boxes boxes
	// whole sums the modifiers that bear on the roll as a whole, and counted names them.
	whole   Modifier
	counted []Name
	// effectLoss and resistModifiers have an entry for each throw.
	effectLoss      []int
	resistModifiers [][]Source

	// certain is what happens whatever the dice show: the price, first of all.
	certain []edit
	// resolve is the move's own rule: what else a result does, given the
	// roller's stress once the price is paid.
	resolve func(stress Stress, r result) []edit
	// costVaries is set when the dice decide the cost, so its odds are worth showing.
	costVaries bool
	// resist is the roll that would answer a consequence, if one can follow.
	resist *plan
	// faced is the consequence that this roll answers, if any.
	faced *Consequence
	// isAction is set for one player's action, whose odds go on to resisting it.
	isAction bool
	// clock is the one that a project works on.
	clock Name

	// refusal is why the move cannot be made as it stands. It does not stop
	// the planning, so that the player can still be shown what to change.
	refusal error
}

// draft plans a move, and leaves any refusal in the plan.
func (c Campaign) draft(move Move, ticked boxes) (*plan, error) {
	if move == nil {
		return nil, errors.New("there is no move to make")
	}
	ticked.afterPaying = c
	p := &plan{kind: move.kind(), campaign: c, boxes: ticked}
	if err := c.Game.Require(p.kind); err != nil {
		return nil, err
	}
	if err := move.fill(p); err != nil {
		return nil, err
	}
	p.refuse(p.boxes.checkAllUsed())
	return p, nil
}

// plan plans a move that can be made.
func (c Campaign) plan(move Move, ticked boxes) (*plan, error) {
	p, err := c.draft(move, ticked)
	if err != nil {
		return nil, err
	}
	return p, p.refusal
}

// refuse keeps the first reason that is not nil.
func (p *plan) refuse(reason error) { p.refusal = firstError(p.refusal, reason) }

// setRoller says whose roll it is. Their mark is the event's first, even if they pay nothing.
func (p *plan) setRoller(sheet Character) {
	p.sheet = sheet
	p.certain = append(p.certain, payStress{sheet.Name, 0})
}

// setLivingRoller is setRoller for a character who must be able to act.
func (p *plan) setLivingRoller(who Name) error {
	sheet, err := p.campaign.livingCharacter(who)
	if err != nil {
		return err
	}
	p.setRoller(sheet)
	return nil
}

// dice returns how the plan's dice are read.
func (p *plan) dice() diceRule { return kindRules(p.kind).dice(p.Setup, p.effectLoss) }

// outcome grades a result, with any result levels added.
func (s Setup) outcome(r result) roller.Outcome { return raised(r.best.Outcome(), s.Levels) }

// earnings returns what a character's part in a roll adds to counters.
func (p *plan) earnings(who Name, tags rollTags, outcome roller.Outcome) []edit {
	var edits []edit
	game := &p.campaign.Game
	if p.Position == Desperate && p.Attribute != "" {
		edits = append(edits, addCount{who, xpCounter(p.Attribute), 1})
	}
	for _, counter := range game.Counters {
		if len(counter.EarnOn) == 0 || !counter.Personal && who != p.sheet.Name {
			continue
		}
		if counter.UnlessSpent && p.boxes.spend(counter.Name) {
			continue
		}
		if rollTags(appended(tags, RollTag(outcome))).fitAny(counter.EarnOn) {
			edits = append(edits, addCount{who, counter.Name, 1})
		}
	}
	return edits
}
