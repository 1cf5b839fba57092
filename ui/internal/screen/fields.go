package screen

import (
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/fitd-cli/fitd/ui/internal/draft"
	"github.com/fitd-cli/fitd/ui/internal/play"
)

// boxKeys are for the fields that come and go: the number row with shift, in order.
const boxKeys = "! @ # $ % ^ & * ( )"

// fieldKeys gives fields their keys, and says what each key is for on any form.
var fieldKeys = []struct {
	keys, does string
	fields     []draft.FieldID
}{
	{"/", "Pick the action, attribute, reading or activity; type a sheet's ratings",
		[]draft.FieldID{draft.Trait, draft.Attribute, draft.Reading, draft.Activity, draft.Ratings}},
	{"p", "Push for a die; on a clock, roll a project", []draft.FieldID{draft.Push}},
	{"e", "Push for effect", []draft.FieldID{draft.PushEffect}},
	{"P", "Push to act despite level 3 harm", []draft.FieldID{draft.PushToAct}},
	{"b", "Take a devil's bargain", []draft.FieldID{draft.Bargain}},
	{"z", "The price of a bargain; a dealt consequence in words", []draft.FieldID{draft.Price, draft.Words}},
	{">", "Call the roll for this character, or end the call", []draft.FieldID{draft.Call}},
	{"<", "Call the roll for anyone, or end the call", []draft.FieldID{draft.CallAnyone}},
	{"a", "Who assists, protects or treats", []draft.FieldID{draft.Assist, draft.Protector, draft.Care}},
	{"o", "Next position; the size of a consequence; the target's Tier",
		[]draft.FieldID{draft.Position, draft.Size, draft.AbilityRolls, draft.TargetTier}},
	{"f", "Next effect; what to roll or train; which threat to resist; how loud it was",
		[]draft.FieldID{draft.Effect, draft.Uses, draft.Track, draft.Lowest, draft.Part, draft.Exposure}},
	{"+", "Add a die; - drops one", []draft.FieldID{draft.OtherDice, draft.XP, draft.Target, draft.Pool, draft.Coin, draft.Heat}},
	{"w", "The clock to tick", []draft.FieldID{draft.Aim, draft.Segments, draft.AbilityWhen}},
	{"v", "Race a danger clock; when resisting, avoid it all", []draft.FieldID{draft.Race, draft.Danger, draft.Avoid}},
	{"H", "When resisting, name the harm", []draft.FieldID{draft.NamedHarm, draft.TakeHarm}},
	{"T", "Take a consequence with no roll; the number of threats; no payoff",
		[]draft.FieldID{draft.TakeIt, draft.Threats, draft.NoPayoff}},
	{"U", "Set up a teammate; raise a downtime roll with coin", []draft.FieldID{draft.SetUp, draft.Raise}},
	{"m", "In a group, whose boxes are showing; who is dealt a consequence, or which is faced", []draft.FieldID{draft.Whose, draft.Dealt}},
	{"g", "In a group, add a guest", []draft.FieldID{draft.AddGuest}},
	{"D", "On Vice or Downtime, start the next phase; on Clocks, add a danger clock",
		[]draft.FieldID{draft.StartDowntime, draft.StartScore, draft.NewDangerClock}},
	{"n", "On Clocks or Counters, add one", []draft.FieldID{draft.NewClock, draft.NewCounter}},
	{"t", "", []draft.FieldID{draft.Trauma}},
	{"B", "", []draft.FieldID{draft.Ability}},
	{boxKeys, "The other boxes: harm, abilities, armor, members, clocks and questions", nil},
}

// takeBoxKeys lists the fields that are not boxes, but come and go as they do.
var takeBoxKeys = []draft.FieldID{draft.Clock, draft.Overindulge, draft.PlanQuestion, draft.Pay, draft.Defense}

