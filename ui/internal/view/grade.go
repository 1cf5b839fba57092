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

// PartRow is the chance of each grade, best first, for one part of a roll.
type PartRow struct {
	Label  string
	Grades []Row
}

func partRows(p tracker.Preview) []PartRow {
	var rows []PartRow
	for i, chances := range p.Odds.Parts {
		row := PartRow{Label: PartName(p.Kind, i+1)}
		for _, grade := range p.Kind.Grades() {
			tone := GradeTone(p.Kind, grade)
			row.Grades = append(row.Grades, Row{Label: string(grade), Chance: chances[grade], Tone: tone})
		}
		rows = append(rows, row)
	}
	return rows
}

// PartsSeries has a row for each part of a roll, and a column for each grade.
func PartsSeries(parts []PartRow) Series {
	s := Series{Columns: []string{""}}
	for _, grade := range parts[0].Grades {
		s.Columns = append(s.Columns, grade.Label)
	}
	for _, part := range parts {
		row := []Text{plain(part.Label)}
		for _, grade := range part.Grades {
			row = append(row, Say(grade.Tone, Percent(grade.Chance)))
		}
		s.Rows = append(s.Rows, row)
	}
	return s
}

// Grades lists how the parts of a roll stand, in order: "avoided, full".
func Grades(kind tracker.Kind, grades []tracker.Grade) Text {
	var texts []Text
	for _, grade := range grades {
		texts = append(texts, Say(GradeTone(kind, grade), string(grade)))
	}
	return JoinText(", ", texts...)
}

// partsSection sets the grades of a sitting against their odds.
func partsSection(kind tracker.Kind, tally tracker.PartsTally) Section {
	s := Section{Heading: Title(kind) + "s, as the dice fell"}
	for _, grade := range kind.Grades() {
		expected := Decimal(tally.Expected[grade])
		s.add(fmt.Sprintf("%s: %d rolled, %s expected", Title(grade), tally.Rolled[grade], expected))
	}
	return s
}

func isGrade(change tracker.Change) bool { return change.Kind == tracker.GradeChange }

func gradeChange(change tracker.Change) Text {
	kind := tracker.Kind(change.Subject)
	text := plain(PartName(kind, change.Amount))
	scale := kind.Grades()
	if scale == nil {
		return text.Add(Plain, " improves")
	}
	return JoinText(" ", text, GradeStep(kind, scale[change.Before], scale[change.After]))
}

// GradeStep shows a part before and after it improves: "full → reduced".
func GradeStep(kind tracker.Kind, before, after tracker.Grade) Text {
	return plain(string(before)+" → ").Add(GradeTone(kind, after), string(after))
}
