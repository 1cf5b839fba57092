package tracker

import (
	"cmp"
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
	// Help is the bargain or the assist that the next roll has, however it is pushed.
	Help Way
}

// Strategy is best play in a [Contest]: the pushes and resistance rolls that
// make a clean win likeliest. Its chances are within 1e-9, and are exactly 0 or
// 1 only for what is impossible or certain. It is safe for concurrent use.
type Strategy struct {
	campaign Campaign
	contest  Contest
	// next lists the ways to push the next roll, and later those for every roll after it.
	next, later []turn
	solution    *bestplay.Solution
}

// Solve works out best play. A clock with no segments left is no error: the
// contest is then won or lost already.
func (c Campaign) Solve(contest Contest) (*Strategy, error) {
	if err := c.Game.Require(ActionRoll); err != nil {
		return nil, fmt.Errorf("the plan does not apply: %w", err)
	}
	action, ticked, isAction := actionIn(contest.Move)
	if !isAction {
		return nil, errors.New("the plan is for one character's action roll")
	}
	err := cmp.Or(
		check.Range("clock segments", contest.Progress, 0, MaxSegments),
		check.Range("danger clock segments", contest.Danger, 0, MaxSegments),
	)
	if err != nil {
		return nil, err
	}

	s := &Strategy{campaign: c, contest: contest}
	unboosted := action
	unboosted.Boosts = Boosts{}
	if s.later, err = s.pushedTurns(unboosted, nil, Way{}); err != nil {
		return nil, err
	}
	s.next = s.later
	if len(ticked) > 0 || action.Boosts != (Boosts{}) || contest.Help.HasHelp() {
		if s.next, err = s.pushedTurns(action, ticked, contest.Help); err != nil {
			return nil, err
		}
	}
	s.solution = s.solve(lists.Map(s.later, func(t turn) bestplay.Move { return t.move }))
	return s, nil
}

// Win returns the chance of a clean win if this move is made now, with best
// play afterwards. It may be any variant of the action, such as one from [Campaign.Boosted].
func (s *Strategy) Win(move Move) (float64, error) {
	p, err := s.campaign.prepare(move, boxSet{})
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
	return s.solution.After(s.start(), now.move), nil
}

// Best returns the best way to roll now: plain, with a push, with a push for effect, or with
// both. Each has the contest's help and boxes, and no other. A tie goes to less stress.
func (s *Strategy) Best() Way {
	// Chances this close, in proportion, differ only by rounding.
	const tie = 1e-11
	best := s.next[0]
	bestWin := s.solution.After(s.start(), best.move)
	for _, other := range s.next[1:] {
		win := s.solution.After(s.start(), other.move)
		isBetter := win > bestWin*(1+tie)
		isCheaperTie := win >= bestWin*(1-tie) && other.price < best.price
		if isBetter || isCheaperTie {
			best, bestWin = other, win
		}
	}
	return best.prepared.Way()
}

// Facing returns the chance of a clean win after taking a consequence of so
// many ticks now, and after resisting it, with best play afterwards. The
// contest's Progress may be 0: the last roll filled the clock.
//
// resist is the roll that would be made, or nil for the action's own. If it
// names a [Consequence], that one's Armor and Avoid count towards resisted. A
// teammate who protects the roller pays with their own stress, which is left out.
func (s *Strategy) Facing(ticks int, resist Move) (take, resisted float64, err error) {
	if err := check.Range("ticks", ticks, 0, MaxSegments); err != nil {
		return 0, 0, err
	}
	p, err := s.prepareResist(resist)
	if err != nil {
		return 0, 0, err
	}
	resistance, err := s.resistanceOf(s.roller(), p, ticks)
	if err != nil {
		return 0, 0, err
	}
	return s.solution.Take(s.start(), ticks), s.solution.Resist(s.start(), ticks, resistance), nil
}

// WithoutStress returns the chance of a clean win for a player who never spends
// stress. It is 0 if harm makes them push in order to act at all.
func (s *Strategy) WithoutStress() float64 {
	var moves []bestplay.Move
	if plain := s.later[0]; plain.price == 0 {
		moves = append(moves, bestplay.Move{Steps: plain.move.Steps})
	}
	solution := s.solve(moves)
	best := solution.Take(s.start(), 0)
	// A ticked box may make the next roll better at no cost in stress.
	for _, option := range s.next {
		if option.price == 0 {
			best = max(best, solution.After(s.start(), bestplay.Move{Steps: option.move.Steps}))
		}
	}
	return best
}

func (s *Strategy) roller() Character { return s.later[0].prepared.sheet }

func (s *Strategy) start() bestplay.State {
	return bestplay.State{Progress: s.contest.Progress, Danger: s.contest.Danger, Stress: int(s.roller().Stress)}
}

func (s *Strategy) solve(moves []bestplay.Move) *bestplay.Solution {
	return bestplay.Solve(s.contest.Progress, s.contest.Danger, s.later[0].prepared.stressLevels(), moves)
}

