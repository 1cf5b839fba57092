package pages

import (
	"errors"
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/layout"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/panels"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
)

// logPage scrolls back through the whole log, fetching it as it goes.
type logPage struct {
	screen pane.Screen
	// log is oldest first. It was read at version, when depth entries were asked for.
	log            []tracker.Entry
	version, depth int
	// back counts entries from the newest.
	back int
}

// OpenLog shows the log.
func OpenLog(screen pane.Screen) error {
	if len(screen.Table().Log) == 0 {
		return errors.New("the log is empty: enter rolls")
	}
	screen.Open(&logPage{screen: screen})
	return nil
}

func (*logPage) Cover() layout.Cover { return layout.Everything }

func (*logPage) Height(int, bool) int { return 0 }

func (p *logPage) Refresh() {
	table := p.screen.Table()
	if p.version == table.Version || len(table.Log) == 0 {
		return
	}
	// The table's own end of the log is current. Older entries stay as they were fetched.
	older := slices.DeleteFunc(slices.Clone(p.log), func(e tracker.Entry) bool { return e.ID >= table.Log[0].ID })
	log := slices.Concat(older, table.Log)
	// Once the player has scrolled back, the cursor stays on its entry as new ones arrive.
	if p.back > 0 {
		chosen := p.chosen().ID
		if at := slices.IndexFunc(log, func(e tracker.Entry) bool { return e.ID == chosen }); at >= 0 {
			p.back = len(log) - 1 - at
		}
	}
	p.log, p.version = log, table.Version
	p.back = min(p.back, len(log)-1)
}

func (p *logPage) scroll(by int) error {
	move := func() { p.back = max(min(p.back+by, len(p.log)-1), 0) }
	_, height := p.screen.PageSize()
	hasAll := len(p.log) < p.depth
	if hasAll || p.back+by+height < len(p.log) {
		move()
		return nil
	}
	return p.fetch(2*(len(p.log)+height), move)
}

func (p *logPage) fetch(depth int, then func()) error {
	return p.screen.ReadLog(depth, func(log []tracker.Entry) {
		if len(log) > 0 {
			p.log, p.depth = log, depth
		}
		then()
	})
}

func (p *logPage) chosen() tracker.Entry { return p.log[len(p.log)-1-p.back] }

func (p *logPage) Bindings() []pane.Binding {
	_, height := p.screen.PageSize()
	note := func() error {
		return AskNote(p.screen, p.chosen(), func(noted tracker.Entry) {
			p.log = slices.Clone(p.log)
			if i := slices.IndexFunc(p.log, func(e tracker.Entry) bool { return e.ID == noted.ID }); i >= 0 {
				p.log[i] = noted
			}
		})
	}
	copyIt := pane.Always(func() { p.screen.Copy("the entry", panels.ForChat(p.chosen())) })
	bindings := append(scrollKeys(p.screen, p.scroll, height/2),
		pane.Bind("", note, "n").WithHint("note"), pane.Bind("", copyIt, "y").WithHint("copy"))
	if slices.ContainsFunc(p.log[len(p.log)-p.back:], func(e tracker.Entry) bool { return !e.Undone }) {
		bindings = append(bindings, pane.Bind("", func() error {
			return errors.New("undo takes back the newest entry, and not this one")
		}, "u"))
	}
	return bindings
}

func (p *logPage) Draw(area canvas.Area, stacked bool) {
	frame := widget.Frame{Title: canvas.Say(canvas.Bold, "Log, newest first"), Ink: canvas.Accent, Ruled: stacked}
	inside := frame.Draw(area)
	area.OnScroll(p.scroll)
	at := len(p.log) - 1 - p.back
	var detail []canvas.Text
	for _, line := range panels.Detail(p.log[at], inside.Width-2) {
		detail = append(detail, canvas.Say(canvas.Accent, "▌ ").Then(line))
	}
	newer := min(len(p.log)-1-at, max((inside.Height-len(detail))/2, 0))
	shown := slices.Clone(p.log[max(at-inside.Height, 0) : at+1+newer])
	slices.Reverse(shown)
	rows := canvas.Indent(2, panels.Rows(shown, inside.Width-2))
	inside.Lines(slices.Concat(rows[:newer], detail, rows[newer+1:]))
}
