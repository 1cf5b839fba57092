package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/cols"
)

// Result tells the entry that has just happened: large dice if they fit, the
// result, what it means, and the odds that it had. A negative height is no limit.
func (t Theme) Result(e tracker.Entry, width, height int) []string {
	if e.Undone {
		return t.Brief(e, width)
	}
	if !rolled(e.Event) {
		return cols.Flow(width, "  ", t.Sentence(e.Event), t.note(e.Note))
	}
	s := t.story(e.Event)
	tell := func(dice string, width int) Panel {
		var p Panel
		what := join(" ", t.Strong.Paint(cols.Clip(s.who, 20)), s.doing)
		banner := t.Strong.Paint(s.ink.Paint(strings.ToUpper(s.verdict)))
		headline, stress := cols.Flow(width, "  ", dice, banner, what), when(s.stress != "", "stress "+s.stress)
		if both := cols.Flow(width, "  ", dice, banner, what, stress); len(both) == len(headline) {
			headline, stress = both, ""
		}
		p.add(vital, headline...)
		p.add(main, cols.Wrap(s.meaning, width)...)
		p.add(useful, cols.Flow(width, "  ", slices.Concat([]string{stress}, s.after, []string{t.note(e.Note)})...)...)
		p.blocks = append(p.blocks, block{{detail, cols.Wrap(t.Faint.Paint("Before: "+s.before), width)}, {useful, cols.Wrap(t.Faint.Paint("Before: "+s.briefly), width)}})
		return p
	}
	boxes := t.boxes(s)
	margin := cols.Width(boxes[0]) + 2
	if width-margin >= 44 {
		if lines := tell("", width-margin).Lines(-1); height < 0 || max(len(lines), len(boxes)) <= height {
			for i := range lines {
				if i < len(boxes) {
					lines[i] = boxes[i] + "  " + lines[i]
				} else {
					lines[i] = cols.Spaces(margin) + lines[i]
				}
			}
			return lines
		}
	}
	return tell(s.dice(), width).Lines(height)
}

func (t Theme) note(note tracker.Note) string {
	return when(note != "", t.Accent.Paint(`"`+string(note)+`"`))
}

const nameColumn = 10

// Brief tells an entry in one aligned line, and more only if it needs them.
func (t Theme) Brief(e tracker.Entry, width int) []string {
	if e.Undone {
		plain := Theme{}.Brief(tracker.Entry{Event: e.Event}, width-len("undone "))
		for i, line := range plain {
			plain[i] = t.Faint.Paint(cmp.Or(when(i == 0, "undone "), cols.Spaces(7)) + line)
		}
		return plain
	}
	if !rolled(e.Event) {
		text := t.Sentence(e.Event)
		if deed, named := strings.CutPrefix(text, string(e.Who)+" "); named {
			text = cols.Pad(cols.Clip(string(e.Who), nameColumn-1), nameColumn) + deed
		}
		return cols.Flow(width, "  ", text, t.note(e.Note))
	}
	s := t.story(e.Event)
	cells := []string{cols.Clip(s.who, nameColumn-1), s.what, s.dice(), s.ink.Paint(s.verdict), s.stress}
	before, rest := t.Faint.Paint(s.briefly), slices.Concat(s.after, []string{t.note(e.Note)})

	// A cell that runs long borrows from the padding of those after it.
	line, stop := "", 0
	for i, column := range []int{nameColumn, 12, 12, 10, 0} {
		stop += column
		line = cols.Pad(line+when(cells[i] != "", cells[i]+" "), stop)
	}
	line = strings.TrimRight(line, " ")
	lines := []string{cols.Spread(line, before, width)}
	switch room := width - cols.Width(line); {
	case room < 0:
		lines = cols.Flow(width, "  ", append(cells, before)...)
	case room <= cols.Width(before):
		lines, rest = []string{line}, append(rest, before)
	}
	return append(lines, cols.Indent(2, cols.Flow(width-2, "  ", rest...))...)
}

// Detail tells everything that the log holds about an entry.
func (t Theme) Detail(e tracker.Entry, width int) []string {
	stamp := fmt.Sprintf("#%d  %s", e.ID, e.Time.Local().Format("2 Jan 2006 15:04"))
	facts := []string{stamp}
	if e.Roll != nil {
		r := e.Roll
		var members []string
		for _, throw := range r.Throws {
			members = append(members, fmt.Sprint(cmp.Or(throw.Who, "guest"), " ", throw.Pool))
		}
		facts = append(facts, sources(r.Setup), when(len(members) > 1, join(", ", members...)), when(r.Effect != "", string(r.Effect)+" effect"))
		for _, level := range r.Harm {
			facts = append(facts, fmt.Sprint("level ", level, " harm"))
		}
	}
	if rolled(e.Event) {
		facts = append(facts, provenance(e.Event))
	}
	for i, fact := range facts {
		facts[i] = t.Faint.Paint(fact)
	}
	return slices.Concat(t.Result(e, width, -1), cols.Flow(width, "  ", facts...))
}

// provenance says where a roll's dice came from.
func provenance(e tracker.Event) string {
	if e.Dice.Seed == "" {
		return "real dice"
	}
	return fmt.Sprintf("seed %s, roll %d", e.Dice.Seed, e.Dice.Number)
}
