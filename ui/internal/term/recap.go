package term

import (
	"github.com/fitd-cli/fitd/ui/internal/cols"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// Summary draws a title and its sections.
func (t Theme) Summary(s view.Summary, width int) []string {
	lines := cols.Wrap(t.Accent.Paint(s.Title), width)
	for _, section := range s.Sections {
		if len(lines) > 0 {
			lines = append(lines, "")
		}
		lines = append(lines, cols.Wrap(t.Strong.Paint(section.Heading), width)...)
		for _, point := range section.Points {
			lines = append(lines, cols.Indent(2, cols.Hang(point, 2, width-2))...)
		}
	}
	return lines
}
