package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/cols"
)

// Forecast is everything to be said before a roll.
type Forecast struct {
	tracker.Preview
	// options are the ways to push an action.
	options []tracker.Option
	// skip is the price of skipping vice instead.
	skip tracker.Mark
	// next is the chance of trauma over the next few resistance rolls.
	next []odds.Fraction
	// run answers a question over several rolls, if one was asked.
	run tracker.Run
}

// Foresee works out a move's forecast, over several rolls if rolls is not 0.
func Foresee(c tracker.Campaign, move tracker.Move, rolls int) (f Forecast, err error) {
	if f.Preview, err = c.Preview(move); err != nil {
		return f, err
	}
	if rolls != 0 {
		if f.run, err = c.Repeat(move, rolls); err != nil {
			return f, err
		}
	}
	switch move := move.(type) {
	case tracker.Action:
		f.options = c.Options(move)
	case tracker.Resist:
		run, err := c.Repeat(move, 4)
		f.next = run.Trauma
		return f, err
	case tracker.Vice:
		skipped, err := c.SkipVice(move.Who) // on our own copy of the campaign
		if err != nil {
			return f, err
		}
		f.skip = skipped.Marks[0]
	}
	return f, nil
}

// Forecast draws the odds of a roll and what it may cost.
func (t Theme) Forecast(f Forecast, width int) Panel {
	var p Panel
	pool, from := f.Pool().String(), sources(f.Setup)
	if f.Kind == tracker.GroupRoll {
		pool, from = pools(f.Setup), string(f.Trait)
	}
	p.Title = "Before you roll: " + pool + when(from != "", " ("+from+")")
	if cols.Width(p.Title) > width-2 {
		p.Title = pool + when(from != "", " ("+from+")")
	}
	if cols.Width(p.Title) > width-2 {
		p.Title = "Before you roll: " + pool
		p.add(useful, cols.Wrap(t.Faint.Paint(from), width)...)
	}
	for _, warning := range f.warnings(width - 2) {
		p.Alarm = true
		p.add(vital, t.Alarm.Paint(cols.Pad(" "+warning, width)))
	}
	switch f.Kind {
	case tracker.ActionRoll:
		t.action(&p, f, width)
	case tracker.ResistRoll:
		t.resist(&p, f, width)
	case tracker.ViceRoll:
		t.vice(&p, f, width)
	case tracker.GroupRoll:
		t.group(&p, f, width)
	default:
		p.blocks = append(p.blocks, chart(useful, width, t.outcomes(f.Odds, fortuneLabels[f.Reading])))
		p.add(spacing, "")
		p.add(detail, t.headline(f.Odds))
	}
	t.run(&p, f, width)
	return p
}

// sources lists where the dice come from; nothing for a bare pool.
func sources(s tracker.Setup) string {
	if len(s.Sources) == 1 && s.Trait == "" {
		return ""
	}
	var parts []string
	for _, source := range s.Sources {
		parts = append(parts, fmt.Sprint(source.From, " ", source.Dice))
	}
	return strings.Join(parts, ", ")
}

func pools(s tracker.Setup) string {
	var parts []string
	for _, throw := range s.Throws {
		parts = append(parts, throw.Pool.String())
	}
	return strings.Join(parts, " ")
}

// warnings has a line for each character who is sure to take trauma.
func (f Forecast) warnings(width int) []string {
	marks := f.UpFront
	if len(marks) == 0 {
		marks = []tracker.Mark{{Who: f.Sheet.Name, Trauma: f.Odds.Trauma.IsOne(), Retires: f.Sheet.OneTraumaLeft()}}
	}
	var lines []string
	for _, mark := range marks {
		if mark.Trauma {
			fate := " takes TRAUMA" + when(mark.Retires, " and retires") + when(!mark.Retires, " if you roll")
			lines = append(lines, "! "+cols.Clip(string(mark.Who), width-2-len(fate))+fate)
		}
	}
	return lines
}

// outcomes has a bar for each outcome, under its own name unless labels gives another.
func (t Theme) outcomes(o tracker.Odds, labels []string) []bar {
	var rows []bar
	for i, outcome := range roller.Outcomes() {
		row := bar{cols.Pad(Title(outcome), 8), t.Faint.Paint([]string{"", "6", "4/5", "1-3"}[i]), o.Of(outcome), []Ink{t.Good, t.Good, t.Accent, t.Faint}[i]}
		if labels != nil {
			row.label, row.aside = labels[i], ""
		}
		rows = append(rows, row)
	}
	return rows
}

