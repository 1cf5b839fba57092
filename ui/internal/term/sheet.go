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
func (t Theme) Sheet(c tracker.Campaign, ch tracker.Character, width int) []string {
	lines := t.ratings(c.Game, ch, width)
	if marks := t.sheetMarks(c, ch, width); len(marks) > 0 {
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
func (t Theme) sheetMarks(c tracker.Campaign, ch tracker.Character, width int) []string {
	lines := t.labelledLines("Abilities:", abilityNames(ch.Abilities), width)
	lines = append(lines, cols.Flow(width, "  ", t.counts(view.OwnCounts(c, ch))...)...)
	add := func(label, text string) { lines = append(lines, t.labelledLines(label, text, width)...) }
	for _, name := range ch.Traumas {
		add(c.Game.Words.Say("Trauma"), view.TraumaName(name))
	}
	for level := tracker.Fatal; level >= tracker.Lesser; level-- {
		if row := ch.HarmAt(level); len(row) > 0 {
			penalty := view.HarmPenalty(c.HarmFelt(ch, level))
			add(fmt.Sprint("Harm ", level), view.Join(", ", row...)+t.Faint.Paint(" ("+penalty+")"))
		}
	}
	if deadly := t.Danger.Paint(view.DeadlyHarm(ch)); view.ShowsHealing(c.Game, ch) {
		add("Healing", view.Join("  ", t.Clock(c.HealingClock(ch)), deadly))
	} else {
		add("Harm", deadly)
	}
	add(view.Title(ch.Standing.Kind)+"s", t.Paint(view.Grades(ch.Standing.Kind, ch.Standing.Grades)))
	for _, box := range ch.SpentArmor {
		add("Spent", view.ArmorName(box))
	}
	return lines
}

// labelledLines puts text after its label. With no text there is no label either.
func (t Theme) labelledLines(label, text string, width int) []string {
	if text == "" {
		return nil
	}
	return cols.Hang(t.Faint.Paint(label)+" "+text, 2, width)
}

func abilityNames(abilities []tracker.Ability) string {
	var names []string
	for _, ability := range abilities {
		names = append(names, view.AbilityName(ability))
	}
	return view.Join(", ", names...)
}

func (t Theme) counts(counts []tracker.Count) []string {
	var items []string
	for _, count := range counts {
		items = append(items, t.labelled(view.CounterName(count.Name)+" ", view.CountValue(count)))
	}
	return items
}
