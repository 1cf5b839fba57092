package view

import (
	"fmt"

	"github.com/fitd-cli/fitd/tracker"
)

// PartName names one part of a roll, counted from 1: "Threat 2".
func PartName(kind tracker.Kind, part int) string { return fmt.Sprint(Title(kind), " ", part) }

// GradeTone colours the best grade as a success, the worst as a bad result, and any between as a partial.
func GradeTone(kind tracker.Kind, grade tracker.Grade) Tone {
	switch scale := kind.Grades(); grade {
	case scale[0]:
		return Success
	case scale[len(scale)-1]:
		return Bad
	default:
		return Partial
	}
}

func gradeChange(change tracker.Change) Text {
	kind := tracker.Kind(change.Subject)
	text := plain(PartName(kind, change.Amount))
	scale := kind.Grades()
	if scale == nil {
		return text.Add(Plain, " improves")
	}
	after := scale[change.After]
	return text.Add(Plain, " "+string(scale[change.Before])+" → ").Add(GradeTone(kind, after), string(after))
}
