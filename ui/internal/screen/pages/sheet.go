package pages

import (
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/live"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// sheet edits one character, whoever else becomes active. Each change is saved as it is made.
type sheet struct {
	formPage
	id tracker.ID
	ch tracker.Character
	// hints has a line for each field that needs one, by its name.
	hints map[string]string
}

// NewSheet returns the page for a character.
func NewSheet(screen pane.Screen, id tracker.ID) pane.Pane {
	s := &sheet{formPage: formPage{screen: screen}, id: id}
	s.Refresh()
	s.form.Point()
	return s
}

func (s *sheet) Refresh() {
	c := s.screen.Table().Campaign
	ch, found := live.Find(c, s.id)
	if !found {
		s.screen.ClosePage()
		return
	}
	s.ch, s.title, s.hints = ch, string(ch.Name)+"'s sheet", map[string]string{}
	s.form.Set(slices.Concat(
		ratingFields(c.Game, ch, s.ratingField),
		s.characterFields(),
		s.resistFields(c.Game),
		s.abilityFields(c),
		s.traumaAndHarmFields(c),
	))
	s.hint = canvas.Say(canvas.Faint, s.hints[s.form.Focused().Name])
}

func (s *sheet) Bindings() []pane.Binding {
	step := func(by int) func() error {
		return func() error {
			return NextCharacter(s.screen, by, func() { s.id = s.screen.Table().Character.ID })
		}
	}
	return append(s.formPage.Bindings(), pane.Bind("", step(+1), "c"), pane.Bind("", step(-1), "C"))
}

func (s *sheet) save(what string, change edit) error { return save(s.screen, s.ch, what, change) }

// set saves a setting, unless it holds already. Then runs in either case.
func (s *sheet) set(setting tracker.Setting, value int, then func()) error {
	if value == setting.Value {
		then()
		return nil
	}
	setting.Value = value
	change := func(c *tracker.Campaign, who tracker.Name) (tracker.Event, error) {
		return c.SetCharacter(who, setting)
	}
	return s.screen.Save(pane.Save{
		What:   view.SettingName(s.screen.Table().Words(), setting),
		Change: pane.OnCharacter(s.id, change),
		Then:   func(tracker.Entry) { then() },
	})
}

func (s *sheet) settingField(group, name string, setting tracker.Setting) widget.Field {
	s.hints[name] = "Left and right change it."
	return widget.Field{
		Name: name, Group: group, Text: widget.Labelled(name, setting.Value),
		Change: func(by int) error { return s.set(setting, setting.Value+by, func() {}) },
		Digit:  func(n int) error { return s.set(setting, n, func() {}) },
	}
}

// ratingField moves on after a digit, so that a paper sheet can be typed straight down.
func (s *sheet) ratingField(action tracker.Trait, field widget.Field) widget.Field {
	rating := tracker.Setting{Field: tracker.RatingField, Trait: action, Value: int(s.ch.Ratings[action])}
	actions := s.screen.Table().Campaign.Game.Actions()
	field.Change = func(by int) error { return s.set(rating, rating.Value+by, func() {}) }
	next := actions[min(slices.Index(actions, action)+1, len(actions)-1)]
	field.Digit = func(n int) error { return s.set(rating, n, func() { s.form.Focus(string(next)) }) }
	s.hints[field.Name] = "Type one digit for each action, straight down your paper sheet. B adds a special ability."
	return field
}

func (s *sheet) characterFields() []widget.Field {
	const group = "Character"
	ch := s.ch
	rename := widget.Button("", "Rename", pane.Always(func() {
		s.screen.Ask(pane.Prompt{
			Label: "Name", Hint: "A new name for " + string(ch.Name) + ".", Text: string(ch.Name),
			Submit: func(name string) error {
				return s.save("a new name", func(c *tracker.Campaign, who tracker.Name) (tracker.Event, error) {
					return c.RenameCharacter(who, name)
				})
			},
		})
	}))
	remove := widget.Button("", "Remove", func() error {
		return s.screen.Save(pane.Save{
			What: "removing " + string(ch.Name), Change: pane.OnCharacter(ch.ID, (*tracker.Campaign).RemoveCharacter),
			Then: func(tracker.Entry) { s.screen.Say(string(ch.Name) + " is removed. u brings them back.") },
		})
	})
	rename.Group, remove.Group, remove.Remove = group, group, remove.Press
	game := &s.screen.Table().Campaign.Game
	boxes := tracker.Setting{Field: tracker.StressBoxesField, Value: int(ch.StressBoxes)}
	fields := []widget.Field{s.settingField(group, game.Words.Say("Stress boxes"), boxes)}
	if !game.TraumaPasses {
		limit := tracker.Setting{Field: tracker.TraumaLimitField, Value: ch.TraumaLimit}
		fields = append(fields, s.settingField(group, game.Words.Say("Trauma limit"), limit))
	}
	if s.screen.Table().IsGuest {
		return append(fields, rename)
	}
	return append(fields, rename, remove)
}

func (s *sheet) resistFields(game tracker.Game) []widget.Field {
	var fields []widget.Field
	for _, attribute := range game.AttributeNames() {
		setting := tracker.Setting{Field: tracker.ResistDiceField, Trait: attribute, Value: s.ch.ResistDice[attribute]}
		field := s.settingField(game.Words.Say("Dice to resist"), game.Words.Sayf("%s resistance", attribute), setting)
		field.Text = widget.Labelled(string(attribute), fmt.Sprintf("+%d", setting.Value))
		fields = append(fields, field)
	}
	return fields
}
