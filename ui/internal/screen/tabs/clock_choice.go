package tabs

import (
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/live"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
)

// clockField chooses one of some clocks or none, and is left out while there is nothing to choose.
func clockField(key, name string, clocks []tracker.Clock, chosen *tracker.ID) []widget.Field {
	if len(clocks) == 0 {
		return nil
	}
	text := canvas.Say(canvas.Faint, "No clock")
	for _, clock := range clocks {
		if clock.ID == *chosen {
			text = clockName(clock)
		}
	}
	return []widget.Field{pinnedInLine(widget.Choice(key, name, text, chosen, clockIDs(clocks)))}
}

// forgetClosedClock clears the choice of a clock that is full or has been removed.
func forgetClosedClock(c tracker.Campaign, chosen *tracker.ID) {
	if clock, found := live.FindClock(c, *chosen); !found || clock.Left() == 0 {
		*chosen = 0
	}
}

func clockName(clock tracker.Clock) canvas.Text {
	return canvas.Say(widget.ClockInk(clock), string(clock.Name)).Clip(14)
}

// clockIDs lists 0 for none, and then the clocks.
func clockIDs(clocks []tracker.Clock) []tracker.ID {
	ids := []tracker.ID{0}
	for _, clock := range clocks {
		ids = append(ids, clock.ID)
	}
	return ids
}

func isDanger(clock tracker.Clock) bool { return clock.Danger }

func isProgress(clock tracker.Clock) bool { return !clock.Danger }
