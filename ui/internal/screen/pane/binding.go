package pane

import (
	"strings"

	"charm.land/bubbles/v2/key"
)

// Binding is a key and what it does. The same value drives the dispatch, the
// footer, the help page and the finder.
type Binding struct {
	key.Binding
	// Run returns an error that says why, if the key cannot act.
	Run func() error
	// Hint, if set, puts the key in the footer.
	Hint string
}

// Bind makes a binding. With no help it stays out of the help page and the finder.
func Bind(help string, run func() error, keys ...string) Binding {
	shown := strings.Join(keys, " ")
	return Binding{Binding: key.NewBinding(key.WithKeys(keys...), key.WithHelp(shown, help)), Run: run}
}

// WithHint returns the binding with a word for the footer. An empty hint leaves it out.
func (b Binding) WithHint(hint string) Binding {
	b.Hint = hint
	return b
}

// Key is a key's name, as Bubble Tea spells it.
type Key string

func (k Key) String() string { return string(k) }

// Find returns the first binding for a key.
func Find(bindings []Binding, pressed Key) (binding Binding, found bool) {
	for _, b := range bindings {
		if key.Matches(pressed, b.Binding) {
			return b, true
		}
	}
	return Binding{}, false
}

// Always adapts a handler that cannot be refused.
func Always(do func()) func() error {
	return func() error {
		do()
		return nil
	}
}
