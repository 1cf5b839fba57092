package view

import (
	"fmt"

	"github.com/fitd-cli/fitd/tracker"
)

// Price writes a cost: "2 stress", or "Clear 1".
func Price(cost tracker.Stress) string {
	if cost < 0 {
		return fmt.Sprint("Clear ", -cost)
	}
	return fmt.Sprint(cost, " stress")
}

// StressChange shows stress before and after a mark.
func StressChange(m tracker.Mark) Text {
	if m.Trauma {
		return plain(fmt.Sprint(m.Before, " → ")).Add(Danger, "TRAUMA")
	}
	return plain(fmt.Sprint(m.Before, " → ", m.After))
}

// TraumaName is a trauma's condition, or the word for one that has none yet.
func TraumaName(name tracker.Name) string {
	if name == "" {
		return "unnamed"
	}
	return string(name)
}

// payment follows a deed with what it did to the character's stress.
func payment(deed string, m tracker.Mark) Text {
	return JoinText(", ", plain(deed), StressChange(m), retirement(m))
}

func retirement(m tracker.Mark) Text {
	if !m.Retires {
		return nil
	}
	return Say(Danger, "and retires")
}

func tellStress(s *Story, e tracker.Event) {
	m := e.Marks[0]
	deed := fmt.Sprintf("marks %d stress", m.Cost)
	if m.Cost < 0 {
		deed = fmt.Sprintf("clears %d stress", m.Before-m.After)
	}
	s.Subject, s.Deed = "Stress", payment(deed, m)
}

func tellFlashback(s *Story, e tracker.Event) {
	s.Subject = "Flashback"
	s.Deed = payment(fmt.Sprintf("flashes back for %d stress", e.Marks[0].Cost), e.Marks[0])
}

func paidForFlashback(tracker.Event) string { return "for a flashback" }

func tellTraumaAdded(s *Story, e tracker.Event) {
	s.Subject, s.Deed = "Trauma", plain("takes a trauma: "+string(e.Subject))
	for _, mark := range e.Marks {
		s.Deed = JoinText(", ", s.Deed, retirement(mark))
	}
}

func tellTraumaNamed(s *Story, e tracker.Event) {
	s.Subject, s.Deed = "Trauma", plain("names the trauma: "+string(e.Subject))
}

func tellTraumaRemoved(s *Story, e tracker.Event) {
	s.Subject, s.Deed = "Trauma", plain("is rid of a trauma: "+TraumaName(e.Subject))
}
