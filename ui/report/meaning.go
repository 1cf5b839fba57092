package report

import (
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
)

// Notice is what the licence of the Blades in the Dark SRD asks us to show.
const Notice = "This work is based on Blades in the Dark (found at http://www.bladesinthedark.com/), " +
	"product of One Seven Design, developed and authored by John Harper, and licensed for our use " +
	"under the Creative Commons Attribution 3.0 Unported license (http://creativecommons.org/licenses/by/3.0/).\n" +
	"fitd is unofficial, and is not endorsed by One Seven Design or John Harper."

const overindulgence = "Choose one: attract trouble (another entanglement), brag (+2 heat), " +
	"get lost (gone for weeks, back healed), or get tapped (find a new purveyor)."

// fortuneLabels names each reading's outcomes, best first.
var fortuneLabels = map[tracker.FortuneReading][]string{
	tracker.Plain:      {"Exceptional", "Good", "Mixed", "Poor"},
	tracker.Engagement: {"Controlled, ahead", "Controlled", "Risky", "Desperate"},
	tracker.Project:    downtimeLabels(func(n int) string { return Count(n, "tick") }),
	tracker.Recovery:   downtimeLabels(func(n int) string { return Count(n, "healing tick") }),
	tracker.Heat:       downtimeLabels(func(n int) string { return fmt.Sprint("Heat -", n) }),
	tracker.Asset:      {"Tier +2", "Tier +1", "Tier", "Tier -1"},
}

func downtimeLabels(label func(ticks int) string) []string {
	var labels []string
	for _, outcome := range roller.Outcomes() {
		labels = append(labels, label(tracker.DowntimeTicks(outcome)))
	}
	return labels
}

// verdict is a roll's result in a word or two.
func verdict(e tracker.Event) string {
	switch r := e.Roll; {
	case r.Overindulged:
		return "Overindulged"
	case e.Kind == tracker.ResistRoll, e.Kind == tracker.ViceRoll:
		return price(e.Marks[0].Cost)
	case e.Kind == tracker.FortuneRoll:
		return fortuneLabels[r.Reading][slices.Index(roller.Outcomes(), r.Outcome)]
	default:
		return Title(r.Outcome)
	}
}

// meaning says in plain words what a roll did.
func meaning(e tracker.Event) string {
	switch r := e.Roll; {
	case r.Overindulged:
		return overindulgence
	case e.Kind == tracker.ViceRoll:
		return "You indulge, and stop in time."
	case e.Kind == tracker.ResistRoll:
		return "The consequence is reduced or avoided."
	case e.Kind == tracker.FortuneRoll:
		return fortuneMeaning(e)
	default:
		return actionMeaning(r.Stakes, r.Outcome)
	}
}

func actionMeaning(s tracker.Stakes, outcome roller.Outcome) string {
	effect := string(s.EffectOf(outcome)) + " effect"
	switch outcome {
	case roller.Critical:
		return "You do it, and better than hoped: " + effect + "."
	case roller.Success:
		return "You do it, with " + effect + "."
	case roller.Partial:
		return map[tracker.Position]string{
			tracker.Controlled: "Withdraw, or take " + effect + " and a minor consequence.",
			tracker.Risky:      "You do it, with " + effect + " and a consequence.",
			tracker.Desperate:  "You do it, with " + effect + " and a severe consequence.",
		}[s.Position]
	default:
		return map[tracker.Position]string{
			tracker.Controlled: "You falter: withdraw, or press on from a risky position.",
			tracker.Risky:      "It goes badly: a consequence, or the chance is lost.",
			tracker.Desperate:  "The worst: a severe consequence, or the chance is lost.",
		}[s.Position]
	}
}

func fortuneMeaning(e tracker.Event) string {
	switch r := e.Roll; {
	case r.Reading == tracker.Engagement && r.Outcome == roller.Critical:
		return "You start in a controlled position, past the first obstacle."
	case r.Reading == tracker.Recovery && e.Tick.Segments == 0:
		return "There is no harm to heal."
	default:
		return map[tracker.FortuneReading]string{
			tracker.Plain:      "That is how things turn out.",
			tracker.Engagement: "That is your position when the action starts.",
			tracker.Project:    "The project moves on by that much.",
			tracker.Recovery:   "They go on the healing clock.",
			tracker.Heat:       "The crew clears that much heat.",
			tracker.Asset:      "That is the quality of the asset.",
		}[r.Reading]
	}
}

// HarmPenalty says what a row of harm does.
func HarmPenalty(level tracker.HarmLevel) string {
	return []string{"less effect", "-1d", "needs help", "fatal"}[level-tracker.Lesser]
}

// ArmorName names an armor box.
func ArmorName(box tracker.Armor) string {
	return string(box) + when(box != tracker.Armors()[0], " armor")
}
