package screen

import (
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"
)

// click finds what is under the pointer by drawing the frame again with every
// target as a hyperlink, and reading that cell's link. The frame that is shown has none.
func (m *Model) click(msg tea.MouseClickMsg) tea.Cmd {
	if msg.Button != tea.MouseLeft {
		return nil
	}
	var targets []func() tea.Cmd
	frame := m.draw(painter{Palette: m.terminal.palette, targets: &targets})
	canvas := lipgloss.NewCanvas(m.terminal.width, m.terminal.height).Compose(lipgloss.NewLayer(frame))
	cell := canvas.CellAt(msg.X, msg.Y)
	if cell != nil && cell.IsZero() {
		cell = canvas.CellAt(msg.X-1, msg.Y) // the right half of a wide character
	}
	if cell == nil {
		return nil
	}
	if target, err := strconv.Atoi(cell.Link.URL); err == nil {
		return targets[target]()
	}
	return nil
}

// clickable makes text a target, while a click is being looked for.
func (p painter) clickable(text string, onClick func() tea.Cmd) string {
	if p.targets == nil {
		return text
	}
	start, end := ansi.SetHyperlink(strconv.Itoa(len(*p.targets))), ansi.ResetHyperlink()
	*p.targets = append(*p.targets, onClick)
	return start + strings.ReplaceAll(text, "\n", end+"\n"+start) + end
}

// scroll moves through a list or a page, as the arrows do. Over the panels it opens the log.
func (m *Model) scroll(msg tea.MouseWheelMsg) tea.Cmd {
	arrow := tea.KeyPressMsg{Code: tea.KeyDown}
	switch {
	case msg.Button == tea.MouseWheelUp:
		arrow.Code = tea.KeyUp
	case msg.Button != tea.MouseWheelDown:
		return nil
	}
	switch {
	case m.prompt != nil && m.prompt.style == typedAnswer:
		return nil
	case m.prompt != nil:
		return m.updatePrompt(input{msg: arrow, key: arrow})
	case m.page != nil || isEditor(m.form.ID):
		return m.press(arrow)
	default:
		return m.openLog()
	}
}
