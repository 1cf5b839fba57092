// Package ui is the screen. One model owns all the state; tabs and pages are
// views of it, and one table of bindings says what every key does.
package ui

import (
	"context"
	"errors"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store"
	"github.com/fitd-cli/fitd/ui/report"
)

// Options say what the screen plays, and how it looks.
type Options struct {
	Store *store.Store
	Seed  roller.Seed
	Now   func() time.Time
	// As keeps this screen on its own character, whoever is active elsewhere.
	As      tracker.Name
	ASCII   bool
	NoColor bool
}

// Run shows the screen until the player quits or ctx ends.
func Run(ctx context.Context, options Options) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	m, err := newModel(ctx, options)
	if err != nil {
		return err
	}
	program := []tea.ProgramOption{tea.WithContext(ctx)}
	if options.NoColor {
		program = append(program, tea.WithColorProfile(colorprofile.ASCII))
	}
	_, err = tea.NewProgram(m, program...).Run()
	if ctx.Err() != nil && !errors.Is(err, tea.ErrProgramPanic) || errors.Is(err, tea.ErrInterrupted) {
		return nil // asked to stop, with everything already saved
	}
	return err
}

type model struct {
	Options
	done <-chan struct{}

	campaign tracker.Campaign
	log      []tracker.Entry // oldest first
	depth    int             // how much of the log to keep loaded
	stamp    store.Stamp
	rolled   int // seeded rolls so far in this run

	drafts
	tab    tabID
	cursor [tabCount]int
	page   page
	prompt *prompt

	theme         report.Theme
	width, height int
	// flash lasts until the next key. unsaved and unread last until the file works again.
	flash, unsaved, unread string
	quitting               bool
}

func newModel(ctx context.Context, options Options) (*model, error) {
	m := &model{Options: options, done: ctx.Done(), depth: logDepth, drafts: newDrafts(), theme: report.NewTheme(report.Unknown)}
	if err := m.load(); err != nil {
		return nil, err
	}
	if options.As != "" {
		ch, err := m.campaign.Character(options.As)
		if err != nil {
			return nil, err
		}
		m.As, m.campaign.Active = ch.Name, ch.Name
	}
	m.tidy()
	return m, nil
}

func (m *model) Init() tea.Cmd { return tea.Batch(tea.RequestBackgroundColor, m.watch()) }

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
	case tea.BackgroundColorMsg:
		m.theme = report.NewTheme(report.Light)
		if msg.IsDark() {
			m.theme = report.NewTheme(report.Dark)
		}
	case fileChanged:
		m.reload()
		cmd = m.watch()
	case tea.PasteMsg:
		if m.prompt != nil {
			cmd = m.prompt.edit(msg)
		}
	case tea.KeyPressMsg:
		m.flash = ""
		cmd = m.press(msg)
	}
	if m.tidy(); m.quitting {
		cmd = tea.Quit
	}
	return m, cmd
}

// sheet returns the active character.
func (m *model) sheet() tracker.Character {
	for _, ch := range m.campaign.Characters {
		if ch.Name == m.campaign.Active {
			return ch
		}
	}
	return m.campaign.Characters[0]
}
