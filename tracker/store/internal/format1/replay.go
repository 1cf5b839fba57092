package format1

import (
	"slices"

	"github.com/fitd-cli/fitd/tracker"
)

// Replay does to a campaign what an event of release 1 says that it did. That is the only
// way to redo a done entry, since its patch can only undo it.
func Replay(c *tracker.Campaign, e tracker.Event) (err error) {
	switch e.Kind {
	case tracker.CharacterAdded:
		_, err = c.AddCharacter(string(e.Who), e.Settings...)
	case tracker.CharacterSet:
		_, err = c.SetCharacter(e.Who, e.Settings...)
	case tracker.CharacterRenamed:
		_, err = c.RenameCharacter(e.Subject, string(e.Who))
	case tracker.CharacterRemoved:
		_, err = c.RemoveCharacter(e.Who)
	case tracker.ClockAdded:
		_, err = c.AddClock(string(e.Tick.Clock), e.Tick.Segments)
	case tracker.ClockRemoved:
		_, err = c.RemoveClock(e.Tick.Clock)
	default:
		c.Characters, c.Clocks = slices.Clone(c.Characters), slices.Clone(c.Clocks)
		for i := range c.Characters {
			replayOnSheet(&c.Characters[i], e)
		}
		if i := slices.Index(c.ClockNames(), e.Tick.Clock); i >= 0 {
			c.Clocks[i].Filled = e.Tick.After
		}
	}
	return err
}

// replayOnSheet follows the event's own figures, since the rules may since have been corrected.
func replayOnSheet(ch *tracker.Character, e tracker.Event) {
	ch.Traumas, ch.Harm, ch.SpentArmor = slices.Clone(ch.Traumas), slices.Clone(ch.Harm), slices.Clone(ch.SpentArmor)
	for _, mark := range e.Marks {
		if mark.Who != ch.Name {
			continue
		}
		if ch.Stress = mark.After; mark.Trauma {
			ch.Traumas = append(ch.Traumas, e.Subject)
		}
	}
	if e.Who != ch.Name && e.Who != "" {
		return
	}
	switch e.Kind {
	case tracker.TraumaNamed:
		if i := slices.Index(ch.Traumas, ""); i >= 0 {
			ch.Traumas[i] = e.Subject
		}
	case tracker.TraumaRemoved:
		ch.Traumas = without(ch.Traumas, e.Subject)
	case tracker.HarmTaken:
		ch.Harm, ch.Healing = append(ch.Harm, tracker.Harm{Level: e.Level, Text: e.Subject}), 0
	case tracker.HarmRemoved:
		ch.Harm = without(ch.Harm, tracker.Harm{Level: e.Level, Text: e.Subject})
	case tracker.ArmorSpent:
		ch.SpentArmor = append(ch.SpentArmor, tracker.Armor(e.Subject))
	case tracker.ArmorRestored:
		ch.SpentArmor = without(ch.SpentArmor, tracker.Armor(e.Subject))
		if e.Subject == "" {
			ch.SpentArmor = nil
		}
	case tracker.FortuneRoll:
		if e.Tick.Clock == "" && e.Tick.Segments > 0 {
			heal(ch, e.Tick)
		}
	}
}

func heal(ch *tracker.Character, tick tracker.Tick) {
	ch.Healing = tick.After
	for i := range ch.Harm {
		ch.Harm[i].Level -= tracker.HarmLevel(tick.Healed)
	}
	ch.Harm = slices.DeleteFunc(ch.Harm, func(h tracker.Harm) bool { return h.Level < tracker.Lesser })
}

func without[T comparable](items []T, item T) []T {
	if i := slices.Index(items, item); i >= 0 {
		return slices.Delete(items, i, i+1)
	}
	return items
}
