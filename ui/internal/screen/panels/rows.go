package panels

import (
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// run is the entries that share a row, newest first: one entry, or several small edits.
type run []tracker.Entry

// fold returns at most so many runs from the end of a log, newest first.
func fold(log []tracker.Entry, most int) []run {
	var runs []run
	for _, e := range slices.Backward(log) {
		last := len(runs) - 1
		switch {
		case last >= 0 && isSmallEdit(e) && isSmallEdit(runs[last][0]) && e.Undone == runs[last][0].Undone:
			runs[last] = append(runs[last], e)
		case len(runs) >= max(most, 1):
			return runs
		default:
			runs = append(runs, run{e})
		}
	}
	return runs
}

// isSmallEdit reports whether an entry is only bookkeeping. A trauma or a note is never that.
func isSmallEdit(e tracker.Entry) bool {
	if e.Note != "" || slices.ContainsFunc(e.Marks, func(m tracker.Mark) bool { return m.Trauma }) {
		return false
	}
	return slices.Contains([]tracker.Kind{
		tracker.StressChanged, tracker.CharacterAdded, tracker.CharacterSet, tracker.AbilityAdded, tracker.Counted,
		tracker.ClockAdded, tracker.ClockTicked,
	}, e.Kind)
}

// merged returns the run as fewer events: each character's stress, and each
// clock's ticks, from where they began to where they ended.
func (r run) merged() []tracker.Event {
	var events []tracker.Event
	for _, e := range r {
		last := len(events) - 1
		if last < 0 || !changeTheSameThing(events[last], e.Event) {
			events = append(events, e.Event)
			continue
		}
		switch later := &events[last]; {
		case e.Kind == tracker.StressChanged:
			mark := later.Marks[0]
			mark.Before, mark.Cost = e.Marks[0].Before, mark.After-e.Marks[0].Before
			later.Marks = []tracker.Mark{mark}
		case e.Kind == tracker.ClockTicked && e.Tick.Clock != "":
			later.Tick.Before, later.Tick.Ticks = e.Tick.Before, later.Tick.After-e.Tick.Before
		case e.Kind == tracker.CharacterSet:
			later.Settings = withEarlier(e.Settings, later.Settings)
		default:
			events = append(events, e.Event)
		}
	}
	return events
}

func changeTheSameThing(a, b tracker.Event) bool {
	return a.Kind == b.Kind && a.Who == b.Who && a.Tick.Clock == b.Tick.Clock
}

// withEarlier puts earlier settings before later ones, less those that the later ones replace.
func withEarlier(earlier, later []tracker.Setting) []tracker.Setting {
	kept := slices.DeleteFunc(slices.Clone(earlier), func(old tracker.Setting) bool {
		replaces := func(s tracker.Setting) bool { return s.Field == old.Field && s.Trait == old.Trait }
		return slices.ContainsFunc(later, replaces)
	})
	return append(kept, later...)
}

// Rows returns one line for each entry.
func Rows(entries []tracker.Entry, width int) []canvas.Text {
	runs := make([]run, len(entries))
	for i, e := range entries {
		runs[i] = run{e}
	}
	return foldedRows(runs, width)
}

// The columns of a roll's row, in order.
const (
	whoColumn = iota
	subjectColumn
	diceColumn
	verdictColumn
	stakesColumn
	oddsColumn
	columnCount
)

type rollRow struct {
	cells [columnCount]canvas.Text
	// briefStakes stands in for the stakes on a narrow screen, and after follows on a wide one.
	briefStakes, after canvas.Text
}

func newRollRow(e tracker.Entry) rollRow {
	story := view.Tell(e.Event)
	dice := diceOf(story, e)
	dice.Named = false
	row := rollRow{cells: [columnCount]canvas.Text{
		whoColumn:     canvas.Say(canvas.Plain, story.Who).Clip(9),
		subjectColumn: canvas.Say(canvas.Plain, story.Subject),
		diceColumn:    dice.Inline().Clip(18),
		verdictColumn: canvas.Say(canvas.InkOf(story.Tone), story.Verdict),
		oddsColumn:    canvas.Say(canvas.Faint, story.BeforeShort),
	}}
	after := []canvas.Text{stressOf(story)}
	if story.Position != "" {
		position, effect := string(story.Position), string(story.Effect)
		row.cells[stakesColumn] = widget.Position(story.Position, position).Add(canvas.Faint, " "+effect)
		row.briefStakes = widget.Position(story.Position, abridged(position)).Add(canvas.Faint, " "+abridged(effect))
	} else {
		change := canvas.From(story.Stress).Or(canvas.Stress)
		row.cells[stakesColumn], row.briefStakes, after = change, change, nil
	}
	if len(story.Traumas) > 0 {
		row.cells[verdictColumn] = row.cells[verdictColumn].Add(canvas.Danger, "!")
	}
	for _, text := range append(story.After, story.Note) {
		after = append(after, canvas.From(text))
	}
	row.after = canvas.Join("  ", after...)
	return row
}

// abridged returns a position or an effect in at most five letters.
func abridged(word string) string {
	switch word {
	case "controlled":
		return "ctrl"
	case "desperate":
		return "desp"
	case "limited":
		return "ltd"
	case "standard":
		return "std"
	case "extreme":
		return "extr"
	default:
		return word
	}
}

// foldedRows returns one line for each run, with the rolls lined up in columns.
func foldedRows(runs []run, width int) []canvas.Text {
	const undone = "undone: "
	rolls, room := map[int]rollRow{}, width
	for i, r := range runs {
		if IsRoll(r[0]) {
			rolls[i] = newRollRow(r[0])
		}
		if IsRoll(r[0]) && r[0].Undone {
			room = width - len(undone) // or its last figure would be cut
		}
	}
	widths := fitColumns(rolls, room)
	lines := make([]canvas.Text, len(runs))
	for i, r := range runs {
		if row, found := rolls[i]; found {
			lines[i] = row.line(widths, room)
		} else {
			lines[i] = editsLine(r)
		}
		if r[0].Undone {
			lines[i] = canvas.Say(canvas.Faint, undone+lines[i].String())
		}
		lines[i] = lines[i].Clip(width)
	}
	return lines
}

// fitColumns returns each column's width. Where they do not all fit, the stakes
// are abridged, and then the dice and the stakes give way to the odds.
func fitColumns(rolls map[int]rollRow, width int) (widths [columnCount]int) {
	const widestCell = 26
	brief := 0
	for _, row := range rolls {
		for column, cell := range row.cells {
			widths[column] = max(widths[column], min(cell.Width(), widestCell))
		}
		brief = max(brief, row.briefStakes.Width())
	}
	excess := func() int {
		total := -1 - width
		for _, w := range widths {
			total += w + min(w, 1)
		}
		return total
	}
	if excess() > 0 {
		widths[subjectColumn], widths[verdictColumn] = min(widths[subjectColumn], 14), min(widths[verdictColumn], 14)
	}
	if excess() > 0 {
		widths[stakesColumn] = brief
	}
	for _, cut := range []struct{ column, least int }{
		{diceColumn, 9}, {subjectColumn, 11}, {verdictColumn, 9}, {whoColumn, 6}, {diceColumn, 0}, {stakesColumn, 0},
	} {
		if over := excess(); over > 0 && cut.least == 0 {
			widths[cut.column] = 0
		} else if over > 0 {
			widths[cut.column] = max(widths[cut.column]-over, min(widths[cut.column], cut.least))
		}
	}
	return widths
}

func (row rollRow) line(widths [columnCount]int, width int) canvas.Text {
	// A roll that is nobody's lets its subject have the name's column.
	if len(row.cells[whoColumn]) == 0 && widths[whoColumn] > 0 {
		widths[whoColumn], widths[subjectColumn] = 0, widths[whoColumn]+1+widths[subjectColumn]
	}
	// In the same way, a long verdict may run on into empty stakes.
	if len(row.cells[stakesColumn]) == 0 && widths[stakesColumn] > 0 {
		widths[verdictColumn], widths[stakesColumn] = widths[verdictColumn]+1+widths[stakesColumn], 0
	}
	var cells []canvas.Text
	for column, cell := range row.cells {
		if column == stakesColumn && cell.Width() > widths[column] {
			cell = row.briefStakes
		}
		if widths[column] > 0 {
			cells = append(cells, cell.Fit(widths[column]))
		}
	}
	const leastAfter = 12
	line := canvas.Join(" ", cells...)
	if line.Width()+2+min(row.after.Width(), leastAfter) > width {
		return line
	}
	return canvas.Join("  ", line, row.after)
}

func editsLine(r run) canvas.Text {
	const mostTold = 4
	events := r.merged()
	var sentences []canvas.Text
	for _, e := range events[:min(len(events), mostTold)] {
		story := view.Tell(e)
		sentences = append(sentences, canvas.Join(" ", canvas.From(story.Sentence()), canvas.From(story.Note)))
	}
	line := canvas.Join("; ", sentences...)
	if len(events) > 1 {
		return canvas.Sayf(canvas.Faint, "%d edits: ", len(r)).Then(line)
	}
	return line
}
