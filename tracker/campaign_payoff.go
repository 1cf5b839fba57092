package tracker

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/tracker/internal/check"
	"github.com/fitd-cli/fitd/tracker/internal/lists"
)

// Payoff is what the table says of a score that has ended.
type Payoff struct {
	Coin       int
	TargetTier int
	// Heat is one of the [Exposures]. Prominent, HostileTurf and War each add 1 to it, and Killing adds 2.
	Heat                                 int
	Prominent, HostileTurf, War, Killing bool
	// Unknown is set if nobody knows who did it, which earns no rep.
	Unknown bool
	// Use names those of the [Campaign.PayoffBoxes] that apply to this score.
	Use []Name
}

// Exposures lists the heat that a score can bring by itself, quietest first.
func Exposures() []int { return []int{0, 2, 4, 6} }

// HasPayoff reports whether the game has a counter for a payoff to change.
func (g Game) HasPayoff() bool {
	return slices.ContainsFunc(payoffCounters(), func(name Name) bool {
		_, found := g.counter(name)
		return found
	})
}

func payoffCounters() []Name { return []Name{CoinCounter, RepCounter, HeatCounter} }

// PayoffBoxes lists the abilities that add to a payoff if the score was of their sort, each with that clause alone.
func (c Campaign) PayoffBoxes() []Ability {
	var boxes []Ability
	for _, held := range c.clausesAt(AtPayoff) {
		if held.isBox() && indexOfAbility(boxes, held.name()) < 0 {
			boxes = append(boxes, held.ability.withClauses(held.Clause))
		}
	}
	return boxes
}

// PayOff marks a score's coin, rep and heat as one event, and starts downtime unless that has begun.
//
// Interpretation: an ability lowers the score's heat before it is marked, and not below 0.
func (c *Campaign) PayOff(p Payoff) (Event, error) {
	clauses, err := c.payoffClauses(p)
	if err = cmp.Or(c.checkPayoff(p), err); err != nil {
		return Event{}, err
	}
	event := Event{Kind: PaidOff}
	hasActed := slices.ContainsFunc(c.Characters, func(ch Character) bool { return len(ch.Activities) > 0 })
	if c.Phase == Downtime && (hasActed || c.clausesAt(Downtime.start()) != nil) {
		event.Warnings = []string{"this downtime began before the payoff, and goes on as it was; a payoff during a score starts the next"}
	}
	gains := map[Name]int{CoinCounter: p.Coin, RepCounter: c.repFor(p), HeatCounter: p.heat()}
	for _, held := range clauses {
		if slices.Contains(payoffCounters(), held.Counter) {
			gains[held.Counter] += held.Amount
			event.Changes = append(event.Changes, held.credit())
		} else {
			event = c.applyClause(held, event)
		}
	}
	rep, _ := c.counter(RepCounter)
	if track := c.countOf(c.sheetOf(c.Active), rep); track.Boxes > 0 {
		gains[RepCounter] = min(gains[RepCounter], track.Boxes-track.Value)
	}
	for _, counter := range payoffCounters() {
		event = c.applyAll(event, addCount{c.Active, counter, min(max(gains[counter], 0), maxCount)})
	}
	if track := c.countOf(c.sheetOf(c.Active), rep); track.Boxes > 0 && track.Value >= track.Boxes {
		event.Changes = append(event.Changes, Change{Kind: DevelopChange, Subject: RepCounter})
	}
	if c.Phase != Downtime {
		event.Changes = append(event.Changes, Change{Kind: PhaseChange, Subject: Name(Downtime)})
		event = c.startDowntime(event)
	}
	c.AtWar = c.AtWar || p.War
	return event, nil
}

// HighestTargetTier returns the limit on a payoff's TargetTier. A target of the crew's own Tier is always within it.
func (c Campaign) HighestTargetTier() int { return max(10, c.count("", TierCounter)) }

func (c Campaign) checkPayoff(p Payoff) error {
	if !c.Game.HasPayoff() {
		return fmt.Errorf("%s has no coin, rep or heat to pay off: just start downtime", c.Game.Name)
	}
	if !slices.Contains(Exposures(), p.Heat) {
		return fmt.Errorf("a score's own heat is 0 (quiet), 2 (contained), 4 (loud) or 6 (wild), and not %d", p.Heat)
	}
	return cmp.Or(
		check.Range("coin", p.Coin, 0, MaxChange),
		check.Range("the target's Tier", p.TargetTier, 0, c.HighestTargetTier()),
	)
}

// payoffClauses lists the clauses that are always on for this payoff, and those that are ticked.
func (c Campaign) payoffClauses(p Payoff) ([]heldClause, error) {
	var ticked []Name
	for _, typed := range p.Use {
		name, err := Match("payoff claim", typed, lists.Map(c.PayoffBoxes(), Ability.entryName))
		if err != nil {
			return nil, err
		}
		ticked = append(ticked, name)
	}
	clauses := c.clausesAt(AtPayoff)
	if p.Killing {
		clauses = append(clauses, c.clausesAt(AtKilling)...)
	}
	return lists.Filter(clauses, func(h heldClause) bool { return !h.isBox() || slices.Contains(ticked, h.name()) }), nil
}

func (c Campaign) repFor(p Payoff) int {
	const usualRep = 2
	rep := max(usualRep+p.TargetTier-c.count("", TierCounter), 0)
	switch {
	case !p.Unknown:
		return rep
	case allows(c.everyClause(), QuietRep):
		return (rep + 1) / 2
	default:
		return 0
	}
}

func (p Payoff) heat() int {
	heat := p.Heat
	for _, addsOne := range []bool{p.Prominent, p.HostileTurf, p.War} {
		if addsOne {
			heat++
		}
	}
	if p.Killing {
		heat += 2
	}
	return heat
}
