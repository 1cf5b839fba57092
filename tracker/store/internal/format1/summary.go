package format1

import (
	"maps"
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store/internal/record"
)

// Summary is the part of an [Event] that tells what it did to the sheets.
type Summary struct {
	Kind     string    `json:"kind"`
	Marks    []mark    `json:"marks,omitzero"`
	Tick     tick      `json:"tick,omitzero"`
	Settings []setting `json:"settings,omitzero"`
}

// compare is surprised by whatever the event does not explain. A format 1 patch
// has no values from after its entry, so the event has to stand in for them.
func (e Summary) compare(step *record.Step, before, after record.Sheets) {
	for _, ch := range after.Characters {
		was := slices.IndexFunc(before.Characters, func(old record.Character) bool { return old.ID == ch.ID })
		var expected record.Character
		switch {
		case was >= 0 && !slices.Contains(step.Touched, ch.ID):
			continue
		case was >= 0:
			expected = before.Characters[was]
		case e.Kind != string(tracker.CharacterAdded):
			continue
		}
		if key := e.unexplained(expected, ch); key != "" {
			step.Surprised(ch.Name, key)
		}
	}
	for _, k := range after.Clocks {
		if k.Name == e.Tick.Clock && (k.Filled != e.Tick.After || k.Segments != e.Tick.Segments) {
			step.Surprised(k.Name, "segments filled")
		}
	}
}

// unexplained returns the key of a field that the event should not have left as it is, or "".
func (e Summary) unexplained(expected, actual record.Character) string {
	changes := e.changes()
	for _, mark := range e.Marks {
		if mark.Who == actual.Name {
			expected.Stress = mark.After
		}
		if mark.Trauma {
			changes = append(changes, "traumas")
		}
	}
	if slices.Contains(changes, "actions") {
		ratings := map[string]int{}
		maps.Copy(ratings, expected.Ratings)
		for _, s := range e.Settings {
			if s.Field == string(tracker.RatingField) {
				ratings[s.Trait] = s.Value
			}
		}
		for action, rating := range actual.Ratings {
			ratings[action] -= rating
		}
		for _, difference := range ratings {
			if difference != 0 {
				return "actions"
			}
		}
	}
	return record.FirstDifference(expected, actual, changes...)
}

// changes lists the keys that the event's kind may change, apart from by its marks.
func (e Summary) changes() []string {
	switch tracker.Kind(e.Kind) {
	case tracker.CharacterAdded, tracker.CharacterSet:
		return []string{"name", "actions", "resist_dice", "stress_boxes", "trauma_limit"}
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
