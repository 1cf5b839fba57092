package term

import (
	"slices"
	"strings"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/cols"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// Result tells the entry that has just happened: large dice if they fit, the
// result, what it means, and the odds that it had. A negative height is no limit.
func (t Theme) Result(e tracker.Entry, width, height int) []string {
	if e.Undone {
		return t.Brief(e, width)
	}
	s := view.Tell(e.Event)
	if !s.Rolled() {
		return t.deed(view.Join(" ", s.Who, t.Paint(s.Deed)), s, width)
	}
	const leastBesideDice = 44
	dice := t.largeDice(s)
	margin := cols.Width(dice[0]) + 2
	if width-margin >= leastBesideDice {
		words := t.rollPanel(s, "", width-margin).Lines(-1)
		if height < 0 || max(len(words), len(dice)) <= height {
			return cols.Place(dice[:], 0, margin, words)
		}
	}
	return t.rollPanel(s, t.smallDice(s), width).Lines(height)
}

// rollPanel tells a roll in full, after the dice if there are any to draw.
func (t Theme) rollPanel(s view.Story, dice string, width int) Panel {
	verdict := t.Strong.Paint(t.inkOf(s.Tone).Paint(strings.ToUpper(s.Verdict)))
	deed := view.Join(" ", t.Strong.Paint(cols.Clip(s.Who, 20)), t.Paint(s.Deed))
	headline := cols.Flow(width, "  ", dice, verdict, deed)
	after := append(t.paintEach(s.After), t.Paint(s.Note))
	if s.Stress != nil {
		stress := s.Words.Say("stress ") + t.Paint(s.Stress)
		if both := cols.Flow(width, "  ", dice, verdict, deed, stress); len(both) == len(headline) {
			headline = both
		} else {
			after = slices.Insert(after, 0, stress)
		}
	}
	var p Panel
	p.add(vital, headline...)
	p.add(major, cols.Wrap(s.Meaning, width)...)
	p.add(useful, cols.Flow(width, "  ", after...)...)
	p.addBlock(block{
		{detail, cols.Wrap(t.Faint.Paint("Before: "+s.Before().String()), width)},
		{useful, cols.Wrap(t.Faint.Paint("Before: "+s.BeforeShort), width)},
	})
	return p
}

const nameColumn = 10

// Brief tells an entry in one aligned line, and more only if it needs them.
func (t Theme) Brief(e tracker.Entry, width int) []string {
	if e.Undone {
		return t.briefUndone(e.Event, width)
	}
	s := view.Tell(e.Event)
	if s.Rolled() {
		return t.briefRoll(s, width)
	}
	name := ""
	if s.Who != "" {
		name = cols.Pad(cols.Clip(s.Who, nameColumn-1), nameColumn)
	}
	return t.deed(name+t.Paint(s.Deed), s, width)
}

// deed tells an event that had no dice. What followed it moves below if one line is too short.
func (t Theme) deed(opening string, s view.Story, width int) []string {
	rest := append(t.paintEach(s.After), t.Paint(s.Note))
	lines := cols.Flow(width, "  ", slices.Concat([]string{opening}, rest)...)
	if len(lines) == 1 || len(s.After) == 0 {
		return lines
	}
	return append(cols.Wrap(opening, width), cols.Indent(2, cols.Flow(width-2, "  ", rest...))...)
}

func (t Theme) briefUndone(e tracker.Event, width int) []string {
	lead := "undone "
	lines := Theme{}.Brief(tracker.Entry{Event: e}, width-len(lead))
	for i, line := range lines {
		lines[i] = t.Faint.Paint(lead + line)
		lead = cols.Spaces(len(lead))
	}
	return lines
}

func (t Theme) briefRoll(s view.Story, width int) []string {
	verdict := t.inkOf(s.Tone).Paint(s.Verdict)
	cells := []string{cols.Clip(s.Who, nameColumn-1), s.Subject, t.smallDice(s), verdict, t.Paint(s.Stress)}
	before := t.Faint.Paint(s.BeforeShort)
	rest := append(t.paintEach(s.After), t.Paint(s.Note))

	// A cell that runs long borrows from the padding of those after it.
	line, stop := "", 0
	for i, column := range []int{nameColumn, 12, 12, 10, 0} {
		if cells[i] != "" {
			line += cells[i] + " "
		}
		stop += column
		line = cols.Pad(line, stop)
	}
	line = strings.TrimRight(line, " ")

	var lines []string
	switch room := width - cols.Width(line); {
	case room < 0:
		lines = cols.Flow(width, "  ", append(cells, before)...)
	case room <= cols.Width(before):
		lines, rest = []string{line}, append(rest, before)
	default:
		lines = []string{cols.Spread(line, before, width)}
	}
	return append(lines, cols.Indent(2, cols.Flow(width-2, "  ", rest...))...)
}

// Detail tells everything that the log holds about an entry.
func (t Theme) Detail(e tracker.Entry, width int) []string {
	details := view.Details(e)
	for i := range details {
		details[i] = t.Faint.Paint(details[i])
	}
	return slices.Concat(t.Result(e, width, -1), cols.Flow(width, "  ", details...))
}
