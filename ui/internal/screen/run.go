package screen

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
)

// gcPercent trades a few megabytes for time. The screen holds so little that the
// collector would otherwise run every ten frames.
const gcPercent = 300

// Run shows a screen on this process's own terminal, until the player quits or ctx ends.
func Run(ctx context.Context, model *Model) error {
	defer debug.SetGCPercent(debug.SetGCPercent(gcPercent))
	options := []tea.ProgramOption{tea.WithContext(ctx)}
	if model.options.NoColor {
		options = append(options, tea.WithColorProfile(colorprofile.ASCII))
	}
	program := tea.NewProgram(model, options...)
	stop := onContinue(func() { program.Send(continued{}) })
	defer stop()
	_, err := program.Run()
	if ctx.Err() != nil && !errors.Is(err, tea.ErrProgramPanic) || errors.Is(err, tea.ErrInterrupted) {
		err = nil // it was asked to stop
	}
	if untaken := model.untakenKeys(); untaken > 0 {
		lost := fmt.Errorf("%d more keys had to wait for the campaign's file, and were not taken", untaken)
		err = errors.Join(err, lost)
	}
	return err
}
