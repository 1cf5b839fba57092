package view

import (
	"fmt"

	"github.com/fitd-cli/fitd/tracker"
)

// ActivityCount sets a number of downtime activities against the free ones: "1 of 2".
func ActivityCount(done int) string {
	if done > tracker.FreeActivities {
		return fmt.Sprintf("%d, past the %d free", done, tracker.FreeActivities)
	}
	return fmt.Sprintf("%d of %d", done, tracker.FreeActivities)
}

// Activities tells what a character has done in this downtime: "1 of 2 (vice)".
func Activities(ch tracker.Character) string {
	text := ActivityCount(len(ch.Activities))
	if len(ch.Activities) > 0 {
		text += " (" + Join(", ", ch.Activities...) + ")"
	}
	if ch.SkippedVice {
		text += "; skipped vice"
	}
	if ch.Overindulged {
		text += "; overindulged, and has yet to choose"
	}
	return text
}

// PhaseName names the phase, with any entanglements that are still to be rolled. It is "" before the first.
func PhaseName(c tracker.Campaign) string {
	if c.EntanglementsDue == 0 {
		return Title(c.Phase)
	}
	return Join(", ", Title(c.Phase), Count(c.EntanglementsDue, "entanglement")+" to roll")
}

func tellScoreStarted(s *Story, e tracker.Event) {
	s.Subject, s.Deed = "Score", Say(Strong, "A score begins").Add(Plain, ": armor and uses of abilities are restored")
	s.After = Changes("", e.Changes)
}

func tellDowntimeStarted(s *Story, e tracker.Event) {
	s.Subject, s.Deed = "Downtime", Say(Strong, "Downtime begins").Add(Plain, ": special armor is restored")
	s.After = Changes("", e.Changes)
}

func tellTrained(s *Story, e tracker.Event) {
	s.Subject = "Train"
	s.Deed, s.After = counted(e, "trains")
}

func tellRollRaised(s *Story, e tracker.Event) {
	raised := e.Raised
	label := ReadingLabel(e.Words, tracker.Setup{Reading: raised.Reading, Tier: raised.Tier}, raised.Outcome)
	s.Subject = "Raise"
	s.Deed = plain("raises the "+string(raised.Reading)+" roll to ").Add(OutcomeTone(raised.Outcome), label)
	if e.Tick.Segments > 0 {
		s.After = append(s.After, ClockChange(e.Tick))
	}
	s.After = append(s.After, Changes(e.Who, e.Changes)...)
}
