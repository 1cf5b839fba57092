package widget

import (
	"fmt"
	"math"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
)

// Rating draws an action's dots: four, or five for those who have them.
func Rating(rating tracker.Rating) canvas.Text {
	const usual = 4
	return canvas.Repeat(canvas.Plain, "●", int(rating)).Then(canvas.Repeat(canvas.Line, "○", usual-int(rating)))
}

// StressTrack is a character's stress, and what the roll being set up would add.
type StressTrack struct {
	Marked, Boxes tracker.Stress
	Pending       tracker.Mark
}

// ink is red once a push would be a trauma.
func (s StressTrack) ink() canvas.Ink {
	if s.Pending.Trauma || s.Boxes-s.Marked <= 2 {
		return canvas.Bad
	}
	return canvas.Stress
}

// Draw draws the boxes: marked, about to be, and free. Gap follows each one.
func (s StressTrack) Draw(gap string) canvas.Text {
	spending := max(min(s.Pending.Cost, s.Boxes-s.Marked), 0)
	return canvas.Repeat(s.ink(), "■"+gap, int(s.Marked)).
		Then(canvas.Repeat(s.ink()|canvas.Bold, "▪"+gap, int(spending))).
		Then(canvas.Repeat(canvas.Line, "□"+gap, int(s.Boxes-s.Marked-spending)))
}

// Figure gives the same in numbers: "4/9", or "4 → 6" with a cost in view.
func (s StressTrack) Figure(arrow string) canvas.Text {
	switch {
	case s.Pending.Cost > 0 && s.Pending.Trauma:
		return canvas.Sayf(canvas.Alarm, "%d%s%d", s.Marked, arrow, s.Marked+s.Pending.Cost)
	case s.Pending.Cost > 0:
		return canvas.Sayf(s.ink()|canvas.Bold, "%d%s%d", s.Marked, arrow, s.Pending.After)
	case s.ink() == canvas.Bad:
		return canvas.Sayf(canvas.Danger, "%d/%d", s.Marked, s.Boxes)
	default:
		return canvas.Sayf(canvas.Plain, "%d/%d", s.Marked, s.Boxes)
	}
}

// ClockInk is green for progress and red for danger.
func ClockInk(clock tracker.Clock) canvas.Ink {
	if clock.Danger {
		return canvas.Bad
	}
	return canvas.Success
}

// ClockSegments draws a clock as a row: dots for progress, diamonds for danger.
func ClockSegments(clock tracker.Clock) canvas.Text {
	full, empty := "●", "○"
	if clock.Danger {
		full, empty = "◆", "◇"
	}
	return canvas.Repeat(ClockInk(clock), full, clock.Filled).Then(canvas.Repeat(canvas.Line, empty, clock.Left()))
}

// ClockFigure gives a clock in numbers.
func ClockFigure(clock tracker.Clock) canvas.Text {
	if clock.Left() == 0 {
		return canvas.Say(ClockInk(clock)|canvas.Bold, "full")
	}
	return canvas.Say(canvas.Plain, fmt.Sprint(clock.Filled, "/", clock.Segments))
}

// RoundClock draws a clock as a disc, so many lines tall and twice as many columns wide.
func RoundClock(area canvas.Area, clock tracker.Clock, lines int) {
	for y := range lines {
		for x := range 2 * lines {
			area.Pixels(x, y, clockPixel(clock, x, 2*y, lines), clockPixel(clock, x, 2*y+1, lines))
		}
	}
}

func clockPixel(clock tracker.Clock, x, y, radius int) canvas.Ink {
	right, up := float64(x-radius)+0.5, float64(radius-y)-0.5
	if right*right+up*up > float64(radius*radius) {
		return canvas.Plain
	}
	turn := math.Atan2(right, up) / (2 * math.Pi) // clockwise from the top
	if turn < 0 {
		turn++
	}
	segment := int(turn * float64(clock.Segments))
	inks := [2]canvas.Ink{canvas.Success, canvas.SuccessShade}
	switch {
	case segment >= clock.Filled:
		inks = [2]canvas.Ink{canvas.Hollow, canvas.HollowShade}
	case clock.Danger:
		inks = [2]canvas.Ink{canvas.Bad, canvas.BadShade}
	}
	return inks[segment%2]
}
