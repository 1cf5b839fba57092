package screen

import (
	"errors"
	"io"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
)

// continued tells the screen that its process was stopped, and has now been continued.
type continued struct{}

// adaptToTerminal takes in what the terminal says about itself.
func (m *Model) adaptToTerminal(msg tea.Msg) {
	switch msg := msg.(type) {
	case tea.BackgroundColorMsg:
		m.theme.Background = canvas.Light
		if msg.IsDark() {
			m.theme.Background = canvas.Dark
		}
	case tea.ColorProfileMsg:
		switch {
		case m.options.NoColor || msg.Profile < colorprofile.ANSI:
			m.theme.Colours = canvas.NoColours
		case msg.Profile == colorprofile.ANSI:
			m.theme.Colours = canvas.SixteenColours
		default:
			m.theme.Colours = canvas.ManyColours
		}
	case tea.ModeReportMsg:
		// On these answers Bubble Tea turns the mode on, and measures by cluster itself.
		if msg.Mode == ansi.ModeUnicodeCore {
			m.theme.MeasuresClusters = msg.Value == ansi.ModeReset || msg.Value.IsSet()
		}
	case continued:
		// The shell has put the terminal back its own way. Lending it to nothing
		// makes Bubble Tea take it afresh.
		m.run(tea.Exec(nothing{}, nil))
	}
}

// nothing is a program that does not do anything.
type nothing struct{}

func (nothing) Run() error          { return nil }
func (nothing) SetStdin(io.Reader)  {}
func (nothing) SetStdout(io.Writer) {}
func (nothing) SetStderr(io.Writer) {}

func (m *Model) suspend() error {
	if !m.options.CanSuspend {
		return errors.New("this screen cannot be suspended: q quits")
	}
	m.run(tea.Suspend)
	return nil
}
