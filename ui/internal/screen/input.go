package screen

import (
	"slices"
	"strconv"
	"time"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/tabs"
)

// repeatGap is the longest gap between the repeats of a held key. Nobody presses enter twice so fast on purpose.
const repeatGap = 150 * time.Millisecond

// digitGap is the longest gap between the digits of one number.
const digitGap = 1500 * time.Millisecond

// keyboard is what the screen remembers between keys.
type keyboard struct {
	// held is what came in while a request was in flight. It is played once that
	// is answered, so that quick typing acts on the campaign as it then is.
	held []input
	// justRolled is set while the last key was an enter that rolled, or a repeat of it.
	justRolled bool
	lastEnter  time.Time
	lastDigit  time.Time
}

// input is a key, a paste or a use of the mouse.
type input struct {
	msg tea.Msg
	// key is its name, if it is a key.
	key pane.Key
	// isRepeat is set for an enter that seems to come from holding the key down.
	isRepeat bool
	// continuesNumber is set for a digit that comes soon after another.
	continuesNumber bool
}

// keyName names a key by what it would be on a Latin layout, where the terminal says.
func keyName(key tea.KeyPressMsg) pane.Key {
	typed := []rune(key.Text)
	if len(typed) != 1 || typed[0] <= unicode.MaxASCII {
		return pane.Key(key.String())
	}
	// A full-width digit, or another keyboard's minus sign, counts as the plain one.
	if number, err := roller.ParseNumber(key.Text + "1"); err == nil {
		if number == -1 {
			return "-"
		}
		if unicode.IsDigit(typed[0]) {
			return pane.Key(strconv.Itoa(number / 10))
		}
	}
	if key.BaseCode == 0 {
		return pane.Key(key.String())
	}
	if !key.Mod.Contains(tea.ModShift) && !unicode.IsUpper(typed[0]) {
		return pane.Key(key.BaseCode)
	}
	const plain, shifted = `1234567890-=/;`, `!@#$%^&*()_+?:`
	if i := slices.Index([]rune(plain), key.BaseCode); i >= 0 {
		return pane.Key(shifted[i])
	}
	return pane.Key(unicode.ToUpper(key.BaseCode))
}

func (m *Model) receive(msg tea.Msg) {
	in := input{msg: msg}
	if key, isKey := msg.(tea.KeyPressMsg); isKey {
		if isModifierAlone(key) {
			return
		}
		if in.key = keyName(key); in.key == "enter" {
			if key.IsRepeat {
				return
			}
			now := m.options.Now()
			in.isRepeat, m.keyboard.lastEnter = now.Sub(m.keyboard.lastEnter) < repeatGap, now
		}
		if len(in.key) == 1 && unicode.IsDigit(rune(in.key[0])) {
			now := m.options.Now()
			in.continuesNumber, m.keyboard.lastDigit = now.Sub(m.keyboard.lastDigit) < digitGap, now
		}
	}
	switch {
	case m.requests.waiting && (in.key == "ctrl+c" || in.key == "q" && m.prompt == nil):
		m.quitting = true
	case m.requests.waiting && len(m.keyboard.held) > 0:
		m.Say("Earlier keys are still waiting, so that one was not taken.")
	case m.requests.inFlight() && !m.requests.waiting:
		m.keyboard.held = append(m.keyboard.held, in)
	default:
		m.handle(in)
	}
}

// isModifierAlone picks out shift and its like, which some terminals report as keys.
func isModifierAlone(key tea.KeyPressMsg) bool {
	return key.Code >= tea.KeyLeftShift && key.Code <= tea.KeyIsoLevel5Shift || key.Code == tea.KeyCapsLock
}

func (m *Model) replayHeldInput() {
	for len(m.keyboard.held) > 0 && !m.requests.inFlight() && !m.quitting {
		next := m.keyboard.held[0]
		m.keyboard.held = m.keyboard.held[1:]
		m.handle(next)
	}
}

// cutHeldInput is for a request that has had to wait. A roll must follow from
// odds that the player has seen, so nothing is kept from the first enter on.
func (m *Model) cutHeldInput() {
	held := m.keyboard.held
	if len(held) == 0 {
		return
	}
	wantsOut := func(in input) bool { return in.key == "ctrl+c" }
	if slices.ContainsFunc(held, wantsOut) || len(held) == 1 && held[0].key == "q" {
		m.quitting = true
	}
	if i := slices.IndexFunc(held, func(in input) bool { return in.key == "enter" }); i >= 0 {
		m.keyboard.held = held[:i]
		m.Say("Enter, and any key after it, was not taken.")
	}
}

// untakenKeys counts the keys that a quit has left waiting.
func (m *Model) untakenKeys() int {
	isQuit := func(in input) bool { return in.key == "q" || in.key == "ctrl+c" || in.key == "" }
	if !m.requests.waiting {
		return 0
	}
	return len(slices.DeleteFunc(slices.Clone(m.keyboard.held), isQuit))
}

func (m *Model) handle(in input) {
	if in.isRepeat && m.keyboard.justRolled {
		return
	}
	m.keyboard.justRolled, m.tumble = false, 0
	if _, isWheel := in.msg.(tea.MouseWheelMsg); !isWheel {
		m.notices.flash = ""
	}
	if !in.continuesNumber {
		m.tabs.EndTyping()
	}
	var err error
	switch {
	case m.isTooSmall():
		// Nothing is rolled or marked unseen.
		m.quitting = in.key == "q" || in.key == "ctrl+c"
	case in.key == "ctrl+c":
		m.quitting = true
	case m.prompt != nil:
		m.answerPrompt(in)
	case in.key != "":
		err = m.press(in.key)
	default:
		err = m.useMouse(in.msg)
	}
	m.refuse(err)
	m.refresh()
}

// refuse says why a key did nothing.
func (m *Model) refuse(reason error) {
	if reason != nil {
		m.notices.flash = tabs.Explain(reason)
	}
}

// useMouse finds what is under the pointer in the frame that is showing.
func (m *Model) useMouse(msg tea.Msg) error {
	switch msg := msg.(type) {
	case tea.MouseClickMsg:
		if msg.Button == tea.MouseLeft {
			return m.draw().Click(msg.X, msg.Y)
		}
	case tea.MouseWheelMsg:
		switch msg.Button {
		case tea.MouseWheelUp:
			return m.draw().Scroll(msg.X, msg.Y, -1)
		case tea.MouseWheelDown:
			return m.draw().Scroll(msg.X, msg.Y, +1)
		}
	}
	return nil
}
