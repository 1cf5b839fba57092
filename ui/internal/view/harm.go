package view

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/tracker"
)

// WorstFirst returns harms in the order in which they are always listed.
func WorstFirst(harms []tracker.Harm) []tracker.Harm {
	return slices.SortedStableFunc(slices.Values(harms), func(a, b tracker.Harm) int {
		return cmp.Compare(b.Level, a.Level)
	})
}

// HarmName writes a harm as it is typed: "2 Stabbed".
func HarmName(harm tracker.Harm) string { return Join(" ", fmt.Sprint(harm.Level), string(harm.Text)) }

// HarmPenalty says what a row of harm does.
func HarmPenalty(level tracker.HarmLevel) string {
	switch level {
	case tracker.Lesser:
		return "less effect"
	case tracker.Moderate:
		return "-1d"
	case tracker.Severe:
		return "needs help"
	case tracker.Fatal:
		return "fatal"
	default:
		return "no penalty"
	}
}

// ShowsHealing reports whether a character's healing clock is in use.
func ShowsHealing(game tracker.Game, ch tracker.Character) bool {
	return ch.Healing > 0 || len(ch.Harm) > 0 && slices.Contains(game.FortuneReadings(), tracker.Recovery)
}

// DeadlyHarm warns of harm that full rows would make fatal. It is "" if there is none.
func DeadlyHarm(ch tracker.Character) string {
	if level := ch.DeadlyHarm(); level < tracker.Fatal && !ch.Dead() {
		return fmt.Sprintf("more harm of level %d or worse is fatal", level)
	}
	return ""
}

// harmMarked tells harm by the row in which it landed.
func harmMarked(change tracker.Change) Text {
	text := "Harm " + HarmName(tracker.Harm{Level: tracker.HarmLevel(change.After), Text: change.Subject})
	if change.Kills() {
		text += " (FATAL)"
	}
	if change.After > change.Before {
		return Say(Danger, text).Add(Plain, ", moved up from a full row")
	}
	return Say(Danger, text)
}

// ArmorName names an armor box.
func ArmorName(box tracker.Armor) string {
	if box == tracker.PlainArmor {
		return string(box)
	}
	return string(box) + " armor"
}

func tellHarmTaken(s *Story, e tracker.Event) {
	s.Subject = "Harm"
	tone := Plain
	if e.Level == tracker.Fatal {
		tone = Danger
	}
	penalty := HarmPenalty(e.Level - tracker.HarmLevel(e.HarmRelief))
	s.Deed = Say(tone, fmt.Sprintf("takes level %d harm (%s): %s", e.Level, penalty, e.Subject))
	if e.MovedUp {
		s.Deed = s.Deed.Add(Plain, ", moved up from a full row")
	}
}

func tellHarmRemoved(s *Story, e tracker.Event) {
	s.Subject, s.Deed = "Harm", plain(fmt.Sprintf("is rid of level %d harm: %s", e.Level, e.Subject))
}

func tellArmorRestored(s *Story, e tracker.Event) {
	s.Subject = "Armor"
	switch {
	case e.Who == "":
		s.Deed = plain("The crew's armor is restored")
	case e.Subject == "":
		s.Deed = plain("restores all armor")
	default:
		s.Deed = plain("restores " + ArmorName(tracker.Armor(e.Subject)))
	}
}
