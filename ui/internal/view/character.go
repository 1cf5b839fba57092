package view

import (
	"fmt"

	"github.com/fitd-cli/fitd/tracker"
)

// Fate is "Dead" or "Retired" for a character who rolls no more, and otherwise "".
func Fate(ch tracker.Character) string {
	switch {
	case ch.Dead():
		return "Dead"
	case ch.Retired():
		return "Retired"
	default:
		return ""
	}
}

// SettingName names the number that a setting changes.
func SettingName(s tracker.Setting) string {
	return Join(" ", string(s.Trait), map[tracker.Field]string{
		tracker.ResistDiceField:  "resist dice",
		tracker.StressBoxesField: "stress boxes",
		tracker.TraumaLimitField: "trauma limit",
	}[s.Field])
}

func listSettings(settings []tracker.Setting) string {
	var parts []string
	for _, s := range settings {
		parts = append(parts, fmt.Sprint(SettingName(s), " ", s.Value))
	}
	return Join(", ", parts...)
}

func tellCharacterAdded(s *Story, e tracker.Event) {
	s.Subject, s.Deed = "Crew", plain(Join(": ", "joins the crew", listSettings(e.Settings)))
}

func tellCharacterSet(s *Story, e tracker.Event) {
	s.Subject, s.Deed = "Sheet", plain("now has "+listSettings(e.Settings))
}

func tellCharacterRenamed(s *Story, e tracker.Event) {
	s.Subject, s.Deed = "Sheet", plain("is the new name of "+string(e.Subject))
}

func tellCharacterRemoved(s *Story, _ tracker.Event) {
	s.Subject, s.Deed = "Crew", plain("leaves the crew")
}
