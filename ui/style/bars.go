package style

import (
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/ui/words"
)

// PercentWidth is the room that any percentage takes, with a space before it.
const PercentWidth = len(" >99.9%")

// SplitBar draws chances that add up to 1 as one bar. Whatever can happen gets
// a column, and neighbours differ in texture where they do not in colour.
func (p Palette) SplitBar(rows []words.ChanceRow, width int) string {
	var bar strings.Builder
	for i, columns := range shares(rows, width) {
		bar.WriteString(repeat(p.Tone(rows[i].Tone).UnsetBold(), p.texture(rows[i].Tone, i), columns))
	}
	return bar.String()
}

// shares splits a width among chances. The widest makes up for the rounding.
func shares(rows []words.ChanceRow, width int) []int {
	columns, total, widest := make([]int, len(rows)), 0, 0
	for i, row := range rows {
		if !row.Chance.IsZero() {
			columns[i] = max(row.Chance.Round(width), 1)
		}
		total += columns[i]
		if columns[i] > columns[widest] {
			widest = i
		}
	}
	if total > 0 {
		columns[widest] += width - total
	}
	return columns
}

// texture thins out as things get worse. Costs share a tone, so every other one differs.
func (p Palette) texture(tone words.Tone, index int) string {
	isEven := index%2 == 0
	switch {
	case tone == words.Bad, tone == words.Danger:
		return "░"
	case tone == words.Partial, tone == words.Stress && isEven:
		return "▒"
	case tone == words.Stress, tone == words.Good && isEven:
		return "▓"
	case tone == words.Success && p.Success.GetForeground() == p.Critical.GetForeground():
		return "▓"
	default:
		return "█"
	}
}

// Legend names the parts of a [Palette.SplitBar], each with its chance. On one line, the last is under the bar's end.
func (p Palette) Legend(rows []words.ChanceRow, width int) string {
	if len(rows) == 0 {
		return ""
	}
	items := make([]string, len(rows))
	for i, row := range rows {
		style := p.Tone(row.Tone)
		label := words.Join(" ", row.Label, row.Warning())
		if strings.TrimRight(label, "0123456789") != label {
			label += ":" // or "Clear 1" would run into its chance
		}
		items[i] = style.Render(label) + " " + p.Bold(style).Render(words.Percent(row.Chance))
	}
	const gap = "   "
	last := len(items) - 1
	if last > 0 && lipgloss.Width(strings.Join(items, gap)) <= width {
		return Spread(strings.Join(items[:last], gap), items[last], width)
	}
	return Flow(width, "  ", items...)
}

// Chart draws a line for each chance, to one scale on which the full bar is certainty.
func (p Palette) Chart(rows []words.ChanceRow, width int) string {
	const longestBar, shortestBar = 48, 4
	names, labels := 0, 0
	for _, row := range rows {
		names = max(names, lipgloss.Width(row.Label))
	}
	lines := make([]string, len(rows))
	for i, row := range rows {
		lines[i] = words.Join(" ", Pad(row.Label, min(names, width/2)), p.Text(row.Aside))
		labels = max(labels, lipgloss.Width(lines[i]))
	}
	room := min(width-labels-PercentWidth-1, longestBar)
	for i, row := range rows {
		percent := p.Strong.Render(words.Percent(row.Chance))
		lines[i] = Spread(lines[i], percent, min(labels+PercentWidth, width))
		if room >= shortestBar {
			lines[i] = words.Join(" ", lines[i], Bar(p.Tone(row.Tone), row.Chance, room))
		}
	}
	return strings.Join(lines, "\n")
}

// Bar draws one chance, in eighths of a column. Whatever can happen shows.
func Bar(style lipgloss.Style, chance odds.Fraction, width int) string {
	if width <= 0 || chance.IsZero() {
		return ""
	}
	eighths := max(chance.Round(8*width), 1)
	tip := [...]string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
	return style.UnsetBold().Render(strings.Repeat("█", eighths/8) + tip)
}

// repeat draws a run of one glyph, with one escape for them all.
func repeat(style lipgloss.Style, glyph string, count int) string {
	return Paint(style, strings.Repeat(glyph, max(count, 0)))
}
