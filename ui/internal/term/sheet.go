package term

import (
	"fmt"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/cols"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// Rating draws an action's dots: four, or five for those who have them.
func (t Theme) Rating(rating tracker.Rating) string { return t.dots(int(rating), 4) }

// Sheet draws a whole character, with the attributes side by side if they fit.
func (t Theme) Sheet(g tracker.Game, ch tracker.Character, width int) []string {
	lines := t.ratings(g, ch, width)
	if marks := t.sheetMarks(ch, width); len(marks) > 0 {
		lines = append(append(lines, ""), marks...)
	}
	return lines
}

func (t Theme) ratings(g tracker.Game, ch tracker.Character, width int) []string {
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
		heading := t.Strong.Paint(cols.Fit(string(attribute.Name), names)) + fmt.Sprint(ch.Attribute(attribute))
		if dice := ch.ResistDice[attribute.Name]; dice > 0 {
			heading += fmt.Sprintf(" +%dd", dice)
		}
		cells := []string{heading}
		for _, action := range attribute.Actions {
			cells = append(cells, cols.Fit(string(action), names)+t.Rating(ch.Ratings[action]))
		}
		lines = cols.Place(lines, top, i%across*column, cells)
	}
	return lines
}

// sheetMarks lists what play has written on a sheet.
func (t Theme) sheetMarks(ch tracker.Character, width int) []string {
	var lines []string
	line := func(label, text string) { lines = append(lines, cols.Wrap(t.Faint.Paint(label)+" "+text, width)...) }
	for _, name := range ch.Traumas {
		line("Trauma", view.TraumaName(name))
	}
	for level := tracker.Fatal; level >= tracker.Lesser; level-- {
		if row := ch.HarmAt(level); len(row) > 0 {
			line(fmt.Sprint("Harm ", level), view.Join(", ", row...)+t.Faint.Paint(" ("+view.HarmPenalty(level)+")"))
		}
	}
	if len(ch.Harm) > 0 {
		line("Healing", t.Clock(view.HealingClock(ch)))
	}
	for _, box := range ch.SpentArmor {
		line("Spent", view.ArmorName(box))
	}
	return lines
}
