package panels

import (
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
)

// Clocks is the campaign's clocks: round where there is room, and otherwise a line each.
type Clocks struct {
	Clocks []tracker.Clock
	Choose func(tracker.ID) error
}

// Height returns the lines that the panel would like.
func (c Clocks) Height() int { return len(c.Clocks) }

// pick returns at most so many clocks, in their order. Full ones give way to open ones, and old to new.
func (c Clocks) pick(most int) []tracker.Clock {
	picked := slices.Clone(c.Clocks)
	for len(picked) > max(most, 0) {
		i := slices.IndexFunc(picked, func(clock tracker.Clock) bool { return clock.Left() == 0 })
		picked = slices.Delete(picked, max(i, 0), max(i, 0)+1)
	}
	return picked
}

// Draw draws the panel in its frame.
func (c Clocks) Draw(area canvas.Area) {
	frame := widget.Frame{Title: canvas.Say(canvas.Bold, "Clocks"), Ink: canvas.Line}
	shown := c.pick(area.Height - 2)
	if hidden := len(c.Clocks) - len(shown); hidden > 0 {
		frame.Asides = []canvas.Text{canvas.Sayf(canvas.Faint, "+%d more", hidden)}
	}
	inside := frame.DrawTight(area).RightOf(1)
	area.OnClick(func() error { return c.Choose(0) })
	switch {
	case len(c.Clocks) == 0:
		inside.Write(0, 0, widget.Hint("K", "adds a clock"))
	case !inside.Theme().CanPaint() || !c.drawRound(inside):
		c.drawLines(inside, shown)
	}
}

func (c Clocks) drawLines(area canvas.Area, clocks []tracker.Clock) {
	const figure = len(" 10/12")
	names, segments := 0, 0
	for _, clock := range clocks {
		names, segments = max(names, clockLabel(clock).Width()), max(segments, clock.Segments)
	}
	room := area.Width - figure + 1
	if segments >= 10 {
		room--
	}
	segments = min(segments, room-1-min(names, 6))
	names = min(names, room-1-segments)
	for y, clock := range clocks {
		line := clockLabel(clock).Fit(names).Add(canvas.Plain, " ")
		if clock.Segments <= segments {
			line = line.Then(widget.ClockSegments(clock))
		} else if clock.Danger {
			line = line.Add(canvas.Bad, "danger")
		}
		area.Write(0, y, line.Pad(names+1+segments).Add(canvas.Plain, " ").Then(widget.ClockFigure(clock)))
		area.Line(y).OnClick(func() error { return c.Choose(clock.ID) })
	}
}

// clockLabel puts a secret clock's name in brackets.
func clockLabel(clock tracker.Clock) canvas.Text {
	if clock.Secret {
		return canvas.Say(canvas.Faint, "("+string(clock.Name)+")")
	}
	return canvas.Say(canvas.Plain, string(clock.Name))
}

// drawRound draws the clocks as discs, as large as lets them all fit. It reports whether any size did.
func (c Clocks) drawRound(area canvas.Area) bool {
	const largest, smallest, labelWidth = 8, 4, 11
	for lines := largest; lines >= smallest; lines-- {
		width := 2*lines + 2 + labelWidth
		across := area.Width / width
		if across == 0 || (len(c.Clocks)+across-1)/across*(lines+1)-1 > area.Height {
			continue
		}
		for i, clock := range c.Clocks {
			cell := area.Part(i%across*(area.Width/across), i/across*(lines+1), area.Width/across, lines)
			widget.RoundClock(cell, clock, lines)
			label := cell.RightOf(2*lines + 2)
			name := clockLabel(clock).Or(canvas.Bold).Wrap(label.Width)
			sort := canvas.Say(widget.ClockInk(clock), "progress")
			if clock.Danger {
				sort = canvas.Say(widget.ClockInk(clock), "danger")
			}
			words := slices.Concat(name[:min(len(name), 2)], []canvas.Text{widget.ClockFigure(clock), sort})
			label.Below((lines - len(words)) / 2).Lines(words)
			cell.OnClick(func() error { return c.Choose(clock.ID) })
		}
		return true
	}
	return false
}

// PackedHeight returns the lines that the clocks take side by side.
func (c Clocks) PackedHeight(width int) int {
	return len(canvas.Flow(width-1, "  ", c.packed(c.Clocks, true)...))
}

func (c Clocks) packed(clocks []tracker.Clock, withSegments bool) []canvas.Text {
	items := make([]canvas.Text, len(clocks))
	for i, clock := range clocks {
		mark := widget.ClockSegments(clock)
		if !withSegments || clock.Segments > 12 {
			mark = widget.ClockSegments(tracker.Clock{Filled: 1, Segments: 1, Danger: clock.Danger})
		}
		items[i] = canvas.Join(" ", clockLabel(clock).Clip(10), mark, widget.ClockFigure(clock))
	}
	return items
}

// DrawPacked draws the clocks side by side, with no frame, and after them the first aside that fits.
func (c Clocks) DrawPacked(area canvas.Area, asides []canvas.Text) {
	area.OnClick(func() error { return c.Choose(0) })
	area = area.RightOf(1)
	lines := canvas.Flow(area.Width, "  ", c.packed(c.Clocks, true)...)
	for shown := min(len(c.Clocks), area.Height*area.Width/8); len(lines) > area.Height && shown >= 0; shown-- {
		items := c.packed(c.pick(shown), false)
		if hidden := len(c.Clocks) - shown; hidden > 0 {
			items = append(items, canvas.Sayf(canvas.Faint, "+%d", hidden))
		}
		lines = canvas.Flow(area.Width, "  ", items...)
	}
	area.Lines(lines)
	for _, aside := range asides {
		if last := len(lines) - 1; last >= 0 && lines[last].Width()+2+aside.Width() < area.Width {
			area.Part(0, 0, area.Width-1, area.Height).WriteRight(last, aside)
			return
		}
	}
}
