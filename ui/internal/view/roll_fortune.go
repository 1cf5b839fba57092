package view

import (
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
)

func tellFortune(s *Story, e tracker.Event) {
	tellRoll(s, e)
	r := e.Roll
	s.Subject = ReadingName(r.Reading) + " " + r.Pool().String()
	if r.Reading == tracker.Recovery {
		s.Deed = plain("recovers with " + r.Pool().String())
	} else {
		s.Who, s.Deed = "", plain(s.Subject)
	}
	s.Verdict, s.Meaning = fortuneLabel(r.Reading, r.Outcome), fortuneMeaning(e)
	s.Before = successChances(r.Odds)
	s.BeforeShort = s.Before
}

// ReadingName names a fortune roll by its reading.
func ReadingName(reading tracker.FortuneReading) string {
	if reading == tracker.Plain {
		return "Fortune"
	}
	return Title(reading)
}

func fortuneLabel(reading tracker.FortuneReading, outcome roller.Outcome) string {
	bestFirst := slices.Index(roller.Outcomes(), outcome)
	switch ticks := tracker.DowntimeTicks(outcome); reading {
	case tracker.Engagement:
		return []string{"Controlled, ahead", "Controlled", "Risky", "Desperate"}[bestFirst]
	case tracker.Project:
		return Count(ticks, "tick")
	case tracker.Recovery:
		return Count(ticks, "healing tick")
	case tracker.Heat:
		return fmt.Sprint("Heat -", ticks)
	case tracker.Asset:
		return []string{"Tier +2", "Tier +1", "Tier", "Tier -1"}[bestFirst]
	default:
		return []string{"Exceptional", "Good", "Mixed", "Poor"}[bestFirst]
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

func describeFortune(f *Forecast) {
	f.Who = ""
	for _, outcome := range roller.Outcomes() {
		row := Row{Label: fortuneLabel(f.Reading, outcome), Chance: f.Odds.Of(outcome), Tone: OutcomeTone(outcome)}
		f.Outcomes = append(f.Outcomes, row)
	}
	f.Headline = headline(f.Odds)
	f.Several = successSeries(f.Run)
}
