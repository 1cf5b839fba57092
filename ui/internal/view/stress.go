package view

import (
	"fmt"

	"github.com/fitd-cli/fitd/tracker"
)

// Price writes a cost: "2 stress", or "Clear 1".
func Price(w tracker.Words, cost tracker.Stress) string {
	if cost < 0 {
		return fmt.Sprint("Clear ", -cost)
	}
	return w.Sayf("%d stress", cost)
}

// Strained reports whether a stress track is alarming: paying for a push would bring trauma.
func Strained(game tracker.Game, ch tracker.Character) bool {
	return ch.Stress+game.PushCost > game.MostStress(ch.StressBoxes)
}

// StressChange shows stress before and after a mark.
func StressChange(w tracker.Words, m tracker.Mark) Text {
	if m.Trauma {
		return plain(fmt.Sprint(m.Before, " → ")).Add(Danger, w.Say("TRAUMA"))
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
func payment(w tracker.Words, deed string, m tracker.Mark) Text {
	return JoinText(", ", plain(deed), StressChange(w, m), retirement(w, m))
}

func retirement(w tracker.Words, m tracker.Mark) Text {
	if !m.Retires {
		return nil
	}
	return Say(Danger, w.Say("and retires"))
}

func tellStress(s *Story, e tracker.Event) {
	m := e.Marks[0]
	deed := e.Words.Sayf("marks %d stress", m.Cost)
	if m.Cost < 0 {
		deed = e.Words.Sayf("clears %d stress", m.Before-m.After)
	}
	s.Subject, s.Deed = e.Words.Say("Stress"), payment(e.Words, deed, m)
}

func tellFlashback(s *Story, e tracker.Event) {
	s.Subject = "Flashback"
	s.Deed = payment(e.Words, e.Words.Sayf("flashes back for %d stress", e.Marks[0].Cost), e.Marks[0])
}

func paidForFlashback(tracker.Event) string { return "for a flashback" }

func tellTraumaAdded(s *Story, e tracker.Event) {
	s.Subject, s.Deed = e.Words.Say("Trauma"), plain(e.Words.Sayf("takes a trauma: %s", e.Subject))
	for _, mark := range e.Marks {
		s.Deed = JoinText(", ", s.Deed, retirement(e.Words, mark))
	}
}

func tellTraumaNamed(s *Story, e tracker.Event) {
	s.Subject, s.Deed = e.Words.Say("Trauma"), plain(e.Words.Sayf("names the trauma: %s", e.Subject))
}

func tellTraumaRemoved(s *Story, e tracker.Event) {
	s.Subject, s.Deed = e.Words.Say("Trauma"), plain(e.Words.Sayf("is rid of a trauma: %s", TraumaName(e.Subject)))
}
