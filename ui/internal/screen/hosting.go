package screen

import (
	"errors"
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/live"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/layout"
	"github.com/fitd-cli/fitd/ui/internal/screen/pages"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// Invitation says how to join a hosted table.
type Invitation = pages.Invitation

// Hosting is what a screen at a hosted table shows besides the campaign. The
// screen only spares a guest what would be refused: package live does the refusing.
type Hosting struct {
	Invitation Invitation
	// FixedSeed is set when the dice can be foreseen, which every screen must say.
	FixedSeed bool
	// UserName is the one that a guest joined with, and is offered as a new character's.
	UserName string
}

// invite opens the host's screen on how to join.
func (m *Model) invite() {
	if m.options.Hosting != nil && !m.table.IsGuest {
		m.refuse(m.openJoin())
	}
}

func (m *Model) openJoin() error { return pages.OpenJoin(m, m.options.Hosting.Invitation) }

// seatGuest keeps a guest with no character on the page where they choose one.
func (m *Model) seatGuest() {
	if !m.table.IsGuest {
		return
	}
	own, isSeated := live.Find(m.table.Campaign, m.options.Seat.Pinned())
	_, isChoosing := m.page.(*pages.Seating)
	switch {
	case isChoosing && isSeated && own.CanAct():
		m.ClosePage()
	case !isChoosing && !isSeated:
		m.prompt = nil
		m.openSeating()
		if m.options.Seat.Pinned() != 0 {
			m.Say("Your character is no longer in the crew.")
		}
	}
}

// keysThatNeedACharacter answers the main screen's keys for a guest who cannot get there until they have chosen.
func (m *Model) keysThatNeedACharacter() (bindings []pane.Binding) {
	if _, isSeated := live.Find(m.table.Campaign, m.options.Seat.Pinned()); isSeated || !m.table.IsGuest {
		return nil
	}
	chooseFirst := func() error { return errors.New("choose your character first") }
	for _, b := range m.tableKeys() {
		bindings = append(bindings, pane.Bind("", chooseFirst, b.Keys()...))
	}
	return bindings
}

func (m *Model) openSeating() {
	pick := func(character tracker.ID) error {
		m.options.Seat.Pin(character)
		m.setState(m.options.Seat.State())
		return nil
	}
	m.Open(&pages.Seating{Screen: m, Pick: pick, Make: m.askGuestsCharacter, Leave: func() { m.quitting = true }})
}

func (m *Model) askGuestsCharacter() error {
	err := pages.AskNewCharacter(m, m.tabs.SheetAdded)
	name, notAName := tracker.ParseName(view.Title(m.options.Hosting.UserName))
	if _, notInCrew := m.table.Campaign.Character(name); err == nil && notAName == nil && notInCrew != nil {
		m.prompt.input.SetValue(string(name))
	}
	return err
}

// changeCharacter is for a guest whose character has died or retired.
func (m *Model) changeCharacter() error {
	if m.table.Character.CanAct() {
		return errors.New("your seat keeps its own character")
	}
	m.openSeating()
	return nil
}

func (m *Model) noteOwnLatest() error {
	own, found := m.table.Latest(func(e tracker.Entry) bool { return e.Actor == m.table.Character.ID })
	if !found {
		return errors.New("you have no recent entry to add a note to")
	}
	return pages.AskNote(m, own, nil)
}

// atHostedTable returns the screen's own keys as they are at a hosted table. A
// guest's lack those that are the host's, which then only say so.
func (m *Model) atHostedTable(bindings []pane.Binding) []pane.Binding {
	if m.options.Hosting == nil {
		return bindings
	}
	hostOnly := func(deed string) func() error {
		return func() error { return fmt.Errorf("%w %s", live.ErrHostOnly, deed) }
	}
	_, isChoosing := m.page.(*pages.Seating)
	var kept []pane.Binding
	for _, b := range bindings {
		switch key := b.Keys()[0]; {
		case key == ":":
			kept = append(kept, pane.Bind("How to join this table", m.openJoin, "J"))
			kept = append(kept, m.keysThatNeedACharacter()...)
		case key == "q" && !m.table.IsGuest:
			b = pane.Bind("Quit, and close the table", m.askToCloseTable, b.Keys()...)
		case !m.table.IsGuest:
		case key == "q":
			b = pane.Bind("Leave the table; everything is already saved", b.Run, b.Keys()...)
		case key == "M":
			b = pane.Bind("", hostOnly("reach the campaigns and their files"), key)
		case key == "W":
			b = pane.Bind("", hostOnly("restore the whole crew's armor: E has yours"), key)
			// A guest's Downtime tab has no D of its own.
			kept = append(kept, pane.Bind("", hostOnly("start a score or a downtime"), "D"))
		case key == "n":
			b = pane.Bind("Add a note to your latest entry", m.noteOwnLatest, key)
		case key == "ctrl+z":
			b = pane.Bind("", b.Run, key)
		case key == "c" && !m.table.Character.CanAct() && !isChoosing:
			b = pane.Bind("Pick or make another character", m.changeCharacter, key).WithHint("new character")
		case slices.Contains([]string{"c", "C", "A"}, key):
			b = pane.Bind("", m.changeCharacter, key)
		}
		kept = append(kept, b)
	}
	return kept
}

// askToCloseTable keeps one stray key from ending everyone's evening.
func (m *Model) askToCloseTable() error {
	quit := pane.Always(func() { m.quitting = true })
	if len(m.table.Guests) == 0 {
		return quit()
	}
	m.Ask(pane.Prompt{
		Label: "Close the table, and its " + view.Count(len(m.table.Guests), "seat") + "?",
		Answers: []pane.Binding{
			pane.Bind("", quit, "y", "q").WithHint("yes"),
			pane.Bind("", pane.Always(func() {}), "n").WithHint("no"),
		},
	})
	return nil
}

// drawHosting writes who is at the table, and any fixed seed, where it covers nothing else.
func (m *Model) drawHosting(whole canvas.Area, l layout.Layout) {
	if m.options.Hosting == nil {
		return
	}
	const titleRoom, leastFramedLog = 24, 5
	bottomEdge := func(panel canvas.Rect) canvas.Area {
		return whole.Part(panel.X+2, panel.Y+panel.Height-1, panel.Width-4, 1)
	}
	var line canvas.Area
	switch {
	case !l.Stacked && l.Log.Height >= leastFramedLog:
		line = bottomEdge(l.Log)
	case !l.Stacked:
		line = bottomEdge(l.Pane)
	case l.Log.Empty():
		line = whole.Part(l.Pane.X+titleRoom, l.Pane.Y, l.Pane.Width-titleRoom-1, 1)
	case l.Log.Height > 2:
		line = whole.Part(l.Log.X+10, l.Log.Y, l.Log.Width-11, 1)
	case m.options.Hosting.FixedSeed:
		// The smallest screens have no rule to spare, and only this is worth the end of a line of the log.
		width := len(" Fixed seed ")
		line = whole.Part(l.Log.X+l.Log.Width-width, l.Log.Y+l.Log.Height-1, width, 1)
	default:
		return
	}
	if text := canvas.FirstThatFits(line.Width-2, m.hostingWordings()...); len(text) > 0 {
		line.WriteRight(0, canvas.Say(canvas.Plain, " ").Then(text).Add(canvas.Plain, " "))
		line.OnClick(m.openJoin)
	}
}

// hostingWordings are longest first.
func (m *Model) hostingWordings() []canvas.Text {
	label := canvas.Say(canvas.Faint, "At the table: ")
	names := label.Add(canvas.Success, pages.GuestNames(m.table.State))
	count := canvas.Say(canvas.Success, view.Count(len(m.table.Guests), "seat"))
	if len(m.table.Guests) == 0 {
		names = canvas.Say(canvas.Faint, "Hosting: nobody has a seat yet")
	}
	if !m.options.Hosting.FixedSeed {
		return []canvas.Text{names, count}
	}
	brief := canvas.Say(canvas.Danger, "Fixed seed")
	full := brief.Add(canvas.Bad, ": the dice can be foreseen")
	return []canvas.Text{
		canvas.Join("  ", full, names), canvas.Join("  ", brief, names), canvas.Join("  ", brief, count), brief,
	}
}