// isPicker reports whether a field is a list to pick one thing from, and holds no value of its own.
func isPicker(field draft.Field) bool {
	pickers := []draft.FieldID{draft.Load, draft.Advance, draft.Price, draft.OfferHelp, draft.OfferProtection}
	return field.Kind == draft.Choice && slices.Contains(pickers, field.ID)
}

// isEditor reports whether a form changes what is stored, field by field, and is not a roll.
func isEditor(form draft.FormID) bool {
	return form == draft.SheetForm || form == draft.CountersForm || form == draft.AbilityForm
}

func needsCursor(form draft.FormID) bool { return isEditor(form) || form == draft.ClocksForm }

// cursor is where the player is on the form, and which key each field has.
type cursor struct {
	// at is "" until the player has used the cursor.
	at draft.FieldID
	// showsTucked is set once the arrows have gone looking for more fields.
	showsTucked bool
	// typed is the number that the latest run of digits makes.
	typed string
	// keys are those of the open form. keysBefore has them for each form, as it was last shown.
	keys       map[draft.FieldID]string
	keysBefore map[draft.FormID]map[draft.FieldID]string
}

func (c *cursor) pointAt(id draft.FieldID) { c.at = id }

// rewind puts the cursor out of sight, but for a form that cannot be used without it.
func (c *cursor) rewind(form draft.Form) {
	c.at, c.showsTucked = "", false
	if needsCursor(form.ID) && len(form.Fields) > 0 {
		c.at = form.Fields[0].ID
	}
}

// follow keeps the cursor on its field or in its place, and gives a key to each field that has none yet.
func (c *cursor) follow(before, now draft.Form) {
	if now.For != before.For || c.keysBefore == nil {
		c.keysBefore = map[draft.FormID]map[draft.FieldID]string{}
	}
	// Where digits go to the cursor, it stays put for the next character, so that a column can be filled in.
	if now.ID != before.ID || now.For != before.For && !needsCursor(now.ID) {
		c.rewind(now)
	}
	if _, isThere := now.Field(c.at); !isThere && c.at != "" {
		was, stops := slices.Index(stopsOf(before), c.at), stopsOf(now)
		if c.at = ""; len(stops) > 0 && was >= 0 && needsCursor(now.ID) {
			c.at = stops[min(was, len(stops)-1)]
		}
	}
	c.keys = keysOf(now, c.keysBefore[now.ID])
	c.keysBefore[now.ID] = c.keys
}

// keysOf returns each field's key. A box keeps the one that it had for as long as it is offered.
func keysOf(form draft.Form, had map[draft.FieldID]string) map[draft.FieldID]string {
	keys, free := map[draft.FieldID]string{}, strings.Fields(boxKeys)
	var waiting []draft.FieldID
	for _, field := range form.Fields {
		family := field.ID.Family()
		switch own := ownKey(field.ID); {
		case field.Of != "":
		case own != "":
			keys[field.ID] = own
		case had[field.ID] != "":
			keys[field.ID] = had[field.ID]
			free = slices.DeleteFunc(free, func(key string) bool { return key == had[field.ID] })
		case field.Kind == draft.Box || slices.Contains(takeBoxKeys, family):
			waiting = append(waiting, field.ID)
		}
	}
	for i, id := range waiting[:min(len(waiting), len(free))] {
		keys[id] = free[i]
	}
	return keys
}

func ownKey(id draft.FieldID) string {
	for _, k := range fieldKeys {
		if slices.Contains(k.fields, id.Family()) {
			return k.keys
		}
	}
	return ""
}

// stopsOf lists the fields that the cursor can be on. One that refines another is reached through that one.
func stopsOf(form draft.Form) []draft.FieldID {
	var ids []draft.FieldID
	for _, field := range form.Fields {
		if field.Of == "" {
			ids = append(ids, field.ID)
		}
	}
	return ids
}

// refinement finds a field of some kind that refines another.
func refinement(form draft.Form, of draft.FieldID, kind draft.Kind) (field draft.Field, found bool) {
	i := slices.IndexFunc(form.Fields, func(field draft.Field) bool {
		return of != "" && field.Of == of && field.Kind == kind
	})
	if i < 0 {
		return draft.Field{}, false
	}
	return form.Fields[i], true
}

