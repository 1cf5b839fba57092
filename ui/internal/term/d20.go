package term

import (
	"fmt"

	"github.com/fitd-cli/fitd/ui/internal/cols"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// D20 draws a check attempt by attempt, in at most so many rows; all if negative.
func (t Theme) D20(f view.D20Forecast, width, rows int) Panel {
	const lead = "Try    time"
	curve := width - len(lead) - 3*percentWidth
	header := lead + cols.PadLeft("succeeded", curve+percentWidth) + " failed trying"
	attempt := func(i int) string {
		return fmt.Sprintf("%3d %7s ", i+1, view.GameTime(i+1)) + t.Good.fill(f.Success[i], curve-1) +
			t.Strong.Paint(percentCell(f.Success[i])) + percentCell(f.Failure[i]) +
			t.Faint.Paint(percentCell(f.Trying[i]))
	}
	p := Panel{Title: f.Title}
	p.addBlock(series(t.Faint.Paint(header), len(f.Success), attempt, rows))
	p.add(spacing, "")
	t.addFacts(&p, f.Facts, width)
	return p
}
