package report

import (
	"fmt"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/cols"
)

// Rating draws an action's dots: four, or five for those who have them.
func (t Theme) Rating(rating tracker.Rating) string { return t.dots(int(rating), 4) }

// Sheet draws a whole character, with the attributes side by side if they fit.
func (t Theme) Sheet(g tracker.Game, ch tracker.Character, width int) []string {
	names := 0
	for _, trait := range append(g.Actions(), g.AttributeNames()...) {
		names = max(names, min(cols.Width(string(trait))+1, width-6))
	}
	column := names + 9
	var lines []string
	top, across := 0, max(width/column, 1)
	for i, attribute := range g.Attributes {
		if i > 0 && i%across == 0 {
			lines = append(lines, "")
			top = len(lines)
		}
		extra := ch.ResistDice[attribute.Name]
		cells := []string{t.Strong.Paint(cols.Fit(string(attribute.Name), names)) + fmt.Sprint(ch.Attribute(attribute), when(extra > 0, fmt.Sprintf(" +%dd", extra)))}
		for _, action := range attribute.Actions {
			cells = append(cells, cols.Fit(string(action), names)+t.Rating(ch.Ratings[action]))
		}
		lines = cols.Place(lines, top, i%across*column, cells)
	}
	if burdens := t.burdenLines(ch, width); len(burdens) > 0 {
		lines = append(append(lines, ""), burdens...)
	}
	return lines
}

func (t Theme) burdenLines(ch tracker.Character, width int) []string {
	var lines []string
	line := func(label, text string) { lines = append(lines, cols.Wrap(t.Faint.Paint(label)+" "+text, width)...) }
	for _, name := range ch.Traumas {
		line("Trauma", condition(name))
	}
	for level := tracker.Fatal; level >= tracker.Lesser; level-- {
		if row := ch.HarmAt(level); len(row) > 0 {
			line(fmt.Sprint("Harm ", level), join(", ", row...)+t.Faint.Paint(" ("+HarmPenalty(level)+")"))
		}
	}
	if len(ch.Harm) > 0 {
		line("Healing", t.Clock(tracker.Clock{Filled: ch.Healing, Segments: tracker.HealingSegments}))
	}
	for _, box := range ch.SpentArmor {
		line("Spent", ArmorName(box))
	}
	return lines
}
