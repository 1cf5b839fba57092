package tabs

import (
	"slices"

	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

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
