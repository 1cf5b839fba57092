package view

import (
	"fmt"

	"github.com/fitd-cli/fitd/tracker"
)

// Fate is "Dead" or "Retired" for a character who rolls no more, and otherwise "".
func Fate(w tracker.Words, ch tracker.Character) string {
	switch {
	case ch.Dead():
		return "Dead"
	case ch.Retired():
		return w.Say("Retired")
	default:
		return ""
	}
}

// SettingName names the number that a setting changes.
func SettingName(w tracker.Words, s tracker.Setting) string {
	return Join(" ", string(s.Trait), w.Say(map[tracker.Field]string{
		tracker.ResistDiceField:  "resist dice",
		tracker.StressBoxesField: "stress boxes",
		tracker.TraumaLimitField: "trauma limit",
	}[s.Field]))
}

func listSettings(e tracker.Event) string {
	var parts []string
	for _, s := range e.Settings {
		parts = append(parts, fmt.Sprint(SettingName(e.Words, s), " ", s.Value))
	}
	return Join(", ", parts...)
}

func tellCharacterAdded(s *Story, e tracker.Event) {
	s.Subject, s.Deed = "Crew", plain(Join(": ", "joins the crew", listSettings(e)))
}

func tellCharacterSet(s *Story, e tracker.Event) {
	s.Subject, s.Deed = "Sheet", plain("now has "+listSettings(e))
}

func tellCharacterRenamed(s *Story, e tracker.Event) {
	s.Subject, s.Deed = "Sheet", plain("is the new name of "+string(e.Subject))
}

func tellCharacterRemoved(s *Story, _ tracker.Event) {
	s.Subject, s.Deed = "Crew", plain("leaves the crew")
}
