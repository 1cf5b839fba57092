package plan

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/tracker"

	"github.com/fitd-cli/fitd/tracker/internal/check"
	"github.com/fitd-cli/fitd/tracker/internal/lists"
	"github.com/fitd-cli/fitd/tracker/plan/internal/bestplay"
)

// Contest is one character rolling the same action until a progress clock or a
// danger clock fills. A clean win fills the progress clock, with the danger
// clock not full and no trauma for the roller, once the last consequence is dealt with.
type Contest struct {
	// Move is a [tracker.Action], perhaps inside a [tracker.Using]. Its boosts and boxes are
	// for the next roll only. Its harm and its bonus count throughout.
	Move tracker.Move
	// Progress and Danger are the segments left on each clock.
	Progress, Danger int
	// Avoid makes resisting take off all of a consequence's ticks, and not just one.
	Avoid bool
	// Help is the bargain or the assist that the next roll has, however it is pushed.
	Help tracker.Way
}

// Strategy is best play in a [Contest]: the pushes and resistance rolls that
// make a clean win likeliest. Its chances are within 1e-9, and are exactly 0 or
// 1 only for what is impossible or certain. It is safe for concurrent use.
type Strategy struct {
	campaign tracker.Campaign
	contest  Contest
	// next lists the ways to push the next roll, and later those for every roll after it.
	next, later []turn
	solution    *bestplay.Solution
}

// Solve works out best play. A clock with no segments left is no error: the
// contest is then won or lost already.
func Solve(c tracker.Campaign, contest Contest) (*Strategy, error) {
	if err := c.Game.Require(tracker.ActionRoll); err != nil {
		return nil, fmt.Errorf("the plan does not apply: %w", err)
	}
	action, ticked, isAction := tracker.ActionIn(contest.Move)
	if !isAction {
		return nil, errors.New("the plan is for one character's action roll")
	}
	err := cmp.Or(
		check.Range("clock segments", contest.Progress, 0, tracker.MaxSegments),
		check.Range("danger clock segments", contest.Danger, 0, tracker.MaxSegments),
	)
	if err != nil {
		return nil, err
	}

	s := &Strategy{campaign: c, contest: contest}
	unboosted := action
	unboosted.Boosts = tracker.Boosts{}
	if s.later, err = s.pushedTurns(unboosted, nil, tracker.Way{}); err != nil {
		return nil, err
	}
	s.next = s.later
	if len(ticked) > 0 || action.Boosts != (tracker.Boosts{}) || contest.Help.HasHelp() {
		if s.next, err = s.pushedTurns(action, ticked, contest.Help); err != nil {
			return nil, err
		}
	}
	s.solution = s.solve(lists.Map(s.later, func(t turn) bestplay.Move { return t.move }))
	return s, nil
}

// Win returns the chance of a clean win if this move is made now, with best
// play afterwards. It may be any variant of the action, such as one from [tracker.Campaign.Boosted].
func (s *Strategy) Win(move tracker.Move) (float64, error) {
	now, err := s.turnOf(move)
	if err != nil {
		return 0, err
	}
	if now.roll.Kind != tracker.ActionRoll || now.roll.Sheet.Name != s.roller().Name {
		return 0, fmt.Errorf("the plan is for an action by %s", s.roller().Name)
	}
	return s.solution.After(s.start(), now.move), nil
}

// Best returns the best way to roll now: plain, with a push, with a push for effect, or with
// both. Each has the contest's help and boxes, and no other. A tie goes to less stress.
func (s *Strategy) Best() tracker.Way {
	best := s.next[0]
	bestWin := s.solution.After(s.start(), best.move)
	for _, other := range s.next[1:] {
		win := s.solution.After(s.start(), other.move)
		isBetter := win > bestWin
		if SameChance(win, bestWin) {
			isBetter = other.roll.Price() < best.roll.Price()
		}
		if isBetter {
			best, bestWin = other, win
		}
	}
	return best.roll.Way()
}

// Facing returns the chance of a clean win after taking a consequence of so
// many ticks now, and after resisting it, with best play afterwards. The
// contest's Progress may be 0: the last roll filled the clock.
//
// resist is the roll that would be made, or nil for the action's own. If it
// names a [tracker.Consequence], that one's Armor and Avoid count towards resisted. A
// teammate who protects the roller pays with their own stress, which is left out.
func (s *Strategy) Facing(ticks int, resist tracker.Move) (take, resisted float64, err error) {
	if err := check.Range("ticks", ticks, 0, tracker.MaxSegments); err != nil {
		return 0, 0, err
	}
	p, err := s.resistRoll(resist)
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
	if plain := s.later[0]; plain.roll.Price() == 0 {
		moves = append(moves, bestplay.Move{Branches: plain.move.Branches})
	}
	solution := s.solve(moves)
	best := solution.Take(s.start(), 0)
	// A ticked box may make the next roll better at no cost in stress.
	for _, option := range s.next {
		if option.roll.Price() == 0 {
			best = max(best, solution.After(s.start(), bestplay.Move{Branches: option.move.Branches}))
		}
	}
	return best
}

func (s *Strategy) roller() tracker.Character { return s.later[0].roll.Sheet }

func (s *Strategy) start() bestplay.Situation {
	return bestplay.Situation{Progress: s.contest.Progress, Danger: s.contest.Danger, Stress: int(s.roller().Stress)}
}

func (s *Strategy) solve(moves []bestplay.Move) *bestplay.Solution {
	return bestplay.Solve(s.contest.Progress, s.contest.Danger, s.stressLevels(), moves)
}

