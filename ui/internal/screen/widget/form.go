package widget

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
)

// Form is a list of fields with a cursor. Its owner sets the fields afresh on
// every refresh, and the cursor stays on the field of the same name.
type Form struct {
	fields []Field
	cursor int
	// pointing is set once the cursor has been used, and so is worth showing.
	pointing bool
	// typed is the number that the latest run of digits makes, and typedInto its field.
	typed     int
	typedInto string

	// Digit takes a digit that the field at the cursor has no use for.
	Digit func(n int) error
}

// Set replaces the fields.
func (f *Form) Set(fields []Field) {
	name := f.Focused().Name
	f.fields = fields
	if i := slices.IndexFunc(fields, func(field Field) bool { return field.Name == name }); i >= 0 {
		f.cursor = i
	}
	f.cursor = max(min(f.cursor, len(fields)-1), 0)
}

// Fields returns the fields.
func (f *Form) Fields() []Field { return f.fields }

// Focused returns the field at the cursor, or one that does nothing.
func (f *Form) Focused() Field {
	if f.cursor >= len(f.fields) {
		return Field{Name: "This page"}
	}
	return f.fields[f.cursor]
}

// Focus moves the cursor to a field, which may be one that the next refresh adds.
func (f *Form) Focus(name string) {
	i := slices.IndexFunc(f.fields, func(field Field) bool { return field.Name == name })
	if i < 0 {
		i, f.fields = len(f.fields), append(slices.Clip(f.fields), Field{Name: name})
	}
	f.focus(i)
}

func (f *Form) focus(i int) {
	f.cursor, f.pointing, f.typedInto = i, true, ""
	if focus := f.fields[i].Focus; focus != nil {
		focus()
	}
}

// Point shows the cursor from the start.
func (f *Form) Point() { f.pointing = true }

// Pointing reports whether the cursor is showing.
func (f *Form) Pointing() bool { return f.pointing }

// Rewind puts the cursor back at the start, out of sight.
func (f *Form) Rewind() { f.cursor, f.pointing = 0, false }

// Move moves the cursor, going round.
func (f *Form) Move(by int) error {
	if count := len(f.fields); count > 0 {
		f.focus(((f.cursor+by)%count + count) % count)
	}
	return nil
}

// Bindings returns the fields' own keys, and then those that every form has.
func (f *Form) Bindings() []pane.Binding {
	bindings := make([]pane.Binding, 0, len(f.fields)+20)
	for _, field := range f.fields {
		// + belongs to the field at the cursor first.
		if field.Key != "" && field.Key != "+" {
			bindings = append(bindings, pane.Bind(cmp.Or(field.Label, field.Name), field.Use, field.Key))
		}
	}
	bindings = append(bindings,
		pane.Bind("", func() error { return f.Move(+1) }, "down", "j"),
		pane.Bind("", func() error { return f.Move(-1) }, "up", "k"),
		pane.Bind("", func() error { return f.change(+1) }, "right", "l"),
		pane.Bind("", func() error { return f.change(-1) }, "left", "h"),
		pane.Bind("", func() error { return f.add(+1) }, "+", "="),
		pane.Bind("", func() error { return f.add(-1) }, "-", "_"),
		pane.Bind("", f.Focused().Use, "space"),
		pane.Bind("", f.remove, "x"),
	)
	for n := range 10 {
		bindings = append(bindings, pane.Bind("", func() error { return f.digit(n) }, strconv.Itoa(n)))
	}
	return bindings
}

func (f *Form) change(by int) error {
	if change := f.Focused().Change; change != nil {
		f.pointing = true
		return change(by)
	}
	return f.Move(by)
}

func (f *Form) add(by int) error {
	if add := f.Focused().Add; add != nil {
		return add(by)
	}
	for _, field := range f.fields {
		if field.Key == "+" {
			return field.Change(by)
		}
	}
	if f.Focused().Change == nil || f.Focused().Box {
		return errors.New("there is no number to change here")
	}
	return f.change(by)
}

func (f *Form) digit(n int) error {
	switch {
	case f.Focused().Digit != nil:
		return f.Focused().Digit(n)
	case f.Digit != nil:
		return f.Digit(n)
	default:
		return errors.New("there is no number to set here: the arrows change a value")
	}
}

// TypedNumber is a [Number] that digits can be typed into. Each follows the one
// typed before it while that stays within the limit, so 1 and 5 make 15.
func (f *Form) TypedNumber(key, name string, value *int, least, most int) Field {
	field := Number(key, name, value, least, most)
	change := field.Change
	field.Change = func(by int) error {
		f.typedInto = ""
		return change(by)
	}
	field.Add = field.Change
	field.Digit = func(digit int) error {
		if f.typedInto != name || 10*f.typed+digit > most {
			f.typed = 0
		}
		f.typed, f.typedInto = 10*f.typed+digit, name
		if f.typed < least || f.typed > most {
			return fmt.Errorf("%s goes from %d to %d", name, least, most)
		}
		*value = f.typed
		return nil
	}
	return field
}

// EndTyping makes the next digit start a new number.
func (f *Form) EndTyping() { f.typedInto = "" }

func (f *Form) remove() error {
	if remove := f.Focused().Remove; remove != nil {
		return remove()
	}
	return errors.New("nothing here to remove: E opens the sheet, K the clocks")
}
