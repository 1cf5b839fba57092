package view

import (
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/tracker"
)

// Race is how a clock fills, and how it fares against a danger clock, in words.
type Race struct {
	Title string
	// Mean is how many rolls the clock takes.
	Mean string
	// Filled has a row for each number of rolls.
	Filled []Row
	// Against and Ends are empty if there is no danger clock.
	Against string
	Ends    []Row
	Assumes string
}

// Within returns the race with at most so many rows, from where the chance leaves 0 to where it reaches 99%.
func (r Race) Within(rows int) Race {
	if sure := slices.IndexFunc(r.Filled, func(row Row) bool { return row.Chance.Round(1000) >= 990 }); sure >= 0 {
		r.Filled = r.Filled[:sure+1]
	}
	possible := slices.IndexFunc(r.Filled, func(row Row) bool { return !row.Chance.IsZero() })
	r.Filled = Sample(r.Filled[max(possible, 0):], rows)
	return r
}

// DescribeRace puts a clock's odds into words.
func DescribeRace(o tracker.RaceOdds) Race {
	r := Race{
		Title:   fmt.Sprintf("%s at %v, %s effect", Count(o.Segments, "segment"), o.Pool, o.Effect),
		Mean:    "never fills",
		Assumes: "Same roll each time, nothing resisted.",
	}
	if o.MeanRolls != nil {
		r.Mean = "mean " + Decimal(*o.MeanRolls) + " rolls"
	}
	for i, chance := range o.Filled {
		r.Filled = append(r.Filled, Row{Label: Count(i+1, "roll"), Chance: chance, Tone: Success})
	}
	if o.Danger > 0 {
		r.Against = fmt.Sprintf("Against %d of danger, %s", o.Danger, o.Position)
		r.Ends = []Row{
			{Label: "Won", Chance: o.Won, Tone: Success},
			{Label: "Tied", Chance: o.Tied, Tone: Partial},
			{Label: "Lost", Chance: o.Lost, Tone: Bad},
		}
	}
	return r
}
