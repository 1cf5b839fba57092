package tabs

import (
	"cmp"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/live"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
)

// facing is the race that a consequence is part of. Its advice is nil until it has been worked out.
type facing struct {
	progress, danger tracker.Name
	advice           *facingAdvice
}

type facingQuestion struct {
	version int
	whatIf  *tracker.Stress
	contest tracker.Contest
	ticks   int
	resist  tracker.Move
}

type facingAdvice struct {
	take, resist float64
	err          error
}

// raceClocks returns the clocks of a race, if the consequence is ticks that could lose one.
func (t *resistTab) raceClocks() (progress, danger tracker.Clock, isRace bool) {
	table := t.table()
	if t.cause == nil || t.cause.Kind != tracker.ActionRoll || t.cause.WhoID != table.Character.ID || t.harm != "" {
		return progress, danger, false
	}
	progress, isAimed := live.FindClock(table.Campaign, t.cause.ClockID)
	danger, isRace = t.set.approach.dangerClock(table)
	if t.clock != 0 {
		danger, isRace = live.FindClock(table.Campaign, t.clock)
	}
	return progress, danger, isAimed && isRace && !progress.Danger && danger.Danger && danger.Left() > 0
}

func (t *resistTab) racing() bool {
	_, _, isRace := t.raceClocks()
	return isRace
}

func (t *resistTab) facing(c tracker.Campaign) *facing {
	progress, danger, isRace := t.raceClocks()
	if !isRace {
		return nil
	}
	table, action := t.table(), t.set.action.plain()
	action.Base = tracker.Base{Trait: t.cause.Roll.Trait, Pool: action.Pool}
	action.ResistWith = cmp.Or(action.ResistWith, t.with)
	q := facingQuestion{
		version: table.Version, whatIf: table.WhatIf, ticks: t.size,
		contest: tracker.Contest{Move: action, Progress: progress.Left(), Danger: danger.Left(), Avoid: t.avoid},
		resist:  tracker.Resist{Who: table.Character.Name, Base: t.base(), Bonus: t.bonus},
	}
	if t.protector == 0 {
		q.resist = tracker.Using{Move: q.resist, Boxes: t.boxes.ticked}
	}
	advice := t.race.answer(t.screen, q, func() facingAdvice { return q.solve(c) })
	return &facing{progress: progress.Name, danger: danger.Name, advice: advice}
}

func (q facingQuestion) solve(c tracker.Campaign) (advice facingAdvice) {
	strategy, err := c.Solve(q.contest)
	if err != nil {
		return facingAdvice{err: err}
	}
	advice.take, advice.resist, advice.err = strategy.Facing(q.ticks, q.resist)
	return advice
}

// figure gives the chance of a clean win after resisting, or after taking it.
func (f *facing) figure(resists bool, ink canvas.Ink) canvas.Text {
	// A tie goes to the choice that costs no stress.
	const tie = 1e-9
	switch a := f.advice; {
	case a == nil || a.err != nil:
		return pendingFigure()
	case resists:
		return winFigure(a.resist, a.resist > a.take+tie, ink)
	default:
		return winFigure(a.take, a.take > 0 && a.resist <= a.take+tie, ink)
	}
}
