package term

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/cols"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// Crew lists the characters and their stress in at most so many lines, in more
// columns and less detail as it must; a negative height is no limit. Pending
// marks show as boxes about to be spent.
func (t Theme) Crew(c tracker.Campaign, pending []tracker.Mark, width, height int) []string {
	crew, columns := crewPage(c, width, height)
	cell := width/columns - min(columns-1, 1)
	names, boxes := 0, 0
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
		text := t.Pointer(ch.Name == c.Active, cols.Fit(string(ch.Name), names))
		if boxes > 0 {
			text += " " + cols.Pad(t.stressTrack(ch, pending), boxes)
		}
		text += " " + cols.PadLeft(fmt.Sprint(ch.Stress, "/", ch.StressBoxes), count)
		cells = append(cells, text+t.condition(c.Game.Words, ch, cell-cols.Width(text)))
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

// crewPage returns who is shown, and in how many columns. If they cannot all
// be, it is the page that has the active one.
func crewPage(c tracker.Campaign, width, height int) (crew []tracker.Character, columns int) {
	const narrowest = 12
	crew = c.Characters
	if height < 0 {
		return crew, 1
	}
	columns = min((len(crew)+height-1)/height, width/narrowest)
	if page := columns*height - 1; len(crew) > page+1 {
		first := slices.Index(c.Names(), c.Active) / page * page
		crew = crew[first:min(first+page, len(crew))]
	}
	return crew, columns
}

// Pointer draws one of a list, marked if it is the chosen one.
func (t Theme) Pointer(chosen bool, text string) string {
	if chosen {
		return t.Accent.Paint("› ") + t.Strong.Paint(text)
	}
	return "  " + text
}

func (t Theme) stressTrack(ch tracker.Character, pending []tracker.Mark) string {
	marked, spending, ink := int(ch.Stress), 0, t.Accent
	for _, mark := range pending {
		if mark.Who == ch.Name {
			spending = min(int(mark.Cost), int(ch.StressBoxes)-marked)
			if mark.Trauma {
				ink = t.Danger
			}
		}
	}
	empty := int(ch.StressBoxes) - marked - spending
	filled := strings.Repeat("■", marked) + strings.Repeat("▪", spending)
	return ink.Paint(filled) + t.Faint.Paint(strings.Repeat("□", empty))
}

// condition tells trauma, harm and spent armor, as fully as the room allows.
func (t Theme) condition(w tracker.Words, ch tracker.Character, room int) string {
	fate := t.Danger.Paint(view.Fate(w, ch))
	traumas, harms, armor := t.traumaLengths(w, ch), t.harmLengths(ch), t.armorLengths(ch)
	for length, gap := range [lengths]string{"  ", "  ", "  ", " ", " "} {
		text := view.Join(gap, fate, traumas[length], harms[length], armor[length])
		if text != "" && cols.Width(text)+2 <= room {
			return "  " + text
		}
	}
	if fate != "" && cols.Width(fate)+2 <= room {
		return "  " + fate
	}
	return ""
}

// lengths is how many ways there are to tell each part of a condition, longest first.
const lengths = 5

func (t Theme) labelled(label string, value any) string {
	return t.Faint.Paint(label) + fmt.Sprint(value)
}

func (t Theme) traumaLengths(w tracker.Words, ch tracker.Character) [lengths]string {
	count := len(ch.Traumas)
	if count == 0 {
		return [lengths]string{}
	}
	var names []string
	for _, name := range ch.Traumas {
		names = append(names, view.TraumaName(name))
	}
	label := w.Say("Trauma ")
	initial := string([]rune(label)[0])
	tally := t.labelled(label, fmt.Sprint(count, "/", ch.TraumaLimit))
	named := tally + " " + view.Join(", ", names...)
	return [lengths]string{named, named, tally, t.labelled(label, count), t.labelled(initial, count)}
}

func (t Theme) harmLengths(ch tracker.Character) [lengths]string {
	harms := view.WorstFirst(ch.Harm)
	if len(harms) == 0 {
		return [lengths]string{}
	}
	var names, levels []string
	for _, harm := range harms {
		names, levels = append(names, view.HarmName(harm)), append(levels, fmt.Sprint(harm.Level))
	}
	named, listed := t.labelled("Harm ", view.Join(", ", names...)), t.labelled("Harm ", view.Join(",", levels...))
	return [lengths]string{named, listed, listed, t.labelled("Harm ", levels[0]), t.labelled("H", levels[0])}
}

func (t Theme) armorLengths(ch tracker.Character) [lengths]string {
	count := len(ch.SpentArmor)
	if count == 0 {
		return [lengths]string{}
	}
	named := t.labelled("Spent ", view.Join(", ", ch.SpentArmor...))
	unnamed := t.Faint.Paint("Armor spent")
	return [lengths]string{named, named, unnamed, t.labelled("Armor ", -count), t.labelled("A", count)}
}
