package plan

import (
	"cmp"

	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/internal/check"
)

// Race asks how the same roll, made again and again with no consequence
// resisted, fills a clock.
type Race struct {
	tracker.Stakes
	Pool roller.Pool
	// Segments is what is left of the progress clock.
	Segments int
	// Danger is what is left of a danger clock, or 0 if there is none.
	Danger int
}

// RaceOdds answer a [Race].
type RaceOdds struct {
	Race
	// Filled is the chance that the progress clock is full after each roll,
	// danger aside.
	Filled []odds.Fraction
	// MeanRolls is nil for a clock that cannot fill.
	MeanRolls *odds.Fraction
	// Won, Tied and Lost say which clock fills first. In a tie one roll fills both.
	Won, Tied, Lost odds.Fraction
}

// OddsOfRace works out a race, with the progress clock followed for so many rolls.
func OddsOfRace(game tracker.Game, r Race, rolls int) (RaceOdds, error) {
	var err error
	r.Stakes, err = r.Match()
	if err := cmp.Or(err,
		check.Range("dice in a pool", r.Pool, 0, roller.MaxPool),
		check.Range("clock segments", r.Segments, 1, tracker.MaxSegments),
		check.Range("danger clock segments", r.Danger, 0, tracker.MaxSegments),
		check.Range("rolls", rolls, 1, tracker.MaxRolls),
	); err != nil {
		return RaceOdds{}, err
	}
	type segments struct{ progress, danger int }
	ticks := odds.Map(odds.Readings(r.Pool), func(die roller.Reading) segments {
		return segments{game.Progress(r.Stakes, die.Outcome()), r.Severity(die.Outcome())}
	})

	alone := odds.NewChain(r.Segments, func(left int) odds.Dist[int] {
		return odds.Map(ticks, func(t segments) int { return max(left-t.progress, 0) })
	})
	o := RaceOdds{Race: r, Filled: alone.Within(rolls, func(left int) bool { return left == 0 })}
	if mean := alone.MeanSteps(); !mean.IsZero() {
		o.MeanRolls = &mean
	}
	if r.Danger == 0 {
		return o, nil
	}

	ends := odds.NewChain(segments{r.Segments, r.Danger}, func(left segments) odds.Dist[segments] {
		return odds.Map(ticks, func(t segments) segments {
			if left.progress == 0 || left.danger == 0 {
				return left
			}
			return segments{max(left.progress-t.progress, 0), max(left.danger-t.danger, 0)}
		})
	}).Ends()
	o.Won = ends.Chance(func(left segments) bool { return left.danger > 0 })
	o.Lost = ends.Chance(func(left segments) bool { return left.progress > 0 })
	o.Tied = ends.Of(segments{})
	return o, nil
}
