package report

import (
	"cmp"
	"fmt"
	"time"

	"github.com/fitd-cli/fitd/odds/d20"
	"github.com/fitd-cli/fitd/ui/internal/cols"
)

// D20 draws a check attempt by attempt, in at most so many rows; all if negative.
func (t Theme) D20(check d20.Check, o d20.Odds, width, rows int) Panel {
	p := Panel{Title: join(", ", fmt.Sprint("d20 against ", check.Target), d20Rules(check))}
	curve := width - 11 - 3*percentWidth
	header := "Try    time" + cols.PadLeft("succeeded", curve+percentWidth) + " failed trying"
	p.blocks = append(p.blocks, series(t.Faint.Paint(header), len(o.Success), func(i int) string {
		return fmt.Sprintf("%3d %7s ", i+1, gameTime(i+1)) + t.Good.fill(o.Success[i], curve-1) +
			t.Strong.Paint(cols.PadLeft(percent(o.Success[i]), percentWidth)) +
			cols.PadLeft(percent(o.Failure[i]), percentWidth) + t.Faint.Paint(cols.PadLeft(percent(o.Trying[i]), percentWidth))
	}, rows))
	p.add(spacing, "")

	mean := "never decided"
	if o.MeanAttempts != nil {
		mean = "mean " + decimal(*o.MeanAttempts) + " attempts"
	}
	p.add(vital, cols.Spread("In the end "+t.Strong.Paint(percent(o.Limit)), mean, width))
	take20 := cmp.Or(when(o.Take20, "passes"), when(!o.Failure[0].IsZero(), "not allowed"), "fails")
	p.add(main, cols.Spread("Take 10 "+cmp.Or(when(o.Take10, "passes"), "fails"), "Take 20 "+take20, width))
	p.add(useful, cols.Spread("20 real attempts ("+gameTime(20)+")", percent(o.Twenty), width))
	return p
}

func d20Rules(c d20.Check) string {
	return join(", ",
		when(c.Advantage && !c.Disadvantage, "advantage"),
		when(c.Disadvantage && !c.Advantage, "disadvantage"),
		when(c.FailBy > 0, fmt.Sprint("fail by ", c.FailBy)),
		when(c.FailOn > 0, fmt.Sprint("fail on ", c.FailOn)),
	)
}

func gameTime(attempts int) string {
	seconds := attempts * int(d20.Round/time.Second)
	return when(seconds >= 60, fmt.Sprint(seconds/60, "m")) + when(seconds%60 > 0, fmt.Sprint(seconds%60, "s"))
}
