// Package screen is the root Bubble Tea model. It routes messages, and owns
// only what no pane does: the prompt, the notices and the request in flight.
//
//   - Update never touches the disk. A change goes into the live campaign's
//     queue, and its result comes back as a message (requests.go).
//   - Each tab or page owns its draft and its keys, and works out its odds in
//     Refresh (packages tabs and pages).
//   - View only draws: layout turns the size into rectangles, and each panel
//     fills its own (view.go).
package screen

import (
	"context"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store"
	"github.com/fitd-cli/fitd/ui/internal/live"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/tabs"
)

// Options say what a screen plays, and how it looks.
type Options struct {
	Seat *live.Seat
	// Dice gives the source of this screen's nth seeded roll.
	Dice func(number int) tracker.Dice
	Now  func() time.Time
	// Join takes a seat at another campaign. It is nil where the screen must stay at this one.
	Join func(*store.Store) (*live.Seat, error)

	ASCII, NoColor, NoMotion, NoMouse bool
	// CanSuspend is set where ctrl+z would stop nobody else.
	CanSuspend bool
	// Hosting is nil unless the campaign is being hosted.
	Hosting *Hosting
}

// Model is one screen.
type Model struct {
	ctx     context.Context
	options Options
	theme   canvas.Theme
	// after is tea.Tick, unless a test keeps its own time.
	after         func(time.Duration, tea.Msg) tea.Cmd
	width, height int

	table  pane.Table
	tabs   *tabs.Set
	page   pane.Pane
	prompt *prompt

	requests requests
	keyboard keyboard
	notices  notices
	// rolled counts this screen's seeded rolls, and tumble the frames of the latest.
	rolled, tumble int

	// commands collects what the handlers of one message have asked for.
	commands []tea.Cmd
	quitting bool
}

// New returns a screen. It stops listening to its campaign when ctx ends.
func New(ctx context.Context, options Options) *Model {
	m := &Model{ctx: ctx, options: options, theme: canvas.Theme{ASCII: options.ASCII}}
	m.after = func(wait time.Duration, msg tea.Msg) tea.Cmd {
		return tea.Tick(wait, func(time.Time) tea.Msg { return msg })
	}
	if options.NoColor {
		m.theme.Colours = canvas.NoColours
	}
	m.sitDown(options.Seat)
	m.invite()
	return m
}

// sitDown starts afresh at a campaign.
func (m *Model) sitDown(seat *live.Seat) {
	m.options.Seat, m.page, m.notices = seat, nil, notices{}
	m.tabs = tabs.New(m)
	m.setState(seat.State())
	m.refresh()
}

// Init asks what the terminal looks like, and starts listening to the campaign.
func (m *Model) Init() tea.Cmd { return tea.Batch(tea.RequestBackgroundColor, m.listen()) }

// Update handles one message.
func (m *Model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyPressMsg, tea.PasteMsg, tea.MouseClickMsg, tea.MouseWheelMsg:
		m.receive(msg)
	case live.Update:
		m.apply(msg)
		m.run(m.listen())
	case computed:
		msg.then()
		m.refresh()
	case waitedLong:
		m.startWaiting(msg)
	case nextFrame:
		m.advanceTumble(msg)
	case seatClosed:
		m.quitting = true
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
		m.refresh()
	default:
		m.adaptToTerminal(msg)
	}
	if m.quitting {
		m.run(tea.Quit)
	}
	commands := m.commands
	m.commands = nil
	return m, tea.Batch(commands...)
}

func (m *Model) run(cmd tea.Cmd) { m.commands = append(m.commands, cmd) }

// pane returns what has the keys: the page, or else the tab.
func (m *Model) pane() pane.Pane {
	if m.page != nil {
		return m.page
	}
	return m.tabs.Current()
}

// refresh lets the panes catch up with whatever has just happened.
func (m *Model) refresh() {
	m.seatGuest()
	m.replaceLostCharacter()
	m.tabs.Refresh()
	if m.page != nil {
		m.page.Refresh()
	}
}

// replaceLostCharacter keeps a pinned screen from acting as someone else once its own character is removed.
func (m *Model) replaceLostCharacter() {
	_, isThere := live.Find(m.table.Campaign, m.options.Seat.Pinned())
	isAsking := m.prompt != nil && m.prompt.replacesCharacter
	if isThere && isAsking {
		m.prompt = nil
	}
	if isThere || isAsking || !m.table.Pinned || m.table.IsGuest || m.requests.inFlight() {
		return
	}
	choices := []pane.Choice{
		{Label: "Undo the removal", Run: func() error { return m.step("an undo", "Undone", (*live.Seat).Undo) }},
	}
	for _, ch := range m.table.Campaign.Characters {
		play := func() error { return m.Switch(ch.ID, nil) }
		choices = append(choices, pane.Choice{Label: "Play as " + string(ch.Name), Run: play})
	}
	m.Ask(pane.Prompt{Label: "Your character was removed", Choices: choices})
	m.prompt.replacesCharacter = true
}

// setState takes on a state of the campaign, and finds this screen's character in it.
func (m *Model) setState(state live.State) {
	seat, before := m.options.Seat, m.table.Character.ID
	ch, found := live.Find(state.Campaign, seat.Pinned())
	for _, other := range state.Campaign.Characters {
		if !found && other.Name == state.Campaign.Active {
			ch = other
		}
	}
	m.table.State, m.table.Character, m.table.Pinned = state, ch, seat.Pinned() != 0
	if ch.ID != before {
		m.table.WhatIf = nil
	}
	m.notices.noteWarnings(state.Warnings)
}

// Table returns the campaign as this screen sees it.
func (m *Model) Table() *pane.Table { return &m.table }

// Open covers the tabs with a page.
func (m *Model) Open(page pane.Pane) { m.page = page }

// ClosePage goes back to the tabs.
func (m *Model) ClosePage() { m.page = nil }

// Say shows a message until the next key.
func (m *Model) Say(message string) { m.notices.flash = tracker.Printable(message) }

// Copy puts text on the clipboard, by asking the terminal to.
func (m *Model) Copy(what, text string) {
	m.run(tea.SetClipboard(text))
	m.Say("Copied " + what + ", if your terminal lets programs do that.")
}

// computed is the end of a slow sum.
type computed struct{ then func() }

// Compute runs a slow sum away from the keys.
func (m *Model) Compute(job func() (then func())) {
	m.run(func() tea.Msg { return computed{job()} })
}
