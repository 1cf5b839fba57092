package widget

import (
	"slices"

	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
)

// Priority says which lines stay when a panel is short of room.
type Priority int

// The priorities, from the first to go.
const (
	Spacing Priority = iota
	Extra
	Detail
	Useful
	Major
	Vital
	Urgent
)

// Stack is lines that can be shown at any height.
type Stack struct{ lines []stacked }

type stacked struct {
	text     canvas.Text
	priority Priority
}

// Add appends lines of one priority.
func (s *Stack) Add(priority Priority, lines ...canvas.Text) {
	for _, line := range lines {
		s.lines = append(s.lines, stacked{line, priority})
	}
}

// Append adds another stack's lines.
func (s *Stack) Append(other Stack) { s.lines = append(s.lines, other.lines...) }

// Space appends a blank line, which is the first to go.
func (s *Stack) Space() { s.Add(Spacing, nil) }

// Height returns how many lines have at least a priority.
func (s Stack) Height(least Priority) int {
	height := 0
	for _, line := range s.lines {
		if line.priority >= least {
			height++
		}
	}
	return height
}

// Fit returns as many lines as there is room for. Among equals, the last goes first.
func (s Stack) Fit(height int) []canvas.Text {
	kept := slices.Clone(s.lines)
	for len(kept) > max(height, 0) {
		least := 0
		for i, line := range kept {
			if line.priority <= kept[least].priority {
				least = i
			}
		}
		kept = slices.Delete(kept, least, least+1)
	}
	lines := make([]canvas.Text, len(kept))
	for i, line := range kept {
		lines[i] = line.text
	}
	return lines
}

// Window returns the first of so many lines to show, keeping one in view.
func Window(focused, lines, height int) int {
	return max(min(focused+2-height, focused, lines-height), 0)
}
