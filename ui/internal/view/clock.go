package view

import (
	"fmt"

	"github.com/fitd-cli/fitd/tracker"
)

// HealingClock returns a character's healing as a clock like any other.
func HealingClock(ch tracker.Character) tracker.Clock {
	return tracker.Clock{Name: "Healing", Filled: ch.Healing, Segments: tracker.HealingSegments}
}

// ClockChange tells what an event did to a clock: "Vault 0 → 2/4".
func ClockChange(k tracker.Tick) Text {
	name := k.Clock
	if name == "" {
		name = "Healing"
	}
	if k.Ticks == 0 {
		return plain(fmt.Sprintf("%s stays at %d/%d", name, k.After, k.Segments))
	}
	text := plain(fmt.Sprintf("%s %d → %d/%d", name, k.Before, k.After, k.Segments))
	switch {
	case k.Healed > 0:
		return JoinText(", ", text, Say(Good, "all harm drops "+Count(k.Healed, "level")))
	case k.After == k.Segments:
		return JoinText(", ", text, Say(Strong, "full"))
	default:
		return text
	}
}

func tellClockAdded(s *Story, e tracker.Event) {
	s.Subject = "Clock"
	s.Deed = plain(fmt.Sprintf("New clock: %s, %s", e.Tick.Clock, Count(e.Tick.Segments, "segment")))
}

func tellClockTicked(s *Story, e tracker.Event) {
	s.Subject, s.Deed = "Clock", ClockChange(e.Tick)
}

func tellClockRemoved(s *Story, e tracker.Event) {
	s.Subject = "Clock"
	s.Deed = plain(fmt.Sprintf("Clock removed: %s, at %d/%d", e.Tick.Clock, e.Tick.After, e.Tick.Segments))
}
