package term

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/cols"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// dots draws so many filled of so many.
func (t Theme) dots(filled, of int) string {
	return t.Accent.Paint(strings.Repeat("●", filled)) + t.Faint.Paint(strings.Repeat("○", max(of-filled, 0)))
}

// Clock draws a clock's segments and its count.
func (t Theme) Clock(k tracker.Clock) string {
	count := fmt.Sprint(k.Filled, "/", k.Segments)
	if k.Left() == 0 {
		count = t.Strong.Paint(count + " full")
	}
	if k.Danger {
		t.Accent = t.Danger
	}
	return view.Join(" ", t.dots(k.Filled, k.Segments), count, t.Faint.Paint(view.ClockSort(k.Danger, k.Secret)))
}

// Clocks lists the clocks, and the active character's healing, in at most so
// many lines; a negative height is no limit.
func (t Theme) Clocks(c tracker.Campaign, width, height int) []string {
	clocks := c.Clocks
	if ch, err := c.Character(""); err == nil && len(ch.Harm) > 0 && ch.Healing > 0 {
		clocks = append(slices.Clip(clocks), c.HealingClock(ch))
	}
	var items []string
	for _, k := range clocks {
		drawn := t.Clock(k)
		items = append(items, cols.Clip(string(k.Name), min(width/4, width-3-cols.Width(drawn)))+" "+drawn)
	}
	lines := cols.Flow(width-2, "   ", items...)
	for shown := min(len(items)-1, height*width/10); height >= 0 && len(lines) > height && shown >= 0; shown-- {
		more := t.Faint.Paint("+" + view.Count(len(items)-shown, "clock"))
		lines = cols.Flow(width-2, "   ", append(items[:shown:shown], more)...)
	}
	return cols.Indent(2, lines)
}
