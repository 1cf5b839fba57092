package format1

import (
	"maps"
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store/internal/record"
)

// Latest remembers the latest event of each character and clock. A patch of
// format 1 has no values from after its entry, so only the event can tell
// whether the sheets have since been edited by hand.
type Latest struct {
	characters, clocks map[tracker.Name]logged
}

type logged struct {
	entry int64
	event tracker.Event
}

// Add takes the next entry that is done.
func (l *Latest) Add(entry int64, event tracker.Event) {
	// The limit bounds memory. Forgetting a name costs at most a warning.
	const limit = 1000
	if l.characters == nil || len(l.characters)+len(l.clocks) > limit {
		l.characters, l.clocks = map[tracker.Name]logged{}, map[tracker.Name]logged{}
	}
	event.Roll, event.D20 = nil, nil
	l.characters[event.Who], l.clocks[event.Tick.Clock] = logged{entry, event}, logged{entry, event}
	for _, mark := range event.Marks {
		l.characters[mark.Who] = logged{entry, event}
	}
}

// ByEntry returns the events by the numbers of their entries.
func (l *Latest) ByEntry() map[int64]*tracker.Event {
	events := map[int64]*tracker.Event{}
	for _, byName := range []map[tracker.Name]logged{l.characters, l.clocks} {
		for _, latest := range byName {
			events[latest.entry] = &latest.event
		}
	}
	return events
}

// compare notes a mismatch for any change to the sheets that the event does not explain.
func compare(patched *record.Patched, e *tracker.Event, before, after record.Sheets) {
	for _, ch := range after.Characters {
		was := slices.IndexFunc(before.Characters, func(old record.Character) bool { return old.ID == ch.ID })
		var expected record.Character
		switch {
		case was >= 0:
			expected = before.Characters[was]
		case e.Kind == tracker.CharacterRemoved && len(after.Characters) == 1:
			continue // removing the last character leaves a blank one
		case e.Kind != tracker.CharacterAdded || string(e.Who) != ch.Name:
			patched.NoteMismatch(ch.Name, "never added")
		}
		if key := unexplained(e, expected, ch); key != "" {
			patched.NoteMismatch(ch.Name, key)
		}
	}
	for _, k := range after.Clocks {
		if k.Name != string(e.Tick.Clock) && record.IDNamed(before.Clocks, k.Name) != k.ID {
			patched.NoteMismatch(k.Name, "never added")
		}
		if k.Name == string(e.Tick.Clock) && (k.Filled != e.Tick.After || k.Segments != e.Tick.Segments) {
			patched.NoteMismatch(k.Name, "segments filled")
		}
	}
}

// unexplained returns the key of a field that the event should not have left as it is, or "".
func unexplained(e *tracker.Event, expected, actual record.Character) string {
	changed := keysChangedBy(e.Kind)
	for _, mark := range e.Marks {
		if string(mark.Who) == actual.Name {
			expected.Stress = int(mark.After)
		}
		if mark.Trauma {
			changed = append(changed, "traumas")
		}
	}
	if string(e.Who) == actual.Name {
		expected.Ratings = ratingsAfter(expected.Ratings, e.Settings)
		actual.Ratings = ratingsAfter(actual.Ratings, nil)
	}
	return record.FirstDifference(expected, actual, changed...)
}

// ratingsAfter leaves out the zeros.
func ratingsAfter(before map[string]int, settings []tracker.Setting) map[string]int {
	ratings := map[string]int{}
	maps.Copy(ratings, before)
	for _, s := range settings {
		if s.Field == tracker.RatingField {
			ratings[string(s.Trait)] = s.Value
		}
	}
	maps.DeleteFunc(ratings, func(_ string, rating int) bool { return rating == 0 })
	return ratings
}

// keysChangedBy lists what else a kind of event may change, besides stress and ratings.
func keysChangedBy(kind tracker.Kind) []string {
	switch kind {
	case tracker.CharacterAdded, tracker.CharacterSet:
		return []string{"name", "resist_dice", "stress_boxes", "trauma_limit"}
	case tracker.CharacterRenamed:
		return []string{"name"}
	case tracker.TraumaAdded, tracker.TraumaNamed, tracker.TraumaRemoved:
		return []string{"traumas"}
	case tracker.HarmTaken, tracker.HarmRemoved, tracker.FortuneRoll:
		return []string{"harm", "healing"}
	case tracker.ArmorSpent, tracker.ArmorRestored:
		return []string{"spent_armor"}
	}
	return nil
}
