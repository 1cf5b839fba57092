package term

import (
	"slices"

	"github.com/fitd-cli/fitd/ui/internal/cols"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// Forecast draws the odds of a roll and what it may cost.
func (t Theme) Forecast(f view.Forecast, width int) Panel {
	p := t.forecastTitle(f, width)
	for _, warning := range f.Warnings {
		who := cols.Clip(warning.Who, width-len(" !   ")-cols.Width(warning.Fate))
		p.Alarm = true
		p.add(vital, t.Alarm.Paint(cols.Pad(" ! "+who+" "+warning.Fate, width)))
	}
	t.addCharts(&p, f, width)
	t.addFacts(&p, f.Facts, width)
	t.addBoxes(&p, f.Boxes, width)
	if f.Options != nil {
		p.add(spacing, "")
		p.addBlock(t.options(f, width))
	}
	t.addSeries(&p, f.Several, width)
	return p
}

// ForecastLead begins a forecast's title where there is room.
const ForecastLead = "Before you roll: "

// forecastTitle starts a panel, with the sources in its title if they fit there.
func (t Theme) forecastTitle(f view.Forecast, width int) Panel {
	pool := f.Dice
	if f.From != "" {
		pool += " (" + f.From + ")"
	}
	for _, title := range []string{ForecastLead + pool, pool} {
		if cols.Width(title) <= width-2 {
			return Panel{Title: title}
		}
	}
	p := Panel{Title: ForecastLead + f.Dice}
	p.add(useful, cols.Wrap(t.Faint.Paint(f.From), width)...)
	return p
}

// addCharts draws the outcomes and the costs. Each is worth less when something else gives its gist.
func (t Theme) addCharts(p *Panel, f view.Forecast, width int) {
	labels := 0
	if slices.ContainsFunc(f.Outcomes, func(row view.Row) bool { return row.Aside != nil }) {
		labels = len("Critical")
	}
	switch {
	case f.Parts != nil:
		p.add(vital, t.parts(f.Parts)...)
		p.add(spacing, "")
	case f.Outcomes == nil:
		p.addBlock(t.chart(detail, f.Costs, 0, width))
		p.add(spacing, "")
	case f.Costs != nil:
		p.addBlock(t.chart(useful, f.Outcomes, labels, width))
		p.add(vital, t.Paint(f.Headline))
		p.add(spacing, "")
		p.addBlock(t.chart(extra, f.Costs, 0, width))
	case f.Headline != nil:
		p.addBlock(t.chart(useful, f.Outcomes, labels, width))
		p.add(spacing, "")
		p.add(detail, t.Paint(f.Headline))
	default:
		p.addBlock(t.chart(detail, f.Outcomes, labels, width))
	}
}

// parts draws a row for each part of a roll, and a column for each grade.
func (t Theme) parts(parts []view.PartRow) []string {
	const column = 10
	header := cols.Spaces(cols.Width(parts[0].Label))
	for _, grade := range parts[0].Grades {
		header += cols.PadLeft(grade.Label, column)
	}
	lines := []string{t.Faint.Paint(header)}
	for _, part := range parts {
		line := part.Label
		for _, grade := range part.Grades {
			line += cols.PadLeft(view.Percent(grade.Chance), column)
		}
		lines = append(lines, line)
	}
	return lines
}

func (t Theme) addFacts(p *Panel, facts []view.Fact, width int) {
	worths := [...]worth{view.Minor: extra, view.Useful: useful, view.Major: major, view.Vital: vital}
	for _, fact := range facts {
		if fact.Figure == nil {
			p.add(worths[fact.Weight], cols.Hang(t.Paint(fact.Label), 2, width)...)
		} else {
			p.add(worths[fact.Weight], cols.Spread(t.Paint(fact.Label), t.Paint(fact.Figure), width))
		}
	}
}

// addBoxes lists what could still be ticked. What has been is among the sources.
func (t Theme) addBoxes(p *Panel, boxes []view.Box, width int) {
	for _, box := range boxes {
		if !box.Ticked && box.Unaffordable == nil {
			text := view.Join("; ", view.Join(", ", box.Gives, box.When), box.Price)
			p.add(extra, cols.Hang("□ "+box.Label+": "+t.Faint.Paint(text), 2, width)...)
		}
	}
}

// The columns for the label of an option.
const (
	shortOptionLabel = len("> Free +2d")
	longOptionLabel  = len("> Bargain+assist ")
)

// options is the comparison of ways to push. It shrinks to the essential ones, and then to the chosen one.
func (t Theme) options(f view.Forecast, width int) block {
	labels := shortOptionLabel
	if width >= 48 {
		labels = longOptionLabel
	}
	resisting := f.Words.Sayf("trauma, resist %v", f.ResistWith.Pool)
	if f.ResistWith.Pool >= 10 {
		resisting = f.Words.Sayf("trauma resist %v", f.ResistWith.Pool) // the comma makes room for the second digit
	}
	if f.NoResistRoll {
		resisting = f.Words.Say("trauma")
	}
	header := t.Faint.Paint(cols.Spread(cols.Spaces(labels)+"    4+     6+", resisting, width))
	every, few, one := []string{header}, []string{header}, []string{header}
	for _, option := range f.Options {
		row := t.option(option, labels, width)
		every = append(every, row)
		if option.Essential {
			few = append(few, row)
		}
		if option.Chosen {
			one = append(one, row)
		}
	}
	return block{{extra, every}, {major, few}, {vital, one}}
}

func (t Theme) option(o view.Option, labels, width int) string {
	label := o.Label
	if labels < longOptionLabel {
		label = o.ShortLabel
	}
	chances := cols.PadLeft(view.Percent(o.Odds.FourPlus()), percentWidth-1) + percentCell(o.Odds.SixPlus())
	if !o.Chosen {
		return cols.Spread(cols.Pad("  "+label, labels)+chances, view.Percent(o.Odds.TraumaIfResisted), width)
	}
	left := cols.Pad(t.Accent.Paint("› "+label), labels) + t.Strong.Paint(chances)
	return cols.Spread(left, t.Paint(view.Peril(o.Odds.TraumaIfResisted)), width)
}

// addSeries draws a row for each roll, with every figure under the end of its heading.
func (t Theme) addSeries(p *Panel, s view.Series, width int) {
	if s.Rows == nil {
		return
	}
	const gap = "   "
	lines := []string{t.Faint.Paint(view.Join(gap, s.Columns...))}
	for _, row := range s.Rows {
		cells := t.paintEach(row)
		for i := range cells {
			cells[i] = cols.PadLeft(cells[i], cols.Width(s.Columns[i]))
		}
		lines = append(lines, view.Join(gap, cells...))
	}
	p.add(spacing, "")
	p.add(vital, lines...)
	p.add(useful, cols.Wrap(t.Faint.Paint(s.Assumes), width)...)
}
