package tracker

import (
	"slices"

	"github.com/fitd-cli/fitd/tracker/internal/bestplay"
)

// This file reads plans into the solver's tables, so that the solver has no
// rules of its own. Its goal is the progress clock, its margin the danger
// clock, its load stress, and its parry a resistance roll.

// turn is one way to make a contest's roll.
type turn struct {
	plan *plan
	move bestplay.Move
	// price is the stress that the roller pays before the dice.
	price Stress
}

// pushedTurns returns an action plain, and then with each choice of pushes that the rules allow.
func (s *Strategy) pushedTurns(action Action, ticked []Box) ([]turn, error) {
	var turns []turn
	for _, boosts := range []Boosts{{}, {Push: true}, {PushEffect: true}, {Push: true, PushEffect: true}} {
		p, err := s.campaign.planBoosted(action, ticked, boosts)
		if err != nil && len(turns) == 0 {
			return nil, err
		}
		if err != nil {
			continue // the pool has no room for another die
		}
		next, err := s.turnOf(p)
		if err != nil {
			return nil, err
		}
		turns = append(turns, next)
	}
	return turns, nil
}

func (s *Strategy) turnOf(p *plan) (turn, error) {
	var paid toll
	paid.add(p.certain, p.sheet.Name, p.campaign.Game.track(p.sheet))
	t := turn{plan: p, price: paid.cost, move: bestplay.Move{Steps: p.steps()}}
	if p.resist == nil {
		return t, nil
	}
	worst := 0
	for _, step := range t.move.Steps[0] {
		worst = max(worst, step.Setback)
	}
	parry, err := s.parryBy(p.sheet, p.resist, worst)
	t.move.Parry = parry
	return t, err
}

// stressLevels returns how many amounts of stress the roller can carry, none included.
func (p *plan) stressLevels() int { return int(p.campaign.Game.track(p.sheet).most()) + 1 }

// steps lists what the plan's results do, for each amount of stress before the roll.
func (p *plan) steps() [][]bestplay.Step {
	results := p.dice().results()
	steps := make([][]bestplay.Step, p.stressLevels())
	for _, r := range results.Values() {
		step := bestplay.Step{Chance: results.Of(r).Float()}
		if p.isAction {
			step.Gain = p.stakesOf(r).progress(p.outcome(r))
			step.Setback = p.Severity(p.outcome(r))
		}
		for stress := range steps {
			paid := p.toll(Stress(stress), r)
			step.Load = int(paid.stress)
			if paid.trauma {
				step.Load = bestplay.Out
			}
			steps[stress] = withStep(steps[stress], step)
		}
	}
	return steps
}

// withStep adds a step, or only its chance if another does the same.
func withStep(steps []bestplay.Step, step bestplay.Step) []bestplay.Step {
	i := slices.IndexFunc(steps, func(other bestplay.Step) bool {
		return other.Gain == step.Gain && other.Setback == step.Setback && other.Load == step.Load
	})
	if i < 0 {
		return append(steps, step)
	}
	steps[i].Chance += step.Chance
	return steps
}

// parryBy reads a resistance roll against a roller's consequences of up to so many ticks.
func (s *Strategy) parryBy(roller Character, resist *plan, mostTicks int) (*bestplay.Parry, error) {
	parry := &bestplay.Parry{Left: make([]int, mostTicks+1)}
	if resist.sheet.Name == roller.Name {
		parry.Steps = resist.steps()
	} else {
		for stress := range int(s.campaign.Game.track(roller).most()) + 1 {
			parry.Steps = append(parry.Steps, []bestplay.Step{{Chance: 1, Load: stress}})
		}
	}

	// The contest's clocks need not be the campaign's, so one stands in.
	scratch := s.campaign
	scratch.Clocks = []Clock{{Name: "danger", Segments: MaxSegments}}
	against := Consequence{Clock: "danger", Avoid: s.contest.Avoid}
	if resist.faced != nil {
		against.Armor = resist.faced.Armor
		against.Avoid = against.Avoid || resist.faced.Avoid
	}
	for against.Ticks = 1; against.Ticks <= mostTicks; against.Ticks++ {
		_, edits, err := scratch.face(resist.sheet.Name, against, true)
		if err != nil {
			return nil, err
		}
		after := scratch
		parry.Left[against.Ticks] = after.applyAll(Event{}, edits...).Tick.Ticks
	}
	return parry, nil
}
