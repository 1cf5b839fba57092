package screen

import (
	"errors"
	"slices"
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/tabs"
)

// prompt is an open question. While it takes text, no key is anything but text.
type prompt struct {
	pane.Prompt
	input textinput.Model
	// problem is why the last answer was refused.
	problem string
	// matches are the choices that fit what is typed, and chosen is one of them.
	matches []pane.Choice
	chosen  int
	// replacesCharacter marks the question that a pinned screen asks when its character is removed.
	replacesCharacter bool
}

// Ask opens a prompt, in place of any other.
func (m *Model) Ask(question pane.Prompt) {
	input := textinput.New()
	input.KeyMap.Paste.SetEnabled(false) // the terminal pastes; fitd runs no clipboard program
	input.SetValue(question.Text)
	input.Focus() // its command only starts a blink, and the terminal's own cursor is used
	m.prompt = &prompt{Prompt: question, input: input, matches: question.Choices}
}

func (p *prompt) refuse(reason error) { p.problem = tabs.Explain(reason) }

func (m *Model) answerPrompt(in input) {
	p := m.prompt
	switch _, isMouse := in.msg.(tea.MouseMsg); {
	case in.key == "esc":
		m.prompt = nil
	case isMouse:
		m.refuse(m.useMouse(in.msg))
	case p.Answers != nil:
		if answer, found := pane.Find(p.Answers, pane.Key(strings.ToLower(string(in.key)))); found {
			m.prompt = nil
			m.refuse(answer.Run())
		}
	case in.key == "enter":
		m.submit(p)
	case p.Choices != nil && (in.key == "down" || in.key == "tab"):
		p.move(+1)
	case p.Choices != nil && (in.key == "up" || in.key == "shift+tab"):
		p.move(-1)
	default:
		p.edit(in.msg)
	}
}

// submit closes the prompt, unless the answer is refused or its request has yet to be answered.
func (m *Model) submit(p *prompt) {
	if p.Choices != nil {
		if len(p.matches) == 0 {
			p.refuse(errors.New("nothing here has that name"))
			return
		}
		m.prompt = nil
		m.refuse(p.matches[p.chosen].Run())
		return
	}
	wasInFlight := m.requests.inFlight()
	switch err := p.Submit(strings.TrimSpace(p.input.Value())); {
	case err != nil:
		p.refuse(err)
	case m.prompt != p: // it has asked something else
	case m.requests.inFlight() && !wasInFlight:
		m.requests.prompt = p
	default:
		m.prompt = nil
	}
}

func (p *prompt) move(by int) {
	if count := len(p.matches); count > 0 {
		p.chosen = (p.chosen + by + count) % count
	}
}

func (p *prompt) edit(msg tea.Msg) {
	p.problem = ""
	p.input, _ = p.input.Update(msg) // its command is only the blink
	p.matches, p.chosen = matching(p.Choices, p.input.Value()), 0
}

// matching returns the choices that hold every word typed: first those that
// begin with it, then those with a word that does, then the rest.
func matching(choices []pane.Choice, typed string) []pane.Choice {
	words := strings.Fields(strings.ToLower(typed))
	if len(words) == 0 {
		return choices
	}
	var begin, beginWord, hold, described []pane.Choice
	for _, choice := range choices {
		label := strings.ToLower(choice.Label)
		holdsAll := func(text string) bool {
			return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
		}
		switch {
		case !holdsAll(label) && holdsAll(label+" "+strings.ToLower(choice.Detail)):
			described = append(described, choice)
		case !holdsAll(label):
		case strings.HasPrefix(label, words[0]):
			begin = append(begin, choice)
		case strings.Contains(label, " "+words[0]):
			beginWord = append(beginWord, choice)
		default:
			hold = append(hold, choice)
		}
	}
	return slices.Concat(begin, beginWord, hold, described)
}
