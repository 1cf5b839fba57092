package term

import (
	"slices"

	"github.com/fitd-cli/fitd/tracker"
)

// Status draws a campaign's crew and clocks, and the active sheet unless it is still blank.
func (t Theme) Status(name string, c tracker.Campaign, width int) []string {
	heading := t.Strong.Paint(name) + t.Faint.Paint(" ("+string(c.Game.Name)+")")
	lines := slices.Concat([]string{heading}, t.Crew(c, nil, width, -1), t.Clocks(c, width, -1), []string{""})
	if ch, err := c.Character(""); err == nil && !c.Blank() {
		lines = append(lines, t.Sheet(c.Game, ch, width)...)
	}
	return lines
}
