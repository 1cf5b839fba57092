package widget

import (
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
)

// Place is where a field goes in its form.
type Place int

// A field fills a column, follows its neighbours on a line or starts such a
// line, has a line of its own, or sits in one of its panel's rules.
const (
	InColumn Place = iota
	InLine
	StartsLine
	OnOwnLine
	InTitle
	InDivider
)

// Field is one thing on a form. A handler that is nil does not apply.
type Field struct {
	Key string
	// Name identifies the field within its form. The finder calls it that, unless it has a Label.
	Name, Label string
	Text        canvas.Text
	// Box makes the field a tick box, ticked if On.
	Box, On bool
	Place   Place
	// Group is the heading that it stands under, on a form that has them.
	Group string
	// Pinned keeps it in view when the form must scroll.
	Pinned bool

	Change func(by int) error // left and right
	Press  func() error       // space, a click, or the field's key
	Digit  func(n int) error
	Add    func(by int) error // + and -
	Remove func() error       // x
	// Focus runs when the cursor arrives.
	Focus func()
}

// Use does what the field's key does.
func (f Field) Use() error {
	switch {
	case f.Press != nil:
		return f.Press()
	case f.Change != nil:
		return f.Change(1)
	default:
		return fmt.Errorf("%s has nothing to switch", f.Name)
	}
}

// IsButton reports whether the field is only something to do, with no value to change.
func (f Field) IsButton() bool { return f.Press != nil && f.Change == nil }

// At returns the field in another place.
func (f Field) At(place Place) Field {
	f.Place = place
	return f
}

// Draw returns the field's key, its box and its text.
func (f Field) Draw() canvas.Text {
	key := canvas.Say(canvas.Accent, f.Key)
	if f.Key == "" && f.Place == InColumn && f.Group == "" {
		key = canvas.Say(canvas.Plain, " ")
	}
	switch {
	case f.Box && f.On:
		return canvas.Join(" ", key, canvas.Say(canvas.Bold, "[x]"), f.Text.Or(canvas.Bold))
	case f.Box:
		return canvas.Join(" ", key, canvas.Say(canvas.Faint, "[ ]"), f.Text)
	default:
		return canvas.Join(" ", key, f.Text)
	}
}

// Button is a field that does something.
func Button(key, name string, press func() error) Field {
	return Field{Key: key, Name: name, Text: canvas.Say(canvas.Plain, name), Press: press}
}

// Tick is a box that its key, left, right and space all flip.
func Tick(key, name string, on bool, flip func() error) Field {
	return Field{
		Key: key, Name: name, Text: canvas.Say(canvas.Plain, name), Box: true, On: on,
		Change: func(int) error { return flip() },
	}
}

// Toggle is a [Tick] that only flips a value.
func Toggle(key, name string, on *bool) Field {
	return Tick(key, name, *on, func() error {
		*on = !*on
		return nil
	})
}

// Cycle returns the choice so many places on from the current one, going round.
func Cycle[T comparable](choices []T, current T, by int) T {
	at := max(slices.Index(choices, current), 0) + by
	return choices[(at%len(choices)+len(choices))%len(choices)]
}

// Choice is a field that goes round a list.
func Choice[T comparable](key, name string, text canvas.Text, value *T, choices []T) Field {
	return Field{Key: key, Name: name, Text: text, Change: func(by int) error {
		*value = Cycle(choices, *value, by)
		return nil
	}}
}

// Labelled writes a label and its value.
func Labelled(label string, value any) canvas.Text {
	return canvas.Say(canvas.Plain, label+" ").Add(canvas.Bold, fmt.Sprint(value))
}

// Number is a field for a number between two limits.
func Number[N ~int](key, name string, value *N, least, most N) Field {
	return Field{Key: key, Name: name, Text: Labelled(name, *value), Change: func(by int) error {
		next := *value + N(by)
		if next < least || next > most {
			return fmt.Errorf("%s goes from %d to %d", name, least, most)
		}
		*value = next
		return nil
	}}
}

// BoxKey returns the key of a form's nth box: the number row with shift, in order.
func BoxKey(n int) string {
	const keys = "!@#$%^&*()"
	if n >= len(keys) {
		return ""
	}
	return keys[n : n+1]
}
