package pages

import (
	"errors"
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/layout"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
)

// Seating is the page on which a guest picks their character, or makes one.
type Seating struct {
	Screen pane.Screen
	// Pick takes a character, and Make asks for a new one's name.
	Pick  func(tracker.ID) error
	Make  func() error
	Leave func()

	// crew are those who can be picked. The row after them is for a new one.
	crew []tracker.Character
	// chosen follows its character when the list changes. It is 0 for a new one.
	chosen    tracker.ID
	hasChosen bool
}

// Refresh starts the cursor on the first character whom nobody is playing.
func (p *Seating) Refresh() {
	table := p.Screen.Table()
	p.crew = nil
	for _, ch := range table.Campaign.Characters {
		if ch.CanAct() && !table.Campaign.Blank() {
			p.crew = append(p.crew, ch)
		}
	}
	isFree := func(ch tracker.Character) bool { return seatsOf(table.State, ch.ID) == 0 }
	if free := slices.IndexFunc(p.crew, isFree); free >= 0 && !p.hasChosen {
		p.chosen = p.crew[free].ID
	}
	p.hasChosen = true
}

// Cover is everything, since there is nothing to do until they have chosen.
func (*Seating) Cover() layout.Cover { return layout.Everything }

// Height has no say on a page that covers everything.
func (*Seating) Height(int, bool) int { return 0 }

func (p *Seating) row() int {
	if row := slices.IndexFunc(p.crew, func(ch tracker.Character) bool { return ch.ID == p.chosen }); row >= 0 {
		return row
	}
	return len(p.crew)
}

func (p *Seating) move(by int) error {
	rows := len(p.crew) + 1
	row := (p.row() + by + rows) % rows
	p.chosen = 0
	if row < len(p.crew) {
		p.chosen = p.crew[row].ID
	}
	return nil
}

func (p *Seating) take(row int) error {
	if row == len(p.crew) {
		return p.Make()
	}
	return p.Pick(p.crew[row].ID)
}

// Bindings move through the list, and keep the keys that need a character out of the footer.
func (p *Seating) Bindings() []pane.Binding {
	chooseFirst := func() error { return errors.New("choose your character first") }
	return []pane.Binding{
		pane.Bind("", func() error { return p.take(p.row()) }, "enter", "space").WithHint("choose"),
		pane.Bind("", func() error { return p.move(+1) }, "down", "j", "tab", "c").WithHint("move"),
		pane.Bind("", func() error { return p.move(-1) }, "up", "k", "shift+tab", "C"),
		pane.Bind("", p.Make, "A").WithHint("new character"),
		pane.Bind("", pane.Always(p.Screen.ClosePage), "esc"),
		pane.Bind("", chooseFirst, "u"),
		pane.Bind("", chooseFirst, ":"),
		pane.Bind("", chooseFirst, "?", "J", "n", "ctrl+r"),
		pane.Bind("", pane.Always(p.Leave), "q").WithHint("leave"),
	}
}

// Draw lists the crew, and says who is already being played.
func (p *Seating) Draw(area canvas.Area, stacked bool) {
	const longestName = 24
	frame := widget.Frame{Title: canvas.Say(canvas.Bold, "Who are you playing?"), Ink: canvas.Accent, Ruled: stacked}
	inside := frame.Draw(area).RightOf(1)
	inside.Write(2, 1, canvas.Say(canvas.Faint, "Your seat keeps the character that you choose."))
	list := inside.Part(0, 3, inside.Width, inside.Height-4)

	names := 0
	for _, ch := range p.crew {
		names = min(max(names, canvas.Say(canvas.Plain, string(ch.Name)).Width()), longestName)
	}
	var rows []canvas.Text
	for _, ch := range p.crew {
		row := canvas.Say(canvas.Plain, string(ch.Name)).Fit(names)
		if seatsOf(p.Screen.Table().State, ch.ID) > 0 {
			row = row.Add(canvas.Faint, "  already at the table")
		}
		rows = append(rows, row)
	}
	rows = append(rows, canvas.Say(canvas.Accent, "A new character"))

	first := widget.Window(p.row(), len(rows), list.Height)
	for row := first; row < len(rows); row++ {
		line := list.Line(row - first)
		line.Write(0, 0, widget.Pointer(row == p.row()).Add(canvas.Plain, " ").Then(rows[row]))
		line.OnClick(func() error { return p.take(row) })
	}
	area.OnScroll(p.move)
}
