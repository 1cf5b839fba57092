package term

import (
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/cols"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// Status draws a campaign's crew and clocks, and the active sheet unless it is still blank.
func (t Theme) Status(name string, c tracker.Campaign, width int) []string {
	heading := t.Strong.Paint(name) + t.Faint.Paint(" ("+string(c.Game.Name)+")")
	lines := slices.Concat(
		cols.Flow(width, "  ", heading, t.Accent.Paint(view.PhaseName(c))),
		t.Crew(c, nil, width, -1), t.Clocks(c, width, -1),
		cols.Indent(2, t.crewSheet(c, width-2)), []string{""},
	)
	if ch, err := c.Character(""); err == nil && !c.Blank() {
		lines = append(lines, t.Sheet(c, ch, width)...)
	}
	return lines
}

// crewSheet draws what belongs to the whole crew, and what is waiting for someone. It is empty until a table uses it.
func (t Theme) crewSheet(c tracker.Campaign, width int) []string {
	lines := cols.Flow(width, "  ", t.counts(view.CrewCounts(c))...)
	add := func(label, text string) { lines = append(lines, t.labelledLines(label, text, width)...) }
	add("Crew abilities:", abilityNames(c.Abilities))
	for _, ch := range c.Characters {
		if ch.SetUp != "" {
			add(string(ch.Name)+" sets up", view.SetUpGives(ch.SetUp))
		}
		if c.Phase == tracker.Downtime && ch.CanAct() {
			add(string(ch.Name)+"'s activities:", view.Activities(ch))
		}
	}
	return lines
}
