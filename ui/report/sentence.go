package report

import (
	"cmp"
	"fmt"

	"github.com/fitd-cli/fitd/tracker"
)

// Sentence tells an event in one line, as undo and redo name it.
func (t Theme) Sentence(e tracker.Event) string {
	if rolled(e) {
		s := t.story(e)
		return join(", ", append([]string{join(" ", s.who, s.what) + ": " + s.verdict, when(s.stress != "", "stress "+s.stress)}, s.after...)...)
	}
	if e.Tick.Clock != "" {
		return t.clockSentence(e)
	}
	if e.Who == "" {
		return "The crew's armor is restored"
	}
	text := string(e.Who) + " " + t.deed(e)
	if len(e.Marks) > 0 && e.Marks[0].Retires {
		text += ", " + t.Danger.Paint("and retires")
	}
	return text
}

func rolled(e tracker.Event) bool { return e.Roll != nil || e.D20 != nil }

func (t Theme) clockSentence(e tracker.Event) string {
	switch k := e.Tick; e.Kind {
	case tracker.ClockAdded:
		return fmt.Sprintf("New clock: %s, %s", k.Clock, Count(k.Segments, "segment"))
	case tracker.ClockRemoved:
		return fmt.Sprintf("Clock removed: %s, at %d/%d", k.Clock, k.After, k.Segments)
	default:
		return t.tick(k)
	}
}

// deed is what a character did, when it took no dice.
func (t Theme) deed(e tracker.Event) string {
	switch e.Kind {
	case tracker.StressChanged:
		m := e.Marks[0]
		if m.Cost < 0 {
			return fmt.Sprintf("clears %d stress, %s", m.Before-m.After, t.change(m))
		}
		return fmt.Sprintf("marks %d stress, %s", m.Cost, t.change(m))
	case tracker.FlashbackTaken:
		return fmt.Sprintf("flashes back for %d stress, %s", e.Marks[0].Cost, t.change(e.Marks[0]))
	case tracker.ViceSkipped:
		return fmt.Sprintf("skips vice for %d stress, %s", e.Marks[0].Cost, t.change(e.Marks[0]))
	case tracker.TraumaAdded:
		return "takes a trauma: " + string(e.Subject)
	case tracker.TraumaNamed:
		return "names the trauma: " + string(e.Subject)
	case tracker.TraumaRemoved:
		return "is rid of a trauma: " + condition(e.Subject)
	case tracker.HarmTaken:
		return fmt.Sprintf("takes level %d harm (%s): %s%s", e.Level, HarmPenalty(e.Level), e.Subject, when(e.MovedUp, ", moved up from a full row"))
	case tracker.HarmRemoved:
		return fmt.Sprintf("is rid of level %d harm: %s", e.Level, e.Subject)
	case tracker.ArmorSpent:
		return "spends " + ArmorName(tracker.Armor(e.Subject))
	case tracker.ArmorRestored:
		return "restores " + ArmorName(tracker.Armor(cmp.Or(e.Subject, "all")))
	case tracker.CharacterAdded:
		return join(": ", "joins the crew", settings(e.Settings))
	case tracker.CharacterSet:
		return "now has " + settings(e.Settings)
	case tracker.CharacterRenamed:
		return "is the new name of " + string(e.Subject)
	default:
		return "leaves the crew"
	}
}

func condition(name tracker.Name) string { return string(cmp.Or(name, "unnamed")) }

func settings(all []tracker.Setting) string {
	var parts []string
	for _, s := range all {
		parts = append(parts, fmt.Sprint(SettingName(s), " ", s.Value))
	}
	return join(", ", parts...)
}

// SettingName names the number that a setting changes.
func SettingName(s tracker.Setting) string {
	return join(" ", string(s.Trait), map[tracker.Field]string{
		tracker.ResistDiceField:  "resist dice",
		tracker.StressBoxesField: "stress boxes",
		tracker.TraumaLimitField: "trauma limit",
	}[s.Field])
}
