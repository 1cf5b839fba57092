package tabs

import (
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// room is the space that an answer has.
type room struct {
	width, height int
	theme         *canvas.Theme
}

// indented moves a line of an answer clear of the pointer's column.
func indented(text canvas.Text) canvas.Text { return canvas.Say(canvas.Plain, " ").Then(text) }

// addFacts adds a forecast's facts, each figure close beside its label.
func addFacts(stack *widget.Stack, facts []view.Fact, width int) {
	priorities := [...]widget.Priority{
		view.Minor: widget.Extra, view.Useful: widget.Useful, view.Major: widget.Major, view.Vital: widget.Vital,
	}
	for _, fact := range facts {
		lines := canvas.Flow(width-1, "   ", canvas.From(fact.Label), canvas.From(fact.Figure))
		stack.Add(priorities[fact.Weight], canvas.Indent(1, lines)...)
	}
}

// addChances adds chances that add up to 1: one bar, over a line for each where there is room.
func addChances(stack *widget.Stack, rows []view.Row, r room, spare int) {
	stack.Add(widget.Useful, indented(widget.SplitBar(rows, r.width-1, r.theme)))
	if len(rows)+1 <= r.height-spare {
		stack.Add(widget.Major, canvas.Indent(1, widget.Chart(rows, r.width-1))...)
		return
	}
	stack.Add(widget.Major, canvas.Indent(1, widget.Legend(rows, r.width-1))...)
}

// addOutcomeBar adds the one bar of the four outcomes, with its legend.
func addOutcomeBar(stack *widget.Stack, p tracker.Preview, r room) {
	rows := widget.OutcomeRows(p.Odds, p.Levels != 0)
	stack.Add(widget.Useful, indented(widget.SplitBar(rows, r.width-1, r.theme)))
	stack.Add(widget.Useful, canvas.Indent(1, widget.Legend(rows, r.width-1))...)
}

// addParts adds the odds of a roll that is read in parts: a bar and a line of figures for each.
func addParts(stack *widget.Stack, parts []view.PartRow, r room) {
	const column, longestBar = widget.PercentWidth + 1, 40
	labels := 1 + canvas.Say(canvas.Plain, parts[0].Label).Width()
	bar := min(r.width-labels-column*len(parts[0].Grades)-2, longestBar)
	if bar >= 6 {
		labels += 1 + bar
	}
	header := canvas.Text{}.Pad(labels)
	for _, grade := range parts[0].Grades {
		header = header.Then(canvas.Say(canvas.InkOf(grade.Tone), grade.Label).PadLeft(column))
	}
	stack.Add(widget.Vital, header)
	for _, part := range parts {
		line := indented(canvas.Say(canvas.Plain, part.Label))
		if bar >= 6 {
			line = canvas.Join(" ", line, widget.ThinBar(part.Grades, bar, r.theme))
		}
		for _, grade := range part.Grades {
			ink := canvas.Bold
			if grade.Chance.IsZero() {
				ink = canvas.Faint
			}
			line = line.Then(widget.Percent(ink, grade.Chance).PadLeft(column))
		}
		stack.Add(widget.Vital, line)
	}
}

// spread picks at most so many of the steps from 0 on, evenly, with the first and the last.
func spread(steps, most int) []int {
	picked := make([]int, min(steps, most))
	for i := range picked {
		picked[i] = i * (steps - 1) / max(len(picked)-1, 1)
	}
	return picked
}

// isSaidByTheForm picks out the list of sure changes, which the ticked boxes already show.
func isSaidByTheForm(fact view.Fact) bool { return fact.Figure == nil && fact.Weight == view.Major }
