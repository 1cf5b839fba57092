package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/cols"
)

// Crew lists the characters and their stress in at most so many lines, in more
// columns and less detail as it must; a negative height is no limit. Pending
// marks show as boxes about to be spent.
func (t Theme) Crew(c tracker.Campaign, pending []tracker.Mark, width, height int) []string {
	const narrowest = 12
	crew := c.Characters
	columns := 1
	if height >= 0 {
		columns = min((len(crew)+height-1)/height, width/narrowest)
		// If they cannot all be shown, show the page that has the active one.
		if page := columns*height - 1; len(crew) > page+1 {
			first := slices.Index(c.Names(), c.Active) / page * page
			crew = crew[first:min(first+page, len(crew))]
		}
	}
	cell, names, boxes := width/columns-min(columns-1, 1), 0, 0
	for _, ch := range crew {
		names, boxes = max(names, cols.Width(string(ch.Name))), max(boxes, int(ch.StressBoxes))
	}
	count := 2*len(fmt.Sprint(boxes)) + 1
	if cell < 2+min(names, 7)+1+boxes+1+count {
		boxes = 0
	}
	names = min(names, max(cell/4, 12), cell-2-1-count-boxes-min(boxes, 1))

	var cells []string
	for _, ch := range crew {
		text := "  " + cols.Fit(string(ch.Name), names)
		if ch.Name == c.Active {
			text = t.Accent.Paint("› ") + t.Strong.Paint(cols.Fit(string(ch.Name), names))
		}
		text += when(boxes > 0, " "+cols.Pad(t.track(ch, pending), boxes)) + " " + cols.PadLeft(fmt.Sprint(ch.Stress, "/", ch.StressBoxes), count)
		cells = append(cells, text+t.burdens(ch, cell-cols.Width(text)))
	}
	if hidden := len(c.Characters) - len(crew); hidden > 0 {
		cells = append(cells, t.Faint.Paint(fmt.Sprintf("  +%d more", hidden)))
	}
	var lines []string
	for row := range slices.Chunk(cells, columns) {
		line := ""
		for i, text := range row {
			line = cols.Pad(line, i*(width/columns)) + text
		}
		lines = append(lines, line)
	}
	return lines
}

func (t Theme) track(ch tracker.Character, pending []tracker.Mark) string {
	marked, spending, ink := int(ch.Stress), 0, t.Accent
	for _, mark := range pending {
		if mark.Who == ch.Name {
			spending = min(int(mark.Cost), int(ch.StressBoxes)-marked)
			if mark.Trauma {
				ink = t.Danger
			}
		}
	}
	return ink.Paint(strings.Repeat("■", marked)+strings.Repeat("▪", spending)) + t.Faint.Paint(strings.Repeat("□", int(ch.StressBoxes)-marked-spending))
}

// burdens tells trauma, harm and spent armor, as fully as the room allows.
func (t Theme) burdens(ch tracker.Character, room int) string {
	var traumas, harms, levels, armor []string
	for _, name := range ch.Traumas {
		traumas = append(traumas, condition(name))
	}
	worst := tracker.HarmLevel(0)
	for _, harm := range ch.Harm {
		harms, levels = append(harms, fmt.Sprint(harm.Level, " ", harm.Text)), append(levels, fmt.Sprint(harm.Level))
		worst = max(worst, harm.Level)
	}
	for _, box := range ch.SpentArmor {
		armor = append(armor, string(box))
	}
	out := t.Danger.Paint(when(ch.Dead(), "Dead") + when(ch.Retired() && !ch.Dead(), "Retired"))
	part := func(some []string, label, text string) string {
		return when(len(some) > 0, t.Faint.Paint(label)+text)
	}
	tally := fmt.Sprint(len(traumas), "/", ch.TraumaLimit)
	trauma, named := part(traumas, "Trauma ", tally), part(traumas, "Trauma ", tally+" "+join(", ", traumas...))
	harm, spent := part(harms, "Harm ", join(",", levels...)), part(armor, "Spent ", join(", ", armor...))
	for _, text := range []string{
		join("  ", out, named, part(harms, "Harm ", join(", ", harms...)), spent),
		join("  ", out, named, harm, spent),
		join("  ", out, trauma, harm, part(armor, "Armor spent", "")),
		join(" ", out, part(traumas, "Trauma ", fmt.Sprint(len(traumas))), part(harms, "Harm ", fmt.Sprint(worst)), part(armor, "Armor ", fmt.Sprint(-len(armor)))),
		join(" ", out, part(traumas, "T", fmt.Sprint(len(traumas))), part(harms, "H", fmt.Sprint(worst)), part(armor, "A", fmt.Sprint(len(armor)))),
		out,
	} {
		if text != "" && cols.Width(text)+2 <= room {
			return "  " + text
		}
	}
	return ""
}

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
	return t.dots(k.Filled, k.Segments) + " " + count
}

// Clocks lists the clocks, and the active character's healing, in at most so
// many lines; a negative height is no limit.
func (t Theme) Clocks(c tracker.Campaign, width, height int) []string {
	clocks := c.Clocks
	if ch, err := c.Character(""); err == nil && len(ch.Harm) > 0 && ch.Healing > 0 {
		clocks = append(slices.Clip(clocks), tracker.Clock{Name: "Healing", Filled: ch.Healing, Segments: tracker.HealingSegments})
	}
	var items []string
	for _, k := range clocks {
		drawn := t.Clock(k)
		items = append(items, cols.Clip(string(k.Name), min(width/4, width-3-cols.Width(drawn)))+" "+drawn)
	}
	lines := cols.Flow(width-2, "   ", items...)
	for shown := min(len(items)-1, height*width/10); height >= 0 && len(lines) > height && shown >= 0; shown-- {
		lines = cols.Flow(width-2, "   ", append(items[:shown:shown], t.Faint.Paint("+"+Count(len(items)-shown, "clock")))...)
	}
	return cols.Indent(2, lines)
}
