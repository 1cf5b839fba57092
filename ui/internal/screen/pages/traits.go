package pages

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/layout"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// traitMenu offers every trait under a letter of its own.
type traitMenu struct {
	formPage
	traits []tracker.Trait
	choose func(tracker.Trait)
}

// NewTraitMenu returns a menu of traits, the actions first, with the cursor on the current one.
func NewTraitMenu(
	screen pane.Screen, traits []tracker.Trait, current tracker.Trait, choose func(tracker.Trait),
) pane.Pane {
	m := &traitMenu{formPage: formPage{screen: screen}, traits: traits, choose: choose}
	m.Refresh()
	if current != "" {
		m.form.Focus(string(current))
	}
	return m
}

func (*traitMenu) Cover() layout.Cover { return layout.RollPanel }

func (m *traitMenu) Refresh() {
	table := m.screen.Table()
	game, ch := table.Campaign.Game, table.Character
	m.title = fmt.Sprintf("What does %s roll?", ch.Name)
	m.hint = canvas.Say(canvas.Faint, "Press its letter.")
	keys := letters(game.Actions(), m.traits)
	pick := func(trait tracker.Trait, field widget.Field) widget.Field {
		field.Key, field.Press = keys[trait], pane.Always(func() {
			m.choose(trait)
			m.screen.ClosePage()
		})
		return field
	}
	fields := ratingFields(game, ch, pick)
	for _, trait := range m.traits[min(len(fields), len(m.traits)):] {
		field := widget.Field{Name: string(trait), Group: "Others", Text: canvas.Say(canvas.Plain, view.Title(trait))}
		if slices.Contains(game.AttributeNames(), trait) {
			field.Group = "Attributes"
		}
		fields = append(fields, pick(trait, field))
	}
	m.form.Set(fields)
}

// Bindings keep a slip from falling through to a key that would mark something.
func (m *traitMenu) Bindings() []pane.Binding {
	var others []string
	for letter := 'a'; letter <= 'z'; letter++ {
		others = append(others, string(letter), strings.ToUpper(string(letter)))
	}
	return append(m.formPage.Bindings(), pane.Bind("", func() error {
		return errors.New("no action is on that key: arrows and enter work too")
	}, others...))
}

// finishField gives a trait's field its behaviour.
type finishField func(tracker.Trait, widget.Field) widget.Field

// ratingFields lists a character's actions by attribute.
func ratingFields(game tracker.Game, ch tracker.Character, finish finishField) []widget.Field {
	var fields []widget.Field
	for _, attribute := range game.Attributes {
		width := 0
		for _, action := range attribute.Actions {
			width = max(width, min(canvas.Say(canvas.Plain, string(action)).Width(), 14))
		}
		for _, action := range attribute.Actions {
			name := canvas.Say(canvas.Plain, string(action)).Fit(width)
			fields = append(fields, finish(action, widget.Field{
				Name: string(action), Text: canvas.Join(" ", name, widget.Rating(ch.Ratings[action])),
				Group: fmt.Sprint(attribute.Name, " ", ch.Attribute(attribute)),
			}))
		}
	}
	return fields
}

// letters gives each trait a letter of its name: initials first, then
// whichever is free. An earlier batch chooses first, so that the actions have
// the same letters in every menu. One left without is reached by the arrows.
func letters(batches ...[]tracker.Trait) map[tracker.Trait]string {
	keys, taken := map[tracker.Trait]string{}, map[rune]bool{}
	for _, batch := range batches {
		for _, initials := range []bool{true, false} {
			for _, trait := range batch {
				candidates := []rune(strings.ToLower(string(trait)) + "abcdefghijklmnopqrstuvwxyz0123456789")
				if initials {
					candidates = candidates[:1]
				}
				for _, r := range candidates {
					if keys[trait] == "" && !taken[r] && (unicode.IsLower(r) || unicode.IsDigit(r)) {
						keys[trait], taken[r] = string(r), true
					}
				}
			}
		}
	}
	return keys
}