func (t Theme) headline(o tracker.Odds) string {
	return "4+ " + t.Strong.Paint(percent(o.FourPlus())) + "   6+ " + t.Strong.Paint(percent(o.SixPlus()))
}

// peril prints a chance of something bad, loudly unless there is none.
func (t Theme) peril(chance odds.Fraction) string {
	if chance.IsZero() {
		return percent(chance)
	}
	return t.Danger.Paint(percent(chance))
}

// costs has a bar for each cost, and names the peril of those that have one.
func (t Theme) costs(f Forecast, peril string) []bar {
	costs := slices.Sorted(maps.Keys(f.Odds.Cost))
	if f.Kind == tracker.ViceRoll {
		slices.Reverse(costs)
	}
	var rows []bar
	for _, cost := range costs {
		row := bar{price(cost), "", f.Odds.Cost[cost], t.Accent}
		if slices.Contains(f.Perils, cost) {
			row.aside, row.ink = " "+t.Danger.Paint(peril), t.Danger
		} else if cost <= 0 {
			row.ink = t.Good
		}
		rows = append(rows, row)
	}
	return rows
}

func price(cost tracker.Stress) string {
	if cost < 0 {
		return fmt.Sprint("Clear ", -cost)
	}
	return fmt.Sprint(cost, " stress")
}

func (t Theme) resist(p *Panel, f Forecast, width int) {
	p.blocks = append(p.blocks, chart(detail, width, t.costs(f, "trauma")))
	p.add(spacing, "")
	p.add(vital, cols.Spread(fmt.Sprintf("Stress %d, mean cost %s", f.Sheet.Stress, t.Strong.Paint(decimal(f.Odds.MeanCost))), "Trauma "+t.peril(f.Odds.Trauma), width))
	if f.run.Trauma == nil {
		next := join("  ", percent(f.next[1]), percent(f.next[2]), percent(f.next[3]))
		p.add(main, cols.Spread(t.Faint.Paint("In 2, 3, 4 resists"), next, width))
	}
}

func (t Theme) vice(p *Panel, f Forecast, width int) {
	p.blocks = append(p.blocks, chart(detail, width, t.costs(f, "too much")))
	p.add(spacing, "")
	p.add(vital, cols.Spread(fmt.Sprintf("Indulge at stress %d", f.Sheet.Stress), "Overindulge "+t.peril(f.Odds.Overindulge), width))
	p.add(vital, cols.Spread("Or skip it", t.skipPrice(f), width))
}

func (t Theme) skipPrice(f Forecast) string {
	return price(f.skip.Cost) + when(f.skip.Cost > 0, ", "+t.change(f.skip))
}

// Skip tells what skipping the forecast vice would cost.
func (t Theme) Skip(f Forecast) string {
	return fmt.Sprintf("Skipping vice would cost %s %s", f.Sheet.Name, t.skipPrice(f))
}

func (t Theme) group(p *Panel, f Forecast, width int) {
	p.blocks = append(p.blocks, chart(useful, width, t.outcomes(f.Odds, nil)))
	p.add(vital, t.headline(f.Odds))
	p.add(spacing, "")
	p.blocks = append(p.blocks, chart(extra, width, t.costs(f, "trauma")))
	p.add(vital, cols.Spread("Leader's mean cost "+t.Strong.Paint(decimal(f.Odds.MeanCost)), "Trauma "+t.peril(f.Odds.Trauma), width))
}

func (t Theme) run(p *Panel, f Forecast, width int) {
	if f.run.Trauma == nil {
		return
	}
	passes := f.Kind != tracker.ResistRoll && f.Kind != tracker.ViceRoll
	header := "Within" + when(passes, "   a 4+ by then") + "   trauma by then"
	p.add(spacing, "")
	p.blocks = append(p.blocks, series(t.Faint.Paint(header), len(f.run.Trauma), func(i int) string {
		return cols.PadLeft(fmt.Sprint(i+1), 6) + when(passes, cols.PadLeft(percent(f.run.Success[i]), 15)) + cols.PadLeft(t.peril(f.run.Trauma[i]), 17)
	}, -1))
	if f.Kind == tracker.ActionRoll {
		p.add(useful, cols.Wrap(t.Faint.Paint("Every roll is made and paid for, and each consequence resisted."), width)...)
	}
}
