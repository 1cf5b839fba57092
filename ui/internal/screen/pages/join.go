package pages

import (
	"fmt"
	"net"
	"strings"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/live"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/layout"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// Invitation says how to join a hosted table. The parts for a server that is off are empty.
type Invitation struct {
	// SSH is an address and a port, and Board a URL.
	SSH, Code, Fingerprint, Board string
}

// join is the page that shows an invitation.
type join struct {
	Invitation
	screen  pane.Screen
	command string
	qr      widget.QR
}

// OpenJoin shows how to join.
func OpenJoin(screen pane.Screen, invitation Invitation) (err error) {
	page := &join{Invitation: invitation, screen: screen}
	if host, port, err := net.SplitHostPort(invitation.SSH); err == nil {
		page.command = fmt.Sprintf("ssh -p %s NAME@%s", port, host)
	}
	if invitation.Board != "" {
		page.qr, err = widget.NewQR(invitation.Board)
	}
	screen.Open(page)
	return err
}

func (*join) Refresh() {}

func (*join) Cover() layout.Cover { return layout.Everything }

func (*join) Height(int, bool) int { return 0 }

func (p *join) Bindings() []pane.Binding {
	return []pane.Binding{
		pane.Bind("", pane.Always(p.screen.ClosePage), "enter", "J").WithHint("play"),
		pane.Bind("", pane.Always(func() { p.screen.Copy("how to join", p.forChat()) }), "y").WithHint("copy"),
	}
}

func (p *join) forChat() string {
	var lines []string
	if p.SSH != "" {
		lines = append(lines,
			"Take a seat, with your character's name: "+p.command, "Password: "+p.Code, "Host key: "+p.Fingerprint)
	}
	if p.Board != "" {
		lines = append(lines, "Board: "+p.Board)
	}
	return strings.Join(lines, "\n")
}

// Draw keeps the two long lines whole under the QR code, so that they can be copied.
func (p *join) Draw(area canvas.Area, stacked bool) {
	const narrowestText, widest, gap = 32, 100, 2
	frame := widget.Frame{Title: canvas.Say(canvas.Bold, "How to join"), Ink: canvas.Accent, Ruled: stacked}
	inside := frame.Draw(area).RightOf(1)
	inside = inside.Part((inside.Width-widest)/2, 0, widest, inside.Height)

	long := p.longLines(inside.Width)
	top := inside.Part(0, 0, inside.Width, inside.Height-len(long))
	columns, lines := p.qr.Size(top.Width-narrowestText-gap, top.Height)
	if area.Theme().ASCII {
		columns, lines = 0, 0
	}
	text := top
	if columns > 0 {
		text = top.Part(0, 0, top.Width-columns-gap, top.Height)
	}
	steps := p.steps(text.Width, columns > 0).Fit(text.Height)
	used := min(max(lines, len(steps))+1, top.Height)
	y := (top.Height - used) / 3
	text.Below(y).Lines(steps)
	p.qr.Draw(top.Part(top.Width-columns, y, columns, lines))
	inside.Below(y + used).Lines(long)
}

func (p *join) longLines(width int) []canvas.Text {
	var lines []canvas.Text
	add := func(label string, value canvas.Text) {
		line := canvas.Say(canvas.Faint, label).Pad(len("Host key  ")).Then(value)
		if line.Width() <= width {
			lines = append(lines, line)
			return
		}
		lines = append(lines, canvas.Say(canvas.Faint, label))
		lines = append(lines, value.Wrap(width)...)
	}
	if p.SSH != "" {
		add("Host key", canvas.Say(canvas.Plain, p.Fingerprint))
	}
	if p.Board != "" {
		add("Board", canvas.Say(canvas.Accent, p.Board))
	}
	return lines
}

func (p *join) steps(width int, hasQR bool) widget.Stack {
	var steps widget.Stack
	say := func(priority widget.Priority, ink canvas.Ink, words string) {
		steps.Add(priority, canvas.Say(ink, words).Wrap(width)...)
	}
	if p.SSH != "" {
		steps.Space()
		say(widget.Major, canvas.Bold, "Take a seat, from any terminal")
		say(widget.Urgent, canvas.Accent|canvas.Bold, p.command)
		say(widget.Detail, canvas.Faint, "NAME is your character's, old or new.")
		steps.Space()
		say(widget.Vital, canvas.Bold, "The password is this code")
		say(widget.Urgent, canvas.Partial|canvas.Bold, p.Code)
	}
	if p.Board != "" {
		how := "Open the address below."
		if hasQR {
			how = "Scan the square, or open the address."
		}
		steps.Space()
		say(widget.Extra, canvas.Bold, "Watch the board, on a phone or TV")
		say(widget.Extra, canvas.Faint, how)
	}
	steps.Space()
	say(widget.Detail, canvas.Faint, "J brings this page back.")
	return steps
}

// GuestNames lists who is at the table, each once, and how many have yet to choose a character.
func GuestNames(state live.State) string {
	var names []tracker.Name
	seated := 0
	for _, ch := range state.Campaign.Characters {
		if count := seatsOf(state, ch.ID); count > 0 {
			names, seated = append(names, ch.Name), seated+count
		}
	}
	if choosing := len(state.Guests) - seated; choosing > 0 {
		names = append(names, tracker.Name(fmt.Sprint(choosing, " choosing")))
	}
	return view.Join(", ", names...)
}

func seatsOf(state live.State, character tracker.ID) (count int) {
	for _, id := range state.Guests {
		if id == character {
			count++
		}
	}
	return count
}
