package report

import (
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/cols"
)

// Race draws how a clock fills, and who wins against a danger clock. Given a
// limit of rows, it spends them on the rolls where the chance moves.
func (t Theme) Race(o tracker.RaceOdds, width, rows int) Panel {
	p := Panel{Title: fmt.Sprintf("%s at %v, %s effect", Count(o.Segments, "segment"), o.Pool, o.Effect)}
	first, last := 0, len(o.Filled)
	if rows >= 0 {
		first = max(slices.IndexFunc(o.Filled, func(f odds.Fraction) bool { return !f.IsZero() }), 0)
		if sure := slices.IndexFunc(o.Filled, func(f odds.Fraction) bool { return f.Round(1000) >= 990 }); sure >= 0 {
			last = sure + 1
		}
	}
	mean := "never fills"
	if o.MeanRolls != nil {
		mean = "mean " + decimal(*o.MeanRolls) + " rolls"
	}
	header := cols.Spread(t.Faint.Paint("Filled within"), t.Strong.Paint(mean), width)
	p.blocks = append(p.blocks, series(header, last-first, func(i int) string {
		return bars(width, []bar{{cols.Pad(Count(first+i+1, "roll"), 9), "", o.Filled[first+i], t.Good}})[0]
	}, rows))
	if o.Danger > 0 {
		p.add(spacing, "")
		p.add(useful, t.Faint.Paint(fmt.Sprintf("Against %d of danger, %s", o.Danger, o.Position)))
		race := []bar{{cols.Pad("Won", 9), "", o.Won, t.Good}, {"Tied", "", o.Tied, t.Accent}, {"Lost", "", o.Lost, t.Faint}}
		b := chart(useful, width, race)
		b[1].worth = vital
		p.blocks = append(p.blocks, b)
	}
	p.add(vital, t.Faint.Paint("Same roll each time, nothing resisted."))
	return p
}
