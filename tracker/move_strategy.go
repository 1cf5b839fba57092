package tracker

import (
	"errors"
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/tracker/internal/bestplay"
	"github.com/fitd-cli/fitd/tracker/internal/check"
	"github.com/fitd-cli/fitd/tracker/internal/lists"
)

// Contest is one character rolling the same action until a progress clock or a
// danger clock fills. A clean win fills the progress clock, with the danger
// clock not full and no trauma for the roller, once the last consequence is dealt with.
type Contest struct {
	// Move is an [Action], perhaps inside a [Using]. Its boosts and boxes are
	// for the next roll only. Its harm and its bonus count throughout.
	Move Move
	// Progress and Danger are the segments left on each clock.
	Progress, Danger int
	// Avoid makes resisting take off all of a consequence's ticks, and not just one.
	Avoid bool
}

// Strategy is best play in a [Contest]: the pushes and resistance rolls that
// make a clean win likeliest. Its chances are within 1e-9, and are exactly 0 or
// 1 only for what is impossible or certain. It is safe for concurrent use.
type Strategy struct {
	campaign Campaign
	contest  Contest
	// openings are the ways to push the next roll, and later those for every roll after it.
	openings, later []turn
	table           *bestplay.Table
}

// Solve works out best play. A clock with no segments left is no error: the
// contest is then won or lost already.
func (c Campaign) Solve(contest Contest) (*Strategy, error) {
	if err := c.Game.Require(ActionRoll); err != nil {
		return nil, fmt.Errorf("the plan does not apply: %w", err)
	}
	action, ticked, isAction := actionIn(contest.Move)
	if !isAction || contest.Move.kind() != ActionRoll {
		return nil, errors.New("the plan is for one character's action roll")
	}
	err := check.First(
		check.Range("clock segments", contest.Progress, 0, MaxSegments),
		check.Range("danger clock segments", contest.Danger, 0, MaxSegments),
	)
	if err != nil {
		return nil, err
	}

	s := &Strategy{campaign: c, contest: contest}
	if s.later, err = s.pushedTurns(action, nil); err != nil {
		return nil, err
	}
	s.openings = s.later
	if len(ticked) > 0 {
		if s.openings, err = s.pushedTurns(action, ticked); err != nil {
			return nil, err
		}
	}
	s.table = s.solve(lists.Map(s.later, func(t turn) bestplay.Move { return t.move }))
	return s, nil
}

// Win returns the chance of a clean win if this move is made now, with best
// play afterwards. It may be any variant of the action, such as one from [Campaign.Boosted].
func (s *Strategy) Win(move Move) (float64, error) {
	p, err := s.campaign.plan(move, boxes{})
	if err != nil {
		return 0, err
	}
	if p.kind != ActionRoll || p.sheet.Name != s.roller().Name {
		return 0, fmt.Errorf("the plan is for an action by %s", s.roller().Name)
	}
	now, err := s.turnOf(p)
	if err != nil {
		return 0, err
	}
	return s.table.After(s.start(), now.move), nil
}

// Best returns the pushes of the best way to roll now: plain, with a push, with
// a push for effect, or with both. Each is as [Campaign.Boosted] makes it, with
// the contest's boxes but no bargain or assist. A tie goes to less stress.
func (s *Strategy) Best() Boosts {
	// Chances this close, in proportion, differ only by rounding.
	const tie = 1e-11
	best := s.openings[0]
	bestWin := s.table.After(s.start(), best.move)
	for _, other := range s.openings[1:] {
		win := s.table.After(s.start(), other.move)
		isBetter := win > bestWin*(1+tie)
		isCheaperTie := win >= bestWin*(1-tie) && other.price < best.price
		if isBetter || isCheaperTie {
			best, bestWin = other, win
		}
	}
	return Boosts{Push: best.plan.Push, PushEffect: best.plan.PushEffect}
}

// Facing returns the chance of a clean win after taking a consequence of so
// many ticks now, and after resisting it, with best play afterwards. The
// contest's Progress may be 0: the last roll filled the clock.
//
// resist is the roll that would be made, or nil for the action's own. If it
// names a [Consequence], that one's Armor and Avoid count towards resisted. A
// teammate who protects the roller pays with their own stress, which is not followed.
func (s *Strategy) Facing(ticks int, resist Move) (take, resisted float64, err error) {
	if err := check.Range("ticks", ticks, 0, MaxSegments); err != nil {
		return 0, 0, err
	}
	p, err := s.planResist(resist)
	if err != nil {
		return 0, 0, err
	}
	parry, err := s.parryBy(s.roller(), p, ticks)
	if err != nil {
		return 0, 0, err
	}
	return s.table.Take(s.start(), ticks), s.table.Parry(s.start(), ticks, parry), nil
}

// WithoutStress returns the chance of a clean win for a player who never spends
// stress. It is 0 if harm makes them push in order to act at all.
func (s *Strategy) WithoutStress() float64 {
	var moves []bestplay.Move
	if plain := s.later[0]; plain.price == 0 {
		moves = append(moves, bestplay.Move{Steps: plain.move.Steps})
	}
	table := s.solve(moves)
	best := table.Take(s.start(), 0)
	// A ticked box may make the next roll better at no cost in stress.
	for _, opening := range s.openings {
		if opening.price == 0 {
			best = max(best, table.After(s.start(), bestplay.Move{Steps: opening.move.Steps}))
		}
	}
	return best
}

func (s *Strategy) roller() Character { return s.later[0].plan.sheet }

func (s *Strategy) start() bestplay.State {
	return bestplay.State{Goal: s.contest.Progress, Margin: s.contest.Danger, Load: int(s.roller().Stress)}
}

func (s *Strategy) solve(moves []bestplay.Move) *bestplay.Table {
	return bestplay.Solve(s.contest.Progress, s.contest.Danger, s.later[0].plan.stressLevels(), moves)
}

// planResist plans a resistance roll, or with nil the action's own.
func (s *Strategy) planResist(resist Move) (*plan, error) {
	if resist == nil {
		plain := s.openings[0].plan
		// What a roll already made has left on the sheet comes before what the next would leave.
		if plain.resist != nil && plain.sheet.ResistModifiers == nil {
			return plain.resist, nil
		}
		action, _, _ := actionIn(s.contest.Move)
		action.Trait = plain.Trait
		resist = Resist{Who: plain.sheet.Name, Base: s.campaign.Game.ResistWith(action)}
	}
	p, err := s.campaign.plan(resist, boxes{})
	if err == nil && p.kind != ResistRoll {
		return nil, errors.New("a consequence is resisted with a resistance roll")
	}
	return p, err
}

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