// formCommands lists the keys of the open form: enter, each field's own, and those of the cursor.
func (m *Model) formCommands() []command {
	commands := m.commitCommands()
	for _, field := range m.form.Fields {
		if key := m.cursor.keys[field.ID]; key != "" && key != "+" {
			c := bind(field.Label, func() tea.Cmd { return m.pressField(field) }, key)
			isForLater := field.Tucked && (m.session.State().IsBare() || field.ID == draft.Call || field.ID == draft.CallAnyone)
			c.isBasic = !strings.Contains(boxKeys, key) && !isForLater
			commands = append(commands, c)
		}
	}
	for digit := range 10 {
		commands = append(commands, bind("", func() tea.Cmd { return m.typeDigit(digit) }, strconv.Itoa(digit)))
	}
	focused, _ := m.form.Field(m.cursor.at)
	return append(commands,
		bind("", func() tea.Cmd { return m.moveCursor(+1) }, "down", "j"),
		bind("", func() tea.Cmd { return m.moveCursor(-1) }, "up", "k"),
		bind("", func() tea.Cmd { return m.change(+1) }, "right", "l"),
		bind("", func() tea.Cmd { return m.change(-1) }, "left", "h"),
		bind("", func() tea.Cmd { return m.add(+1) }, "+", "="),
		bind("", func() tea.Cmd { return m.add(-1) }, "-", "_"),
		bind("", func() tea.Cmd { return m.use(m.form, m.focused()) }, "space"),
		bind("", m.removeFocused, "x").hintedIf(focused.Removable, "remove"),
	)
}

// commitCommands lists enter and the keys beside it, which depend on where the cursor is.
func (m *Model) commitCommands() []command {
	form := m.form
	focused, isPointing := form.Field(m.cursor.at)
	use := func(field draft.Field) func() tea.Cmd { return func() tea.Cmd { return m.use(form, field) } }
	commit := func(realDice bool) func() tea.Cmd {
		return func() tea.Cmd {
			m.keyboard.hasJustCommitted = !realDice
			return m.do(play.Intent{Verb: play.Commit, Seen: m.session.SeenAt(m.keyboard.last.time), RealDice: realDice})
		}
	}
	edit, isOnClock := refinement(form, focused.ID, draft.Text)
	opens := focused.Kind == draft.Button || focused.Kind == draft.Text || isPicker(focused)

	enter := bind("", commit(false), "enter").hinted(form.Verb)
	switch {
	case isOnClock:
		work, _ := refinement(form, focused.ID, draft.Button)
		return []command{
			bind("", use(edit), "enter").hinted("edit"),
			bind(work.Label, use(work), "p").hinted("project"),
		}
	case focused.ID.Family() == draft.Counter:
		enter = bind("", use(focused), "enter").hinted("set it")
	case isPointing && opens:
		enter = bind("", use(focused), "enter").hinted("do it")
	case isEditor(form.ID) && form.Verb == "":
		enter = bind("", m.back, "enter").hinted("done")
	}
	if form.ID == draft.AbilityForm {
		return []command{enter, bind("Add it", commit(false), "a")}
	}
	if isEditor(form.ID) {
		return []command{enter}
	}
	return []command{enter, bind("", commit(true), "d").hintedIf(form.RealDice != "", "real dice")}
}

// focused returns the field at the cursor. Until the cursor has been used, that is the first.
func (m *Model) focused() draft.Field {
	if field, found := m.form.Field(m.cursor.at); found || len(m.form.Fields) == 0 {
		return field
	}
	return m.form.Fields[0]
}

func (m *Model) set(form draft.Form, field draft.Field, value draft.Value) tea.Cmd {
	return m.do(play.Intent{Verb: play.Set, Form: form.ID, Field: field.ID, Value: value, For: form.For})
}

