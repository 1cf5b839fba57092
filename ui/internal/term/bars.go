package term

import (
	"strings"

	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/ui/internal/cols"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

const percentWidth = len(" >99.9%")

// barInk keeps red for real danger: a bad result that has not happened is only faint.
func (t Theme) barInk(tone view.Tone) Ink {
	if tone == view.Bad {
		return t.Faint
	}
	return t.inkOf(tone)
}

// bars draws chances to one scale, on which the full width is certainty. The
// labels take at least so many columns.
func (t Theme) bars(rows []view.Row, leastLabel, width int) []string {
	labels, lines := leastLabel, make([]string, len(rows))
	for i, row := range rows {
		lines[i] = row.Label
		if row.Aside != nil {
			lines[i] = cols.Pad(row.Label+" ", leastLabel) + t.Paint(row.Aside)
		}
		labels = max(labels, cols.Width(lines[i]))
	}
	for i, row := range rows {
		bar := t.barInk(row.Tone).fill(row.Chance, width-labels-percentWidth-1)
		lines[i] = cols.Pad(lines[i], labels) + percentCell(row.Chance) + " " + bar
	}
	return lines
}

func percentCell(chance odds.Fraction) string {
	return cols.PadLeft(view.Percent(chance), percentWidth)
}

// fill draws a chance in eighths of a column. Whatever can happen shows.
func (i Ink) fill(chance odds.Fraction, width int) string {
	if width <= 0 || chance.IsZero() {
		return cols.Spaces(width)
	}
	eighths := max(chance.Round(8*width), 1)
	tip := []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
	return i.Paint(strings.Repeat("█", eighths/8)+tip) + cols.Spaces(width-(eighths+7)/8)
}

// chart is a block of bars that shrinks to a list of percentages.
func (t Theme) chart(w worth, rows []view.Row, leastLabel, width int) block {
	items := make([]string, len(rows))
	for i, row := range rows {
		items[i] = row.Label + " " + t.barInk(row.Tone).Paint(view.Percent(row.Chance))
	}
	return block{{w, t.bars(rows, leastLabel, width)}, {w + 1, cols.Flow(width, "  ", items...)}}
}
