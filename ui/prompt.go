package ui

import (
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"github.com/fitd-cli/fitd/ui/internal/cols"
)

// prompt takes one line of text. While it is open, no key is anything but text.
type prompt struct {
	label, hint, problem string
	input                textinput.Model
	submit               func(string) error
}

func (m *model) ask(label, hint, text string, submit func(string) error) {
	input := textinput.New()
	input.Prompt = ""
	input.SetStyles(textinput.Styles{})
	input.KeyMap.Paste.SetEnabled(false) // the terminal pastes; fitd runs no clipboard program
	input.SetWidth(max(m.width-cols.Width(label)-5, 1))
	input.SetValue(text)
	input.Focus() // its command only starts a blink, which is off
	m.prompt = &prompt{label: label, hint: hint, input: input, submit: submit}
}

func (p *prompt) edit(msg tea.Msg) (cmd tea.Cmd) {
	p.problem = ""
	p.input, cmd = p.input.Update(msg)
	return cmd
}

func (m *model) pressInPrompt(key tea.KeyPressMsg) tea.Cmd {
	p := m.prompt
	switch key.String() {
	case "ctrl+c":
		m.quitting = true
	case "esc":
		m.prompt = nil
	case "enter":
		// A refusal leaves the text in place, to be corrected.
		if err := p.submit(strings.TrimSpace(p.input.Value())); err != nil {
			p.problem = m.complaint(err)
		} else {
			m.prompt = nil
		}
	default:
		return p.edit(key)
	}
	return nil
}

func (m *model) drawPrompt() []string {
	p, t := m.prompt, m.theme
	above := t.Faint.Paint(p.hint)
	if p.problem != "" {
		above = t.Danger.Paint(p.problem)
	}
	lines := cols.Wrap(above, m.width-2)
	return append(lines[:min(len(lines), 2)], t.Accent.Paint(p.label+" ›")+" "+p.input.View())
}
