package pages

import (
	"errors"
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

// AskNewCharacter adds a character, moves this screen to them, and opens their sheet.
func AskNewCharacter(screen pane.Screen, then func()) error {
	screen.Ask(pane.Prompt{Label: "Name", Hint: "Who joins the crew?", Submit: func(name string) error {
		pinned := screen.Table().Pinned
		add := func(c *tracker.Campaign) (tracker.Event, error) {
			active := c.Active
			event, err := c.AddCharacter(name)
			// A screen with a character of its own leaves everyone else's alone.
			if pinned && slices.Contains(c.Names(), active) {
				c.Active = active
			}
			return event, err
		}
		return screen.Save(pane.Save{What: "a new character", Change: add, Then: func(e tracker.Entry) {
			open := func() {
				then()
				screen.Open(NewSheet(screen, e.WhoID))
			}
			if err := screen.Switch(e.WhoID, open); err != nil {
				screen.Say(err.Error())
			}
		}})
	}})
	return nil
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
		ratingFields(c.Game, ch, s.ratingField), s.characterFields(), s.resistFields(c.Game), s.abilityFields(c), s.burdenFields(c),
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

// NextCharacter moves the screen on to the next character, or the one before.
func NextCharacter(screen pane.Screen, by int, then func()) error {
	table := screen.Table()
	var ids []tracker.ID
	for _, ch := range table.Campaign.Characters {
		ids = append(ids, ch.ID)
	}
	if len(ids) == 1 {
		return errors.New("there is only one character: A adds another")
	}
	return screen.Switch(widget.Cycle(ids, table.Character.ID, by), then)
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
		What: view.SettingName(s.screen.Table().Words(), setting), Change: pane.OnCharacter(s.id, change), Then: func(tracker.Entry) { then() },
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
	field.Digit = func(n int) error {
		return s.set(rating, n, func() { s.form.Focus(string(actions[min(slices.Index(actions, action)+1, len(actions)-1)])) })
	}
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

// removable is a line that x removes.
func (s *sheet) removable(group, name string, text canvas.Text, hint string, remove edit) widget.Field {
	name = fmt.Sprint(name, " ", len(s.hints)) // two harms may read the same
	s.hints[name] = view.Join(" ", hint, "x removes it.")
	return widget.Field{
		Name: name, Group: group, Text: text.Clip(22), Remove: func() error { return s.save("a removal", remove) },
	}
}

func (s *sheet) abilityFields(c tracker.Campaign) []widget.Field {
	const group = "Abilities"
	var fields []widget.Field
	for _, ability := range slices.Concat(s.ch.Abilities, c.Abilities) {
		text := canvas.Say(canvas.Plain, view.AbilityName(ability))
		if ability.Crew {
			text = text.Add(canvas.Faint, " crew")
		}
		hint := view.Title(view.AbilityText(c.Game.Words, ability)) + "."
		fields = append(fields, s.removable(group, "Ability", text, hint, func(c *tracker.Campaign, who tracker.Name) (tracker.Event, error) {
			return c.RemoveAbility(who, ability.Name)
		}))
	}
	if s.ch.SetUp != "" {
		text := canvas.Say(canvas.Plain, "Sets up "+string(s.ch.SetUp))
		fields = append(fields, s.removable(group, "Set-up", text, "", (*tracker.Campaign).DismissSetUp))
	}
	add := widget.Button("B", "Add one", func() error { return AskAbility(s.screen, s.ch) })
	add.Group, add.Label = group, "Add an ability"
	return append(fields, add)
}

func (s *sheet) burdenFields(c tracker.Campaign) []widget.Field {
	group := c.Game.Words.Say("Trauma and harm")
	if c.Game.TraumaPasses {
		group = "Harm"
	}
	ch := s.ch
	var fields []widget.Field
	for _, trauma := range ch.Traumas {
		text := canvas.Say(canvas.Plain, view.Title(view.TraumaName(trauma)))
		fields = append(fields, s.removable(group, "Trauma", text, "", func(c *tracker.Campaign, who tracker.Name) (tracker.Event, error) {
			return c.RemoveTrauma(who, trauma)
		}))
	}
	for _, harm := range view.WorstFirst(ch.Harm) {
		text, hint := canvas.Say(canvas.Bad, view.HarmName(harm)), view.Title(view.HarmPenalty(c.HarmFelt(ch, harm.Level)))+"."
		fields = append(fields, s.removable(group, "Harm", text, hint, func(c *tracker.Campaign, who tracker.Name) (tracker.Event, error) {
			return c.RemoveHarm(who, harm.Level, harm.Text)
		}))
	}
	for _, box := range ch.SpentArmor {
		text := canvas.Say(canvas.Plain, "Spent "+view.ArmorName(box))
		fields = append(fields, s.removable(group, "Armor", text, "", func(c *tracker.Campaign, who tracker.Name) (tracker.Event, error) {
			return c.RestoreArmor(who, box)
		}))
	}
	if view.ShowsHealing(c.Game, ch) {
		fields = append(fields, healingField(s.screen, ch, group))
		s.hints["Healing"] = "Left and right tick it. Filling it heals."
	}
	trauma := widget.Button("t", c.Game.Words.Say("Add a trauma"), func() error { return AskTrauma(s.screen, ch) })
	harm := widget.Button("H", "Add harm", func() error { return AskHarm(s.screen, ch) })
	trauma.Group, harm.Group = group, group
	if c.Game.TraumaPasses {
		return append(fields, harm)
	}
	return append(fields, trauma, harm)
}

func healingField(screen pane.Screen, ch tracker.Character, group string) widget.Field {
	clock := screen.Table().Campaign.HealingClock(ch)
	tick := func(by int) error {
		if by == 0 || by < 0 && clock.Filled == 0 {
			return errors.New("the clock goes no further that way")
		}
		return save(screen, ch, "healing", func(c *tracker.Campaign, who tracker.Name) (tracker.Event, error) {
			return c.TickHealing(who, by)
		})
	}
	text := canvas.Say(canvas.Plain, "Healing ").Then(widget.ClockSegments(clock))
	return widget.Field{Name: "Healing", Group: group, Text: text, Change: tick, Add: tick, Digit: tick}
}
