package view

import (
	"slices"

	"github.com/fitd-cli/fitd/tracker"
)

// ConsequenceName says what a consequence is, before any reduction: "harm 2 Stabbed", "3 ticks on Alarm".
func ConsequenceName(q tracker.Consequence) string {
	switch {
	case q.Harm.Level > 0:
		return "harm " + HarmName(q.Harm)
	case q.Clock != "":
		return Count(q.Ticks, "tick") + " on " + string(q.Clock)
	default:
		return "a consequence"
	}
}

// whatIsLeft says what resisting or armor made of a consequence.
func whatIsLeft(e tracker.Event) string {
	q := e.Consequence
	switch {
	case q == nil || !q.Avoid && q.Harm.Level == 0 && q.Clock == "":
		return "The consequence is reduced or avoided."
	case slices.ContainsFunc(e.Changes, isHarm) || e.Tick.Ticks > 0:
		return "You face " + ConsequenceName(*q) + ", and reduce it."
	default:
		return "You face " + ConsequenceName(*q) + ", and avoid it."
	}
}

func isHarm(change tracker.Change) bool { return change.Kind == tracker.HarmChange }

func isArmor(change tracker.Change) bool { return change.Kind == tracker.ArmorChange }

// protecting begins the deed of someone who faces a teammate's consequence.
func protecting(q *tracker.Consequence) string {
	if q == nil || q.For == "" {
		return ""
	}
	return "protects " + string(q.For) + " and"
}

func tellConsequenceTaken(s *Story, e tracker.Event) {
	q := e.Consequence
	s.Subject, s.Deed = "Consequence", plain(Join(" ", protecting(q), "takes", ConsequenceName(*q)))
	// Harm that lands in its own row needs no second telling, unless it kills.
	s.After = remainder(e, func(change tracker.Change) bool {
		return isHarm(change) && change.After == change.Before && !change.Kills()
	})
}

func tellArmorSpent(s *Story, e tracker.Event) {
	s.Subject, s.Deed = "Armor", plain("spends "+ArmorName(tracker.Armor(e.Subject)))
	q := e.Consequence
	if q == nil {
		return
	}
	var boxes []string
	for _, box := range q.Armor {
		boxes = append(boxes, ArmorName(box))
	}
	s.Deed = plain(Join(" ", protecting(q), "spends", Join(" and ", boxes...), "against", ConsequenceName(*q)))
	s.After = remainder(e, isArmor)
	if s.After == nil && (q.Avoid || q.Harm.Level > 0) {
		s.After = []Text{Say(Good, "None is left")}
	}
}

// remainder lists what a consequence left on the clocks and sheets, but for what is already told.
func remainder(e tracker.Event, isTold func(tracker.Change) bool) []Text {
	var after []Text
	if e.Tick.Segments > 0 {
		after = append(after, ClockChange(e.Tick))
	}
	return append(after, Changes(e.Who, slices.DeleteFunc(slices.Clone(e.Changes), isTold))...)
}
