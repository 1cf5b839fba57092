package style

import (
	"fmt"

	"charm.land/lipgloss/v2"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/words"
)

// StressTrack draws a character's boxes: marked, about to be, and free. The gap
// follows each box. Pending is what the roll being set up would cost them, if anything.
func (p Palette) StressTrack(game tracker.Game, ch tracker.Character, pending tracker.Mark, gap string) string {
	style := p.Stress
	if pending.Trauma || words.Strained(game, ch) {
		style = p.Bad
	}
	free := int(ch.StressBoxes - ch.Stress)
	spending := max(min(int(pending.Cost), free), 0)
	return repeat(style, "■"+gap, int(ch.Stress)) + repeat(p.Bold(style), "▪"+gap, spending) +
		repeat(p.Line, "□"+gap, free-spending)
}

// StressFigure colours [words.StressFigure].
func (p Palette) StressFigure(game tracker.Game, ch tracker.Character, pending tracker.Mark) string {
	figure, after := words.StressFigure(ch, pending)
	style := lipgloss.NewStyle()
	if after > ch.Stress {
		style = p.Bold(p.Stress)
	}
	switch {
	case pending.Trauma:
		style = p.Alarm
	case words.Strained(game, ch):
		style = p.Danger
	}
	return style.Render(figure)
}

// TraumaTrack draws a dot for each trauma that a character can take.
func (p Palette) TraumaTrack(ch tracker.Character) string {
	return p.dots(p.Bad, len(ch.Traumas), ch.TraumaLimit)
}

// Rating draws an action's dots: four, or five for those who have them.
func (p Palette) Rating(rating tracker.Rating) string {
	const usual = 4
	return p.dots(lipgloss.NewStyle(), int(rating), usual)
}

func (p Palette) dots(style lipgloss.Style, filled, of int) string {
	return repeat(style, "●", filled) + repeat(p.Line, "○", of-filled)
}

// ClockStyle is green for progress and red for danger.
func (p Palette) ClockStyle(clock tracker.Clock) lipgloss.Style {
	if clock.Danger {
		return p.Bad
	}
	return p.Success
}

// ClockTrack draws a clock's segments: dots for progress, and diamonds for danger.
func (p Palette) ClockTrack(clock tracker.Clock) string {
	if clock.Danger {
		return repeat(p.ClockStyle(clock), "◆", clock.Filled) + repeat(p.Line, "◇", clock.Left())
	}
	return p.dots(p.ClockStyle(clock), clock.Filled, clock.Segments)
}

// ClockFigure gives a clock in numbers: "2/6", or "6/6 full".
func (p Palette) ClockFigure(clock tracker.Clock) string {
	figure := fmt.Sprint(clock.Filled, "/", clock.Segments)
	if clock.Left() == 0 {
		return p.Bold(p.ClockStyle(clock)).Render(figure + " full")
	}
	return figure
}
