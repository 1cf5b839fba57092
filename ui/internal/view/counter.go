package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fitd-cli/fitd/tracker"
)

const xpEnding = "-xp"

// CounterName names a counter: "Heat", "Prowess XP".
func CounterName(name tracker.Name) string {
	if track, isXP := strings.CutSuffix(string(name), xpEnding); isXP {
		return Title(track) + " XP"
	}
	return Title(name)
}

func isXP(change tracker.Change) bool {
	return change.Kind == tracker.CountChange && strings.HasSuffix(string(change.Subject), xpEnding)
}

// CountValue writes a counter's value, out of its size if it has one: "4", "3/9".
func CountValue(count tracker.Count) string {
	if size := count.Size(); size > 0 {
		return fmt.Sprint(count.Value, "/", size)
	}
	return fmt.Sprint(count.Value)
}

// countChange shows a counter before and after, and says so if it filled on the way.
func countChange(change tracker.Change) string {
	switch {
	case change.Filled > 0:
		return fmt.Sprintf("%d → %d, cleared to %d", change.Before, change.Before+change.Amount, change.After)
	case change.Before == change.After:
		return fmt.Sprint("stays at ", change.After)
	default:
		return fmt.Sprint(change.Before, " → ", change.After)
	}
}

// CrewCounts lists the crew's counters, once the table has started a phase or changed one of them.
// One that rolls spend is always listed, and changing it does not bring in the rest.
func CrewCounts(c tracker.Campaign) []tracker.Count {
	var spendable []tracker.Count
	for _, count := range c.CrewCounts() {
		if c.Game.IsSpendable(count.Name) {
			spendable = append(spendable, count)
		} else if c.Phase != "" || count.Value != count.Start {
			return c.CrewCounts()
		}
	}
	return spendable
}

// OwnCounts lists a character's counters that are not at 0. It leaves out
// XP on a blank sheet, whose player wants only dice and stress.
func OwnCounts(c tracker.Campaign, ch tracker.Character) []tracker.Count {
	isBlank := len(ch.Ratings) == 0 && len(ch.Abilities) == 0 && c.Phase == "" &&
		ch.Name == tracker.NewCampaign(c.Game).Active
	return slices.DeleteFunc(c.Counts(ch), func(count tracker.Count) bool {
		return count.Value == 0 || count.Advance && isBlank
	})
}

// Counters lists every counter: the crew's, and then each character's.
func Counters(c tracker.Campaign) Summary {
	section := func(heading string, counts []tracker.Count) Section {
		var values []string
		for _, count := range counts {
			values = append(values, string(count.Name)+" "+CountValue(count))
		}
		return Section{heading, []string{Join(", ", values...)}}
	}
	var s Summary
	if counts := c.CrewCounts(); len(counts) > 0 {
		s.Sections = append(s.Sections, section("The crew", counts))
	}
	for _, ch := range c.Characters {
		if counts := c.Counts(ch); len(counts) > 0 {
			s.Sections = append(s.Sections, section(string(ch.Name), counts))
		}
	}
	if s.Sections == nil {
		s.Title = string(c.Game.Name) + " has no counters."
	}
	return s
}

func tellCounted(s *Story, e tracker.Event) {
	s.Subject = CounterName(e.Subject)
	s.Deed, s.After = counted(e, "has")
}

// counted tells the change to the event's own counter, and lists the other changes.
func counted(e tracker.Event, verb string) (deed Text, after []Text) {
	i := slices.IndexFunc(e.Changes, func(change tracker.Change) bool {
		return change.Kind == tracker.CountChange && change.Subject == e.Subject
	})
	if e.Who == "" {
		verb = ""
	}
	if i < 0 {
		return plain(Join(" ", verb, CounterName(e.Subject))), Changes(e.Who, e.Changes)
	}
	deed = plain(Join(" ", verb, CounterName(e.Subject), countChange(e.Changes[i])))
	return deed, Changes(e.Who, slices.Concat(e.Changes[:i], e.Changes[i+1:]))
}