// pressField does what a field's key does. A clock's only goes to it.
func (m *Model) pressField(field draft.Field) tea.Cmd {
	if field.ID.Family() == draft.Clock {
		m.cursor.pointAt(field.ID)
		return nil
	}
	return m.use(m.form, field)
}

// use switches a box, presses a button, moves a value on, or asks for one.
func (m *Model) use(form draft.Form, field draft.Field) tea.Cmd {
	// With more clocks than this, a name's first letters are quicker than going round.
	const mostClocksToCycle = 3
	intent := play.Intent{Verb: play.Set, Form: form.ID, Field: field.ID, For: form.For}
	question := draft.Question{Field: field}
	switch id := field.ID; {
	case field.Kind == draft.Box && field.Value == draft.On:
		return m.set(form, field, draft.Off)
	case field.Kind == draft.Box || field.Kind == draft.Button || field.Kind == "":
		return m.set(form, field, draft.On)
	case id == draft.Trait || id == draft.Uses:
		m.askForTrait(question, intent)
	case id.Family() == draft.Counter:
		question.Hint, question.Value = "Its new value. It is "+string(field.Value)+".", ""
		m.ask(question, intent)
	case field.Kind == draft.Text, id == draft.Reading, id == draft.Activity, isPicker(field),
		(id == draft.Aim || id == draft.Race) && len(field.Options) > mostClocksToCycle+1:
		question.Value = startOf(field)
		m.ask(question, intent)
	case isEditor(form.ID) || id.Family() == draft.Clock:
		return m.set(form, field, added(field, +1))
	default:
		return m.set(form, field, cycled(field, +1))
	}
	return nil
}

// startOf returns the value that a prompt for a field starts with. A list of clocks starts on the likeliest.
func startOf(field draft.Field) draft.Value {
	if field.ID == draft.Aim || field.ID == draft.Race {
		return cycled(field, +1)
	}
	return field.Value
}

func added(field draft.Field, by int) draft.Value {
	return draft.Value(strconv.Itoa(field.Amount + by))
}

// cycled returns the value so many places on from a choice's or a number's own, going round.
func cycled(field draft.Field, by int) draft.Value {
	if field.Kind == draft.Number {
		return draft.Value(strconv.Itoa(field.Least + wrap(field.Amount-field.Least+by, field.Most-field.Least+1)))
	}
	at := slices.IndexFunc(field.Options, func(option draft.Option) bool { return option.Value == field.Value })
	return field.Options[wrap(at+by, len(field.Options))].Value
}

// placeOf returns where a value is among some options, or 0 if it is not there.
func placeOf(value draft.Value, options []draft.Option) int {
	return max(slices.IndexFunc(options, func(option draft.Option) bool { return option.Value == value }), 0)
}

// wrap returns a place in a ring of so many.
func wrap(place, count int) int { return (place%count + count) % count }

func (m *Model) moveCursor(by int) tea.Cmd {
	stops := stopsOf(m.form)
	if len(stops) == 0 {
		return nil
	}
	m.cursor.at, m.cursor.showsTucked = stops[wrap(max(slices.Index(stops, m.cursor.at), 0)+by, len(stops))], true

	// In a group, the boxes follow the cursor to a member.
	whose, _ := m.form.Field(draft.Whose)
	for _, option := range whose.Options {
		if m.cursor.at == draft.ID(draft.Member, option.Value) {
			return m.set(m.form, whose, option.Value)
		}
	}
	return nil
}

// change is the left and right arrows.
func (m *Model) change(by int) tea.Cmd {
	field := m.focused()
	m.cursor.pointAt(field.ID)
	if choice, found := refinement(m.form, field.ID, draft.Choice); found {
		field = choice
	}
	switch {
	case field.Kind == draft.Number:
		return m.set(m.form, field, added(field, by))
	case field.Kind == draft.Choice && !isPicker(field):
		return m.set(m.form, field, cycled(field, by))
	case field.Kind == draft.Box:
		return m.use(m.form, field)
	default:
		return m.moveCursor(by)
	}
}

