package words

import (
	"fmt"

	"github.com/fitd-cli/fitd/tracker"
)

// activityCount sets a number of downtime activities against the free ones: "1 of 2".
func activityCount(done, free int) string {
	if done > free {
		return fmt.Sprintf("%d, past the %d free", done, free)
	}
	return fmt.Sprintf("%d of %d", done, free)
}

// Activities tells what a character has done in this downtime: "1 of 2 (vice)".
func Activities(c tracker.Campaign, ch tracker.Character) string {
	text := activityCount(len(ch.Activities), c.FreeActivities(ch))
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
	name := Title(c.Phase)
	if c.AtWar {
		name += ", at war"
	}
	if c.EntanglementsDue == 0 {
		return name
	}
	return Join(", ", name, Count(c.EntanglementsDue, "entanglement")+" to roll")
}

func tellScoreStarted(s *Story, e tracker.Event) {
	s.Subject, s.Deed = "Score", Say(Strong, "A score begins").Add(Plain, ": armor and uses of abilities are restored")
	s.After = Changes("", e.Changes)
}

func tellDowntimeStarted(s *Story, e tracker.Event) {
	s.Subject, s.Deed = "Downtime", Say(Strong, "Downtime begins").Add(Plain, ": special armor is restored")
	s.After = Changes("", e.Changes)
}

func tellPaidOff(s *Story, e tracker.Event) {
	s.Subject, s.Deed, s.After = "Payoff", Say(Strong, "The payoff"), Changes("", e.Changes)
}

func tellGameChanged(s *Story, e tracker.Event) {
	s.Subject, s.Deed = "Game", plain("The game is now "+string(e.Subject))
}

// RaisedLabel says what a raised roll has come to: "5 ticks".
func RaisedLabel(e tracker.Event) string {
	raised := e.Raised
	return ReadingLabel(e.Words, tracker.Setup{Reading: raised.Reading, Tier: raised.Tier, Quality: raised.Quality}, raised.Outcome)
}

func tellTrained(s *Story, e tracker.Event) {
	s.Subject = "Train"
	s.Deed, s.After = counted(e, "trains")
}

func tellRollRaised(s *Story, e tracker.Event) {
	raised := e.Raised
	s.Subject = "Raise"
	s.Deed = plain("raises the "+string(raised.Reading)+" roll to ").Add(OutcomeTone(raised.Outcome), RaisedLabel(e))
	if e.Tick.Segments > 0 {
		s.After = append(s.After, ClockChange(e.Tick))
	}
	s.After = append(s.After, Changes(e.Who, e.Changes)...)
}
