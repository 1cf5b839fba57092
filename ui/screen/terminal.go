package screen

import (
	"context"
	"errors"
	"io"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"github.com/fitd-cli/fitd/ui/style"
)

// Run shows a screen on this process's own terminal, until the player quits or ctx ends.
func Run(ctx context.Context, model *Model) error {
	options := []tea.ProgramOption{tea.WithContext(ctx)}
	if model.options.NoColor {
		options = append(options, tea.WithColorProfile(colorprofile.ASCII))
	}
	program := tea.NewProgram(model, options...)
	stop := onContinue(func() { program.Send(continuedMsg{}) })
	defer stop()

	_, err := program.Run()
	if ctx.Err() != nil && !errors.Is(err, tea.ErrProgramPanic) || errors.Is(err, tea.ErrInterrupted) {
		return nil // it was asked to stop
	}
	return err
}

// terminal is what is known of the one that the screen is on.
type terminal struct {
	width, height int
	background    style.Background
	profile       colorprofile.Profile
	hasNoColor    bool
	// measuresClusters is set once it says that it lays out whole grapheme clusters.
	measuresClusters bool
	palette          style.Palette
}

func newTerminal(options Options) terminal {
	t := terminal{hasNoColor: options.NoColor}
	t.update(tea.ColorProfileMsg{Profile: colorprofile.ANSI256})
	return t
}

// update takes in what the terminal says about itself.
func (t *terminal) update(msg tea.Msg) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		t.width, t.height = msg.Width, msg.Height
	case tea.BackgroundColorMsg:
		t.background = style.Light
		if msg.IsDark() {
			t.background = style.Dark
		}
	case tea.ColorProfileMsg:
		t.profile = msg.Profile
		if t.hasNoColor || t.profile < colorprofile.ANSI {
			t.profile = colorprofile.ASCII // bold and reverse still show
		}
	case tea.ModeReportMsg:
		// On these answers Bubble Tea turns the mode on, and measures by cluster itself.
		if msg.Mode == ansi.ModeUnicodeCore {
			t.measuresClusters = msg.Value == ansi.ModeReset || msg.Value.IsSet()
		}
	}
	t.palette = style.NewPalette(t.background, t.profile)
}

// continuedMsg says that the process was stopped by a signal, and has now been continued.
type continuedMsg struct{}

// retakeTerminal sets raw mode and the alternate screen again, which the shell has undone. Bubble Tea
// does that only after running another program, so it is given one that returns at once.
func retakeTerminal() tea.Cmd { return tea.Exec(noProgram{}, nil) }

type noProgram struct{}

func (noProgram) Run() error          { return nil }
func (noProgram) SetStdin(io.Reader)  {}
func (noProgram) SetStdout(io.Writer) {}
func (noProgram) SetStderr(io.Writer) {}