// numberAtCursor returns the number that the cursor is on, or the one that refines its field.
func (m *Model) numberAtCursor() (field draft.Field, found bool) {
	if field, found = m.form.Field(m.cursor.at); field.Kind == draft.Number {
		return field, found
	}
	return refinement(m.form, m.cursor.at, draft.Number)
}

// add is + and -. They are for the number at the cursor, or else for the form's other dice.
func (m *Model) add(by int) tea.Cmd {
	if field, found := m.numberAtCursor(); found && field.ID != draft.Pool {
		return m.set(m.form, field, added(field, by))
	}
	for _, field := range m.form.Fields {
		if m.cursor.keys[field.ID] == "+" {
			return m.set(m.form, field, added(field, by))
		}
	}
	return m.say("There is no number to change here.")
}

// typeDigit is for the number at the cursor, or else for the form's dice.
func (m *Model) typeDigit(digit int) tea.Cmd {
	field, found := m.numberAtCursor()
	for _, id := range []draft.FieldID{draft.Pool, draft.Target, draft.Coin} {
		if !found {
			field, found = m.form.Field(id)
		}
	}
	if !found && m.form.ID == draft.DealForm {
		field, found = m.form.Field(draft.Size)
	}
	value := draft.Value(strconv.Itoa(digit))
	switch family := field.ID.Family(); {
	case !found:
		return m.say("There is no number to set here: the arrows change a value.")
	case family == draft.Clock:
		value = added(field, min(digit, max(field.Most-field.Amount, 1)))
	case family == draft.Counter || family == draft.Healing:
		value = added(field, digit)
	case family == draft.Rating:
		// Moving on lets a paper sheet be typed straight down.
		if next := m.form.Fields[slices.Index(stopsOf(m.form), field.ID)+1]; next.ID.Family() == draft.Rating {
			m.cursor.pointAt(next.ID)
		}
	case m.form.ID == draft.D20Form || family == draft.Segments || family == draft.Danger || family == draft.Coin:
		// A digit follows the one before while that stays within the limit, so 1 and 5 make 15.
		if longer, err := strconv.Atoi(m.cursor.typed + string(value)); err == nil && longer <= field.Most {
			value = draft.Value(strconv.Itoa(longer))
		}
		m.cursor.typed = string(value)
	}
	return m.set(m.form, field, value)
}

func (m *Model) removeFocused() tea.Cmd {
	field, _ := m.form.Field(m.cursor.at)
	if !field.Removable {
		return m.say("There is nothing here to remove: E opens the sheet, and K the clocks.")
	}
	return m.do(play.Intent{Verb: play.Remove, Form: m.form.ID, Field: field.ID, For: m.form.For})
}

// typeRatings opens the sheet's prompt for ratings, with some text already in it.
func (m *Model) typeRatings(text string) tea.Cmd {
	field, _ := m.form.Field(draft.Ratings)
	field.Value = draft.Value(text)
	return m.use(m.form, field)
}

// startsAnAction reports whether a key's text could be the start of a rating, as in "Prowl 2".
func (m *Model) startsAnAction(typed string) bool {
	return typed != "" && slices.ContainsFunc(m.form.Fields, func(field draft.Field) bool {
		return field.ID.Family() == draft.Rating && strings.HasPrefix(strings.ToLower(field.Label), strings.ToLower(typed))
	})
}

// offerRatings lets the ratings of an empty sheet be typed at once, even if their first letter is a key.
func (m *Model) offerRatings() {
	isRated := func(field draft.Field) bool { return field.ID.Family() == draft.Rating && field.Amount > 0 }
	if m.prompt != nil || len(m.form.Fields) == 0 || slices.ContainsFunc(m.form.Fields, isRated) {
		return
	}
	m.cursor.rewind(m.form)
	m.typeRatings("")
	m.prompt.Hint += ". Or a digit each; esc for none."
	m.prompt.isOffer = true
}