// stressLevels returns how many values the roller's stress can have, counting 0.
func (s *Strategy) stressLevels() int {
	return int(s.campaign.Game.MostStress(s.roller().StressBoxes)) + 1
}

// resistRoll looks ahead at a resistance roll, or at the action's own if resist is nil.
func (s *Strategy) resistRoll(resist tracker.Move) (tracker.Lookahead, error) {
	if resist == nil {
		plain := s.next[0].roll
		// Modifiers that an earlier roll left on the sheet win over those that the next roll would leave.
		if own, found := plain.Resist(); found && plain.Sheet.ResistModifiers == nil {
			return own, nil
		}
		action, _, _ := tracker.ActionIn(s.contest.Move)
		action.Trait = plain.Trait
		resist = tracker.Resist{Who: plain.Sheet.Name, Base: s.campaign.Game.ResistWith(action)}
	}
	roll, err := s.campaign.LookAhead(resist)
	if err == nil && roll.Kind != tracker.ResistRoll {
		return roll, errors.New("a consequence is resisted with a resistance roll")
	}
	return roll, err
}

// turn is one way to make a contest's roll: as the rules have it, and as the solver takes it.
type turn struct {
	roll tracker.Lookahead
	move bestplay.Move
}

// pushedTurns returns an action plain, and then with each choice of pushes that the rules allow.
func (s *Strategy) pushedTurns(action tracker.Action, ticked []tracker.Box, help tracker.Way) ([]turn, error) {
	var turns []turn
	for _, pushes := range tracker.Ways() {
		if pushes.HasHelp() {
			continue // the player cannot count on a bargain or an assist for every roll
		}
		move, err := s.campaign.Boosted(tracker.Using{Move: action, Boxes: ticked}, help.With(pushes))
		if err != nil && len(turns) == 0 {
			return nil, err
		}
		if err != nil {
			continue // the pool has no room for another die
		}
		pushed, err := s.turnOf(move)
		if err != nil {
			return nil, err
		}
		turns = append(turns, pushed)
	}
	return turns, nil
}

func (s *Strategy) turnOf(move tracker.Move) (turn, error) {
	roll, err := s.campaign.LookAhead(move)
	if err != nil {
		return turn{}, err
	}
	t := turn{roll: roll, move: bestplay.Move{Branches: branchesOf(roll)}}
	resist, canResist := roll.Resist()
	if !canResist {
		return t, nil
	}
	worst := 0
	for _, branch := range t.move.Branches[0] {
		worst = max(worst, branch.Consequence)
	}
	t.move.Resist, err = s.resistanceOf(roll.Sheet, resist, worst)
	return t, err
}

// branchesOf lists what a roll can do, for each amount of stress before it.
func branchesOf(roll tracker.Lookahead) [][]bestplay.Branch {
	aftermaths := roll.Aftermaths()
	branches := make([][]bestplay.Branch, len(aftermaths[0].Stress))
	for _, after := range aftermaths {
		branch := bestplay.Branch{Chance: after.Chance.Float(), Gain: after.Progress, Consequence: after.Severity}
		for before, stress := range after.Stress {
			if branch.Stress = int(stress); stress == tracker.Traumatized {
				branch.Stress = bestplay.Trauma
			}
			branches[before] = withBranch(branches[before], branch)
		}
	}
	return branches
}

// withBranch adds a branch, or only its chance if another does the same.
func withBranch(branches []bestplay.Branch, branch bestplay.Branch) []bestplay.Branch {
	i := slices.IndexFunc(branches, func(other bestplay.Branch) bool {
		return other.Gain == branch.Gain && other.Consequence == branch.Consequence && other.Stress == branch.Stress
	})
	if i < 0 {
		return append(branches, branch)
	}
	branches[i].Chance += branch.Chance
	return branches
}

// resistanceOf describes a resistance roll to the solver, for consequences of up to mostTicks.
func (s *Strategy) resistanceOf(roller tracker.Character, resist tracker.Lookahead, mostTicks int) (*bestplay.Resist, error) {
	resistance := &bestplay.Resist{Left: make([]int, mostTicks+1)}
	if resist.Sheet.Name == roller.Name {
		resistance.Branches = branchesOf(resist)
	} else {
		// A teammate who protects the roller leaves the roller's stress as it is.
		for stress := range int(s.campaign.Game.MostStress(roller.StressBoxes)) + 1 {
			resistance.Branches = append(resistance.Branches, []bestplay.Branch{{Chance: 1, Stress: stress}})
		}
	}

	// The contest's danger clock may not be in the campaign, so the ticks are tried on a made-up one.
	scratch := s.campaign
	scratch.Clocks = []tracker.Clock{{Name: "danger", Segments: tracker.MaxSegments}}
	against := tracker.Consequence{Clock: "danger", Avoid: s.contest.Avoid}
	if resist.Consequence != nil {
		against.Armor = resist.Consequence.Armor
		if resist.Consequence.Clock != "" {
			against.Ability = resist.Consequence.Ability
		}
		against.Avoid = against.Avoid || resist.Consequence.Avoid
	}
	for against.Ticks = 1; against.Ticks <= mostTicks; against.Ticks++ {
		resisted, err := scratch.LookAhead(tracker.Resist{Who: resist.Sheet.Name, Against: &against})
		if err != nil {
			return nil, err
		}
		resistance.Left[against.Ticks] = resisted.Tick().Ticks
	}
	return resistance, nil
}
