// Package layout shares the screen out among its panels. It is a pure function
// from a size, and what the panels would like, to rectangles.
package layout

import "github.com/fitd-cli/fitd/ui/internal/screen/canvas"

// The smallest screen that fitd draws on.
const (
	MinWidth  = 50
	MinHeight = 16
)

const (
	// The widths from which the crew is beside the roll, has the whole height,
	// and leaves the clocks a column of their own.
	sideBySide   = 78
	tallSidebar  = 110
	threeColumns = 140
	// widest keeps the panels of a very wide screen together.
	widest = 210
	// roomyHeight is the height from which panels spread out.
	roomyHeight = 32
)

// Cover is how much of the screen a pane takes.
type Cover int

// A pane takes the roll's panel, that and the log, or everything.
const (
	RollPanel Cover = iota
	RollAndLog
	Everything
)

// Needs say how many lines each panel would like inside its frame, given its width inside.
type Needs struct {
	Cover              Cover
	Pane, Crew, Clocks func(width int) int
}

// Layout is where each panel goes, frame included. One that is left out is empty.
type Layout struct {
	Header, Footer          canvas.Rect
	Pane, Crew, Clocks, Log canvas.Rect
	// Stacked is set on a narrow screen, where panels have a rule in place of a frame.
	Stacked bool
	// CountersInHeader is set where the header has room for the crew's counters.
	CountersInHeader bool
}

// Roomy reports whether a screen is tall enough for panels to show all that they have.
func Roomy(height int) bool { return height >= roomyHeight }

// IsStacked reports whether a screen is too narrow for the crew to stand beside the roll.
func IsStacked(width int) bool { return width < sideBySide }

// Arrange lays out a screen of at least the smallest size.
func Arrange(width, height int, needs Needs) Layout {
	left := max(width-widest, 0) / 2
	width = min(width, widest)
	l := Layout{
		Header:           canvas.Rect{X: left, Width: width, Height: 1},
		Footer:           canvas.Rect{X: left, Y: height - 1, Width: width, Height: 1},
		Stacked:          IsStacked(width),
		CountersInHeader: width >= threeColumns,
	}
	body := canvas.Rect{X: left, Y: 1, Width: width, Height: height - 2}
	switch {
	case needs.Cover == Everything:
		l.Pane = body
	case l.Stacked:
		l.stack(body, needs)
	case width >= threeColumns:
		var rest, middle canvas.Rect
		l.Crew, rest = splitAcross(body, min(max(width*27/100, 40), 56))
		middle, l.Clocks = splitAcross(rest, min(rest.Width-28, max(78, width/2)))
		l.splitRollAndLog(middle, needs, 0)
	case width >= tallSidebar || needs.Cover == RollAndLog:
		sidebar, rest := splitAcross(body, sidebarWidth(width))
		l.splitSidebar(sidebar, needs.Crew(sidebar.Width-2), needs.Clocks(sidebar.Width-2))
		l.splitRollAndLog(rest, needs, 0)
	default:
		across := sidebarWidth(width)
		crew, clocks := needs.Crew(across-2), needs.Clocks(across-2)
		l.splitRollAndLog(body, Needs{Pane: func(int) int { return needs.Pane(width - across - 4) }},
			min(crew, 8)+min(clocks, 4)+4)
		var sidebar canvas.Rect
		sidebar, l.Pane = splitAcross(l.Pane, across)
		l.splitSidebar(sidebar, crew, clocks)
	}
	return l
}

func sidebarWidth(width int) int { return min(27+(width-80)/3, 42) }

// splitRollAndLog gives the roll the top of a column, of at least so many lines if they can be spared.
func (l *Layout) splitRollAndLog(column canvas.Rect, needs Needs, atLeast int) {
	if needs.Cover == RollAndLog {
		l.Pane = column
		return
	}
	// A usual height keeps the log still from one tab to the next.
	usual, leastLog := 14, 3
	switch {
	case Roomy(column.Height + 2):
		usual, leastLog = 20, 10
	case column.Height >= 20:
		leastLog = 6
	}
	top := min(max(usual, atLeast, needs.Pane(column.Width-4)+2), column.Height-leastLog)
	l.Pane, l.Log = splitDown(column, top)
}

// splitSidebar puts the clocks under the crew. The crew comes first when room
// is short, but never takes the clocks' last line.
func (l *Layout) splitSidebar(sidebar canvas.Rect, crewLines, clockLines int) {
	crew, clocks := crewLines+2, max(clockLines, 1)+2
	spare := sidebar.Height - crew - clocks
	if spare < 0 {
		clocks = max(sidebar.Height-crew, min(clocks, sidebar.Height*3/7), 3)
	} else if Roomy(sidebar.Height+2) && clockLines > 0 {
		// The clocks get a larger share if that is what it takes to draw them round.
		const linesForEach = 5
		toBeRound := clockLines*linesForEach + 1 - clocks
		share := spare * 2 / 5
		if toBeRound <= spare*2/3 {
			share = max(share, toBeRound)
		}
		clocks += share
	}
	l.Crew, l.Clocks = splitDown(sidebar, sidebar.Height-clocks)
}

// stack puts the crew and the clocks, without frames, above the roll and the log.
func (l *Layout) stack(body canvas.Rect, needs Needs) {
	l.Crew, body = splitDown(body, min(needs.Crew(body.Width), max(body.Height/4, 3)))
	l.Clocks, body = splitDown(body, min(needs.Clocks(body.Width), max(body.Height/8, 1)))
	if needs.Cover == RollAndLog {
		l.Pane = body
		return
	}
	leastLog := max(body.Height/4, 2)
	l.Pane, l.Log = splitDown(body, min(needs.Pane(body.Width-2)+1, body.Height-leastLog))
}

func splitDown(r canvas.Rect, height int) (top, bottom canvas.Rect) {
	top, bottom = r, r
	top.Height, bottom.Y, bottom.Height = height, r.Y+height, r.Height-height
	return top, bottom
}

func splitAcross(r canvas.Rect, width int) (left, right canvas.Rect) {
	left, right = r, r
	left.Width, right.X, right.Width = width, r.X+width, r.Width-width
	return left, right
}
