package ui

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/cols"
	"github.com/fitd-cli/fitd/ui/report"
)

// field is one line of a form, made afresh from the model whenever it is needed.
type field struct {
	key, label, value, note string
	// box makes the field a tick box, ticked if on.
	box, on bool

	change func(by int) error // left and right
	press  func() error       // space, or the field's key
	set    func(n int) error  // a digit
	add    func(by int) error // + and -
	remove func() error       // x
}

// button reports whether the field is only something to do, with no value to change.
func (f field) button() bool { return f.press != nil && f.change == nil }

// use does what the field's key does.
func (f field) use() error {
	switch {
	case f.press != nil:
		return f.press()
	case f.change != nil:
		return f.change(1)
	default:
		return fmt.Errorf("%s has nothing to switch", f.label)
	}
}

// does adapts a change that cannot fail.
func does(change func(int)) func(int) error {
	return func(n int) error {
		change(n)
		return nil
	}
}

func cycle[T comparable](choices []T, now T, by int) T {
	return choices[(max(slices.Index(choices, now), 0)+by+len(choices))%len(choices)]
}

// choice is a field that goes round a list of words.
func choice[T ~string](key, label string, value *T, choices []T) field {
	return field{key: key, label: label, value: report.Title(*value), change: does(func(by int) { *value = cycle(choices, *value, by) })}
}

// counter is a field for a number between two limits.
func counter[N ~int](key, label string, value *N, least, most N) field {
	return field{key: key, label: label, value: fmt.Sprint(*value), change: func(by int) error {
		if next := *value + N(by); next < least || next > most {
			return fmt.Errorf("%s goes from %d to %d", label, least, most)
		}
		*value += N(by)
		return nil
	}}
}

// toggle is a tick box that left, right and space all flip.
func toggle(key, label, note string, on *bool) field {
	return field{key: key, label: label, note: note, box: true, on: *on, change: does(func(int) { *on = !*on })}
}

// noneAtZero shows a counter's zero as a word.
func noneAtZero(f field) field {
	if f.value == "0" {
		f.value = "None"
	}
	return f
}

func otherDice(bonus *int) field {
	f := counter("+", "Other dice", bonus, -30, 30)
	if *bonus > 0 {
		f.value = "+" + f.value
	}
	return f
}

func stakesFields(s *tracker.Stakes) []field {
	return []field{choice("o", "Position", &s.Position, tracker.Positions()), choice("f", "Effect", &s.Effect, tracker.Effects())}
}

// clockField chooses a clock, and is left out while there is none to choose.
func (m *model) clockField(key, label string, clock *tracker.Name) []field {
	open := m.openClocks()
	if len(open) == 1 {
		return nil
	}
	f := choice(key, label, clock, open)
	f.value = string(cmp.Or(*clock, "None"))
	return []field{f}
}

// drawField draws a field. The cursor shows as chevrons, so it needs no colour.
func (m *model) drawField(f field, focused bool, labels, width int) string {
	t := m.theme
	open, shut, label := " ", " ", f.label
	if f.box {
		open, shut = t.Faint.Paint("["), t.Faint.Paint("]")
	}
	if focused {
		open, shut, label = t.Accent.Paint("‹"), t.Accent.Paint("›"), t.Accent.Paint(label)
	}
	line := t.Faint.Paint(cmp.Or(f.key, " ")) + " "
	switch {
	case f.box && f.on:
		line += open + t.Strong.Paint("x") + shut + " " + t.Strong.Paint(label)
	case f.box:
		line += open + " " + shut + " " + label
	case f.value == "" && focused:
		line += label + " " + open
	case f.value == "":
		line += label
	default:
		line += cols.Fit(label, labels) + open + " " + cols.Clip(f.value, width-labels-6) + " " + shut
	}
	note := cols.Clip(f.note, max(width-cols.Width(line)-1, width/3))
	if !f.on {
		note = t.Faint.Paint(note)
	}
	return cols.Spread(line, note, width)
}

// drawFields draws fields one below the other, their values in a column.
func (m *model) drawFields(fields []field, cursor, width int) []string {
	labels := 0
	for _, f := range fields {
		if f.value != "" {
			labels = max(labels, min(cols.Width(f.label)+1, width/2+2))
		}
	}
	lines := make([]string, len(fields))
	for i, f := range fields {
		lines[i] = m.drawField(f, i == cursor, labels, width)
	}
	return lines
}
