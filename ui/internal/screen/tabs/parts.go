package tabs

import (
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/live"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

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

// isLeftToResist reports whether a roll has a consequence, or a part that is still open.
func isLeftToResist(table *pane.Table, e tracker.Entry) bool {
	if e.Roll.Parts == nil {
		return e.Roll.Severity(e.Roll.Outcome) > 0
	}
	ch, _ := live.Find(table.Campaign, e.WhoID)
	return ch.Standing.Open() != nil
}

// partFields chooses which part of the character's latest roll is improved, while any is open.
func (t *resistTab) partFields() []widget.Field {
	standing := t.table().Character.Standing
	open := standing.Open()
	if open == nil || t.noRoll {
		return nil
	}
	part, scale := t.openPart(), standing.Kind.Grades()
	grade := standing.Grades[part-1]
	better := scale[slices.Index(scale, grade)-1]
	text := canvas.Say(canvas.Bold, view.PartName(standing.Kind, part)+" ")
	text = text.Then(canvas.From(view.GradeStep(standing.Kind, grade, better)))
	return []widget.Field{{
		Key: "f", Name: "Which " + string(standing.Kind), Text: text, Place: widget.OnOwnLine, Pinned: true,
		Change: func(by int) error {
			t.part = widget.Cycle(open, part, by)
			return nil
		},
	}}
}

// openPart returns the part that was chosen if it is still open, or else the first that is, or 0.
func (t *resistTab) openPart() int {
	open := t.table().Character.Standing.Open()
	if open == nil {
		return 0
	}
	return widget.Cycle(open, t.part, 0)
}