// prepareResist prepares a resistance roll, or the action's own if resist is nil.
func (s *Strategy) prepareResist(resist Move) (*preparedMove, error) {
	if resist == nil {
		plain := s.next[0].prepared
		// Modifiers that an earlier roll left on the sheet win over those that the next roll would leave.
		if plain.resist != nil && plain.sheet.ResistModifiers == nil {
			return plain.resist, nil
		}
		action, _, _ := actionIn(s.contest.Move)
		action.Trait = plain.Trait
		resist = Resist{Who: plain.sheet.Name, Base: s.campaign.Game.ResistWith(action)}
	}
	p, err := s.campaign.prepare(resist, boxSet{})
	if err == nil && p.kind != ResistRoll {
		return nil, errors.New("a consequence is resisted with a resistance roll")
	}
	return p, err
}

// What follows turns prepared moves into the solver's steps, so that the solver needs no rules of its own.

// turn is one way to make a contest's roll.
type turn struct {
	prepared *preparedMove
	move     bestplay.Move
	// price is the stress that the roller pays before the dice.
	price Stress
}

// pushedTurns returns an action plain, and then with each choice of pushes that the rules allow.
func (s *Strategy) pushedTurns(action Action, ticked []Box, help Way) ([]turn, error) {
	var turns []turn
	for _, pushes := range Ways() {
		if pushes.HasHelp() {
			continue // help is not the player's to count on
		}
		p, err := s.campaign.prepareBoosted(action, ticked, help.With(pushes))
		if err != nil && len(turns) == 0 {
			return nil, err
		}
		if err != nil {
			continue // the pool has no room for another die
		}
		pushed, err := s.turnOf(p)
		if err != nil {
			return nil, err
		}
		turns = append(turns, pushed)
	}
	return turns, nil
}

func (s *Strategy) turnOf(p *preparedMove) (turn, error) {
	var paid stressCost
	paid.add(p.certain, p.sheet.Name, p.campaign.Game.track(p.sheet))
	t := turn{prepared: p, price: paid.cost, move: bestplay.Move{Steps: p.steps()}}
	if p.resist == nil {
		return t, nil
	}
	worst := 0
	for _, step := range t.move.Steps[0] {
		worst = max(worst, step.Consequence)
	}
	resistance, err := s.resistanceOf(p.sheet, p.resist, worst)
	t.move.Resist = resistance
	return t, err
}

// stressLevels returns how many amounts of stress the roller can carry, none included.
func (p *preparedMove) stressLevels() int { return int(p.campaign.Game.track(p.sheet).capacity()) + 1 }

// steps lists what the move's results do, for each amount of stress before the roll.
func (p *preparedMove) steps() [][]bestplay.Step {
	results := p.dice().results()
	steps := make([][]bestplay.Step, p.stressLevels())
	for _, r := range results.Values() {
		step := bestplay.Step{Chance: results.Of(r).Float()}
		if p.isAction {
			step.Gain = p.campaign.Game.progress(p.stakesOf(r), p.outcome(r))
			step.Consequence = p.Severity(p.outcome(r))
		}
		for stress := range steps {
			paid := p.stressCost(Stress(stress), r)
			step.Stress = int(paid.stress)
			if paid.trauma {
				step.Stress = bestplay.Trauma
			}
			steps[stress] = withStep(steps[stress], step)
		}
	}
	return steps
}

// withStep adds a step, or only its chance if another does the same.
func withStep(steps []bestplay.Step, step bestplay.Step) []bestplay.Step {
	i := slices.IndexFunc(steps, func(other bestplay.Step) bool {
		return other.Gain == step.Gain && other.Consequence == step.Consequence && other.Stress == step.Stress
	})
	if i < 0 {
		return append(steps, step)
	}
	steps[i].Chance += step.Chance
	return steps
}

// resistanceOf describes a resistance roll to the solver, for consequences of up to mostTicks.
func (s *Strategy) resistanceOf(roller Character, resist *preparedMove, mostTicks int) (*bestplay.Resist, error) {
	resistance := &bestplay.Resist{Left: make([]int, mostTicks+1)}
	if resist.sheet.Name == roller.Name {
		resistance.Steps = resist.steps()
	} else {
		// A teammate who protects the roller leaves the roller's stress as it is.
		for stress := range int(s.campaign.Game.track(roller).capacity()) + 1 {
			resistance.Steps = append(resistance.Steps, []bestplay.Step{{Chance: 1, Stress: stress}})
		}
	}

	// The contest's clocks need not be the campaign's, so one stands in.
	scratch := s.campaign
	scratch.Clocks = []Clock{{Name: "danger", Segments: MaxSegments}}
	against := Consequence{Clock: "danger", Avoid: s.contest.Avoid}
	if resist.consequence != nil {
		against.Armor = resist.consequence.Armor
		if resist.consequence.Clock != "" {
			against.Ability = resist.consequence.Ability
		}
		against.Avoid = against.Avoid || resist.consequence.Avoid
	}
	for against.Ticks = 1; against.Ticks <= mostTicks; against.Ticks++ {
		_, edits, err := scratch.consequenceEdits(resist.sheet.Name, against, true)
		if err != nil {
			return nil, err
		}
		after := scratch
		resistance.Left[against.Ticks] = after.applyAll(Event{}, edits...).Tick.Ticks
	}
	return resistance, nil
}
