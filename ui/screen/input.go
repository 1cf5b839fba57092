package screen

import (
	"strconv"
	"strings"
	"time"
	"unicode"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/ui/form"
)

const (
	// repeatGap is the longest gap between the repeats of a held key. Nobody presses enter twice so fast on purpose.
	repeatGap = 150 * time.Millisecond
	// digitGap is the longest gap between the digits of one number.
	digitGap = 1500 * time.Millisecond
)

var interrupt = key.NewBinding(key.WithKeys("ctrl+c"))

// keyboard is what the screen remembers between keys.
type keyboard struct {
	// held is what came in during a save. It is played once that is done, so
	// that quick typing acts on the campaign as it then is.
	held []input
	last input
	// hasJustCommitted is set while the last key was an enter that rolled, or a repeat of it.
	hasJustCommitted bool
}

// input is a key, a paste or a use of the mouse.
type input struct {
	msg tea.Msg
	// key is what the key would be on a Latin layout. It is empty for anything but a key.
	key  tea.KeyPressMsg
	time time.Time
}

func (in input) isDigit() bool { return unicode.IsDigit(in.key.Code) && in.key.Text != "" }

func (m *Model) receive(msg tea.Msg) tea.Cmd {
	in := input{msg: msg, time: m.options.Play.Now()}
	if pressed, isKey := msg.(tea.KeyPressMsg); isKey {
		pressed = offKeypad(pressed)
		if isModifierAlone(pressed) || pressed.Code == tea.KeyEnter && pressed.IsRepeat {
			return nil
		}
		in.msg, in.key = pressed, onLatinLayout(pressed)
	}
	m.keyboard.held = append(m.keyboard.held, in)
	return m.replayHeldInput()
}

// replayHeldInput handles input until some of it starts a save. Once a save is
// slow nothing is held, and the session refuses whatever could not wait its turn.
func (m *Model) replayHeldInput() tea.Cmd {
	var cmds []tea.Cmd
	for len(m.keyboard.held) > 0 && (!m.isWaiting || m.isSlow) {
		next := m.keyboard.held[0]
		m.keyboard.held = m.keyboard.held[1:]
		cmds = append(cmds, m.handle(next))
	}
	return tea.Batch(cmds...)
}

func (m *Model) handle(in input) tea.Cmd {
	k := &m.keyboard
	gap := in.time.Sub(k.last.time)
	if !in.isDigit() || !k.last.isDigit() || gap > digitGap {
		m.cursor.typed = ""
	}
	k.last = in
	if in.key.Code == tea.KeyEnter && k.hasJustCommitted && gap < repeatGap {
		return nil
	}
	k.hasJustCommitted, m.tumbling = false, 0
	if _, isWheel := in.msg.(tea.MouseWheelMsg); !isWheel {
		m.notice = ""
	}

	switch {
	case key.Matches(in.key, interrupt), m.isTooSmall() && in.key.Text == "q":
		return tea.Quit
	case m.isTooSmall():
		return nil // nothing is rolled or marked unseen
	}
	switch msg := in.msg.(type) {
	case tea.MouseClickMsg:
		return m.click(msg)
	case tea.MouseWheelMsg:
		return m.scroll(msg)
	}
	if m.prompt != nil {
		m.arrived.questionAt = in.time // the prompt hides any question, so its reading time starts again
		return m.updatePrompt(in)
	}
	if pasted, isPaste := in.msg.(tea.PasteMsg); isPaste {
		return m.paste(pasted.Content)
	}
	return m.press(in.key)
}

// press gives a key to the first command that has it.
func (m *Model) press(pressed tea.KeyPressMsg) tea.Cmd {
	if c, found := findCommand(append(m.replyCommands(), m.commands()...), pressed); found {
		return c.run()
	}
	if m.form.ID == form.SheetForm && m.page == nil && m.startsAnAction(pressed.Text) {
		return m.typeRatings(pressed.Text)
	}
	return m.say(m.whyNot(pressed))
}

// paste takes ratings on a sheet. Anywhere else, pasted text must never fire keys.
func (m *Model) paste(text string) tea.Cmd {
	if _, hasRatings := m.form.Field(form.Ratings); !hasRatings || m.page != nil {
		return m.say("There is nowhere to paste that here.")
	}
	m.typeRatings(text)
	return m.submitPrompt()
}

// keypad has what the keys of a keypad type. In application mode a terminal sends them with no text.
var keypad = map[rune]rune{
	tea.KeyKp0: '0', tea.KeyKp1: '1', tea.KeyKp2: '2', tea.KeyKp3: '3', tea.KeyKp4: '4',
	tea.KeyKp5: '5', tea.KeyKp6: '6', tea.KeyKp7: '7', tea.KeyKp8: '8', tea.KeyKp9: '9',
	tea.KeyKpPlus: '+', tea.KeyKpMinus: '-', tea.KeyKpDivide: '/', tea.KeyKpMultiply: '*',
	tea.KeyKpComma: ',', tea.KeyKpDecimal: '.', tea.KeyKpEqual: '=',
}

func offKeypad(pressed tea.KeyPressMsg) tea.KeyPressMsg {
	if typed, found := keypad[pressed.Code]; found {
		return typing(typed)
	}
	if pressed.Code == tea.KeyKpEnter {
		pressed.Code = tea.KeyEnter
	}
	return pressed
}

func typing(r rune) tea.KeyPressMsg { return tea.KeyPressMsg{Code: r, Text: string(r)} }

// isModifierAlone picks out shift and its like, which some terminals report as keys.
func isModifierAlone(pressed tea.KeyPressMsg) bool {
	return pressed.Code >= tea.KeyLeftShift && pressed.Code <= tea.KeyIsoLevel5Shift || pressed.Code == tea.KeyCapsLock
}

// onLatinLayout returns the key that is in the same place on a Latin layout, where the terminal says which that is.
func onLatinLayout(pressed tea.KeyPressMsg) tea.KeyPressMsg {
	typed := []rune(pressed.Text)
	if len(typed) != 1 || pressed.Code == tea.KeySpace {
		return pressed
	}
	if typed[0] <= unicode.MaxASCII {
		return typing(typed[0])
	}
	// A full-width digit, or another keyboard's minus sign, counts as the plain one.
	if digit, err := roller.ParseNumber(pressed.Text); err == nil {
		return typing(rune(strconv.Itoa(digit)[0]))
	}
	if n, err := roller.ParseNumber(pressed.Text + "1"); err == nil && n == -1 {
		return typing('-')
	}

	const plain, shifted = `1234567890-=/;`, `!@#$%^&*()_+?:`
	isShifted := pressed.Mod.Contains(tea.ModShift) || unicode.IsUpper(typed[0])
	switch at := strings.IndexRune(plain, pressed.BaseCode); {
	case pressed.BaseCode == 0:
		return pressed
	case !isShifted:
		return typing(pressed.BaseCode)
	case at >= 0:
		return typing(rune(shifted[at]))
	default:
		return typing(unicode.ToUpper(pressed.BaseCode))
	}
}
