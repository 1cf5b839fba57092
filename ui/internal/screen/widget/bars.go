package widget

import (
	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// PercentWidth is the room that any percentage takes, with a space before it.
const PercentWidth = len(" >99.9%")

// OutcomeInk returns an outcome's colour.
func OutcomeInk(outcome roller.Outcome) canvas.Ink { return canvas.InkOf(view.OutcomeTone(outcome)) }

// Position writes a position, or other words in its colours. Desperate looks dangerous.
func Position(position tracker.Position, words string) canvas.Text {
	switch position {
	case tracker.Controlled:
		return canvas.Say(canvas.Success, words)
	case tracker.Desperate:
		return canvas.Say(canvas.Danger, words+"!")
	default:
		return canvas.Say(canvas.Partial, words)
	}
}

// Peril prints the chance of something bad. The worse it is, the louder, in
// weight and punctuation as well as colour.
func Peril(chance odds.Fraction) canvas.Text {
	percent := view.Percent(chance)
	switch thousandths := chance.Round(1000); {
	case chance.IsZero():
		return canvas.Say(canvas.Faint, percent+" ")
	case thousandths < 100:
		return canvas.Say(canvas.Partial, percent+" ")
	case thousandths < 250:
		return canvas.Say(canvas.Danger, percent+" ")
	case thousandths < 500:
		return canvas.Say(canvas.Danger, percent+"!")
	default:
		return canvas.Say(canvas.Alarm, percent+"!")
	}
}

// SplitBar draws chances that add up to 1 as one bar. Whatever can happen gets
// a column, and neighbours differ in texture as well as in colour.
func SplitBar(rows []view.Row, width int, theme *canvas.Theme) canvas.Text {
	return splitBar(rows, width, func(i int) string { return texture(rows[i].Tone, i, theme) })
}

// ThinBar is a [SplitBar] that leaves a gap above and below, for a row of a table.
func ThinBar(rows []view.Row, width int, theme *canvas.Theme) canvas.Text {
	if !theme.CanPaint() {
		return SplitBar(rows, width, theme)
	}
	return splitBar(rows, width, func(int) string { return "■" })
}

func splitBar(rows []view.Row, width int, glyph func(row int) string) canvas.Text {
	columns, total, widest := make([]int, len(rows)), 0, 0
	for i, row := range rows {
		if !row.Chance.IsZero() {
			columns[i] = max(row.Chance.Round(width), 1)
		}
		if total += columns[i]; columns[i] > columns[widest] {
			widest = i
		}
	}
	var bar canvas.Text
	for i, row := range rows {
		if i == widest {
			columns[i] += width - total
		}
		bar = bar.Then(canvas.Repeat(canvas.InkOf(row.Tone)&^canvas.Bold, glyph(i), columns[i]))
	}
	return bar
}

func texture(tone view.Tone, index int, theme *canvas.Theme) string {
	switch {
	case tone == view.Bad || tone == view.Danger:
		return "░"
	case tone == view.Partial, tone == view.Stress && index%2 == 0:
		return "▒"
	case tone == view.Stress, tone == view.Good && index%2 == 0:
		return "▓"
	case tone == view.Success && (theme.Colours == canvas.NoColours || theme.ASCII):
		return "▓"
	default:
		return "█"
	}
}

// OutcomeRows returns the four outcomes under their shortest names, best first.
func OutcomeRows(o tracker.Odds, raised bool) []view.Row {
	labels := []string{"Crit", "6", "4/5", "1-3"}
	if raised {
		labels = []string{"Crit", "Full", "Part", "Bad"} // the faces no longer give these outcomes
	}
	rows := make([]view.Row, len(labels))
	for i, outcome := range roller.Outcomes() {
		rows[i] = view.Row{Label: labels[i], Chance: o.Of(outcome), Tone: view.OutcomeTone(outcome)}
	}
	return rows
}

// Legend names the parts of a split bar, each with its chance.
func Legend(rows []view.Row, width int) []canvas.Text {
	items := make([]canvas.Text, len(rows))
	for i, row := range rows {
		ink := canvas.InkOf(row.Tone)
		items[i] = canvas.Say(ink, row.Label+": ").Add(ink|canvas.Bold, view.Percent(row.Chance))
	}
	if wide := canvas.Flow(width, "   ", items...); len(wide) == 1 {
		return wide
	}
	return canvas.Flow(width, "  ", items...)
}

// Chart draws a line for each chance, to one scale on which the full bar is certainty.
func Chart(rows []view.Row, width int) []canvas.Text {
	const longestBar = 40
	lines, labels := make([]canvas.Text, len(rows)), 0
	for i, row := range rows {
		lines[i] = canvas.Join(" ", canvas.Say(canvas.InkOf(row.Tone), row.Label), canvas.From(row.Aside))
		labels = max(labels, min(lines[i].Width(), width-PercentWidth))
	}
	room := min(width-labels-PercentWidth-1, longestBar)
	for i, row := range rows {
		lines[i] = lines[i].Fit(labels).Then(Percent(canvas.Bold, row.Chance))
		if room > 3 {
			lines[i] = canvas.Join(" ", lines[i], Bar(row.Chance, room, canvas.InkOf(row.Tone)))
		}
	}
	return lines
}

// Percent prints a chance in a column of [PercentWidth].
func Percent(ink canvas.Ink, chance odds.Fraction) canvas.Text {
	return canvas.Say(ink, view.Percent(chance)).PadLeft(PercentWidth)
}

// Bar draws one chance. Whatever can happen shows.
func Bar(chance odds.Fraction, width int, ink canvas.Ink) canvas.Text {
	if chance.IsZero() || width <= 0 {
		return nil
	}
	return canvas.Repeat(ink&^canvas.Bold, "■", max(chance.Round(width), 1))
}
