package report

import (
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/cols"
)

// action adds an action's odds, and the answer to "should I push?".
func (t Theme) action(p *Panel, f Forecast, width int) {
	p.blocks = append(p.blocks, chart(detail, width, t.outcomes(f.Odds, nil)))
	own := f.UpFront[0]
	stress := fmt.Sprint("Stress ", own.Before)
	if own.Cost > 0 {
		stress = "Stress " + t.change(own)
	}
	now := useful
	if p.Alarm {
		now = extra
	}
	p.add(now, cols.Spread(stress, "Trauma now "+t.peril(f.Odds.Trauma), width))
	if f.PushEffect || slices.Contains(f.Harm, tracker.Lesser) {
		p.add(useful, "Effect becomes "+t.Strong.Paint(string(f.Effect)))
	}
	p.add(spacing, "")

	chosen := slices.IndexFunc(f.options, func(o tracker.Option) bool {
		return o.Push == f.Push && o.Bargain == f.Bargain && o.Assist == f.Assist
	})
	labels := 10
	if width >= 48 {
		labels = 17
	}
	resisting := fmt.Sprint("trauma", when(f.ResistWith.Pool < 10, ","), " resist ", f.ResistWith.Pool)
	header := t.Faint.Paint(cols.Spread(cols.Spaces(labels)+"    4+     6+", resisting, width))
	every, few, one := []string{header}, []string{header}, []string{header}
	for i, option := range f.options {
		row := t.option(option, i == chosen, labels, width)
		every = append(every, row)
		// A bargain and an assist are the same free die, so one row does for both.
		free := option.Name == "bargain" && (f.Bargain || f.Push || !f.Assist)
		if i == chosen || free || option.Name == "plain" || option.Name == "push" {
			few = append(few, row)
		}
		if i == chosen {
			one = append(one, row)
		}
	}
	p.blocks = append(p.blocks, block{{extra, every}, {main, few}, {vital, one}})
}

func (t Theme) option(o tracker.Option, chosen bool, labels, width int) string {
	label := Title(o.Name)
	if short, abridged := map[string]string{"bargain": "Free +1d", "push+assist": "Push +1d", "bargain+assist": "Free +2d"}[o.Name]; abridged && labels < 17 {
		label = short
	}
	chances := cols.PadLeft(percent(o.Odds.FourPlus()), 6) + cols.PadLeft(percent(o.Odds.SixPlus()), 7)
	if chosen {
		return cols.Spread(cols.Pad(t.Accent.Paint("› "+label), labels)+t.Strong.Paint(chances), t.peril(o.Odds.TraumaIfResisted), width)
	}
	return cols.Spread(cols.Pad("  "+label, labels)+chances, percent(o.Odds.TraumaIfResisted), width)
}
