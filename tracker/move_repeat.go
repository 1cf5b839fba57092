package tracker

import (
	"cmp"
	"slices"

	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker/internal/check"
	"github.com/fitd-cli/fitd/tracker/internal/lists"
)

// Run holds the chances over several rolls in a row, one for each roll made.
type Run struct {
	// Success is the chance of a 4 or better by then.
	Success []odds.Fraction
	// Trauma is the chance of a trauma by then, if every roll is made and paid
	// for, and each consequence of an action is resisted.
	Trauma []odds.Fraction
	// Filled is the chance that a project's clock, or a recovery's healing
	// clock, has filled by then. It is nil for any other roll.
	Filled []odds.Fraction
	// Healed is the chance that a recovery has left no harm at all.
	Healed []odds.Fraction
}

// Repeat returns the odds of making the same move several times. A ticked box
// counts for as long as its armor, its uses or its counter last.
func (c Campaign) Repeat(move Move, rolls int) (Run, error) {
	stages, err := c.stages(move, rolls)
	if err != nil {
		return Run{}, err
	}
	first := stages[0]
	var run Run
	run.Success = chancesWithin(stages, rolls, false, stage.successStep, func(done bool) bool { return done })
	run.Trauma = chancesWithin(stages, rolls, first.sheet.Stress, stage.traumaStep, func(s Stress) bool {
		return s == Traumatized
	})
	isRecovery := first.Reading == Recovery && len(first.sheet.Harm) > 0
	if first.clock == "" && !isRecovery {
		return run, nil
	}
	start := first.progressIn(c)
	isFilled := func(p downtimeProgress) bool { return p.filled }
	run.Filled = chancesWithin(stages, rolls, start, stage.progressStep, isFilled)
	if isRecovery {
		isHealed := func(p downtimeProgress) bool { return p.worst == 0 }
		run.Healed = chancesWithin(stages, rolls, start, stage.progressStep, isHealed)
	}
	return run, nil
}

// stage is one roll of a run. The last stage serves for all the rest.
type stage struct {
	*preparedMove
	results odds.Dist[result]
}

// stages prepares a move again after each roll that uses something up.
func (c Campaign) stages(move Move, rolls int) ([]stage, error) {
	p, err := c.prepare(move, boxSet{})
	if err = cmp.Or(err, check.Range("rolls", rolls, 1, MaxRolls)); err != nil {
		return nil, err
	}
	stages := []stage{{p, p.dice().results()}}
	for len(stages) < rolls && (p.boxes.usesSomethingUp || p.sheet.ResistModifiers != nil) {
		next := p.boxes.afterPaying
		next.applyAll(Event{}, meetConsequence(p.sheet.Name))
		if p, err = next.prepare(move, boxSet{lenient: true}); err != nil {
			return nil, err
		}
		stages = append(stages, stage{p, p.dice().results()})
	}
	return stages, nil
}

// chancesWithin follows a state through the stages, and returns the chance
// that it passes the test after each roll.
func chancesWithin[S comparable](
	stages []stage, rolls int, start S, stepOf func(stage) func(S) odds.Dist[S], test func(S) bool,
) []odds.Fraction {
	type staged struct {
		stage int
		state S
	}
	steps := lists.Map(stages, stepOf)
	chain := odds.NewChain(staged{0, start}, func(now staged) odds.Dist[staged] {
		next := min(now.stage+1, len(stages)-1)
		return odds.Map(steps[now.stage](now.state), func(state S) staged { return staged{next, state} })
	})
	return chain.Within(rolls, func(s staged) bool { return test(s.state) })
}

func (s stage) successStep() func(bool) odds.Dist[bool] {
	passes := odds.Map(s.results, func(r result) bool { return s.outcome(r) != roller.Bad })
	return func(done bool) odds.Dist[bool] {
		return odds.Map(passes, func(passed bool) bool { return done || passed })
	}
}

func (s stage) traumaStep() func(Stress) odds.Dist[Stress] { return s.stressStep(s.results) }

// downtimeProgress is how far a project or a recovery has come.
type downtimeProgress struct {
	ticks  int
	filled bool
	// worst is the level of the worst harm left.
	worst HarmLevel
}

// progressIn returns how far the move's project or recovery has come in a campaign.
func (p *preparedMove) progressIn(c Campaign) downtimeProgress {
	for _, clock := range c.Clocks {
		if clock.Name == p.clock {
			return downtimeProgress{ticks: clock.Filled, filled: clock.Left() == 0}
		}
	}
	ch := c.sheetOf(p.sheet.Name)
	done := downtimeProgress{ticks: ch.Healing}
	for _, harm := range ch.Harm {
		done.worst = max(done.worst, harm.Level)
	}
	return done
}

// progressStep returns where one roll takes a project or a recovery. It applies
// each result's edits to a campaign that is set to the progress so far.
func (s stage) progressStep() func(downtimeProgress) odds.Dist[downtimeProgress] {
	return func(before downtimeProgress) odds.Dist[downtimeProgress] {
		c, ch := s.campaign, s.sheet
		if s.clock != "" {
			clock := c.Clocks[slices.Index(c.ClockNames(), s.clock)]
			clock.Filled = before.ticks
			c.Clocks = []Clock{clock}
		} else {
			ch.Healing, ch.Harm = before.ticks, nil
			if before.worst > 0 {
				ch.Harm = []Harm{{before.worst, "worst"}}
			}
			c.putSheet(ch)
		}
		return odds.Map(s.results, func(r result) downtimeProgress {
			next := c
			tick := next.applyAll(Event{}, s.resolve(ch.Stress, r)...).Tick
			after := s.progressIn(next)
			after.filled = before.filled || tick.Before+tick.Ticks >= tick.Segments
			return after
		})
	}
}
