package export

import (
	"fmt"
	"maps"
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store/internal/codec"
)

// completeEdits does for sheets that were edited by hand what the commands would
// have done: it fills in defaults, and spells names as the game does. What is
// still wrong after that is left for validation.
func (d *document) completeEdits(c *tracker.Campaign) error {
	if err := d.fillDefaults(c); err != nil {
		return err
	}
	c.Phase = respell(c.Phase, []tracker.Phase{tracker.Score, tracker.Downtime})
	if err := respellKeys(c.Counters, counterNames(c.CrewCounts())); err != nil {
		return err
	}
	for _, ch := range c.Characters {
		if err := respellCharacter(*c, ch); err != nil {
			return fmt.Errorf("%.60q: %w", ch.Name, err)
		}
	}
	d.findActive(c)
	return nil
}

// fillDefaults gives each character the limits of a new one, where the export has none.
func (d *document) fillDefaults(c *tracker.Campaign) error {
	var given struct {
		Characters []struct {
			StressBoxes *int `json:"stress_boxes"`
			TraumaLimit *int `json:"trauma_limit"`
		}
	}
	if err := codec.DecodeSubset(d.sheets.text, &given); err != nil {
		return err
	}
	for i, keys := range given.Characters {
		if keys.StressBoxes != nil && keys.TraumaLimit != nil {
			continue
		}
		// The crew's abilities can add to both.
		crew := tracker.Campaign{Game: c.Game, Abilities: c.Abilities}
		if _, err := crew.AddCharacter("New"); err != nil {
			return err
		}
		if keys.StressBoxes == nil {
			c.Characters[i].StressBoxes = crew.Characters[0].StressBoxes
		}
		if keys.TraumaLimit == nil {
			c.Characters[i].TraumaLimit = crew.Characters[0].TraumaLimit
		}
	}
	return nil
}

// respellCharacter changes the character's maps and lists in place.
func respellCharacter(c tracker.Campaign, ch tracker.Character) error {
	for i, armor := range ch.SpentArmor {
		ch.SpentArmor[i] = respell(armor, tracker.Armors())
	}
	if err := respellKeys(ch.Ratings, c.Game.Actions()); err != nil {
		return err
	}
	if err := respellKeys(ch.ResistDice, c.Game.AttributeNames()); err != nil {
		return err
	}
	return respellKeys(ch.Counters, counterNames(c.Counts(ch)))
}

func counterNames(counts []tracker.Count) []tracker.Name {
	var names []tracker.Name
	for _, count := range counts {
		names = append(names, count.Name)
	}
	return names
}

// respell returns the choice that differs from what was typed only in letter case or spacing, or else what was typed.
func respell[T ~string](typed T, choices []T) T {
	for _, choice := range choices {
		if tracker.SameName(string(typed), string(choice)) {
			return choice
		}
	}
	return typed
}

func respellKeys[K ~string, V any](values map[K]V, choices []K) error {
	for _, typed := range slices.Sorted(maps.Keys(values)) {
		key := respell(typed, choices)
		if key == typed {
			continue
		}
		if _, taken := values[key]; taken {
			return fmt.Errorf("%.60q is given twice, once as %.60q: keep one", key, typed)
		}
		values[key] = values[typed]
		delete(values, typed)
	}
	return nil
}

// rememberName notes the id of the character whom an entry names.
func (d *document) rememberName(entry tracker.Entry) {
	// The limit bounds memory. Forgetting a name costs at most a warning.
	const limit = 1000
	if d.idsByName == nil || len(d.idsByName) > limit {
		d.idsByName = map[tracker.Name]tracker.ID{}
	}
	if entry.WhoID != 0 {
		d.idsByName[entry.Who] = entry.WhoID
	}
}

// findActive follows the active character through a renaming. If they are gone, the first takes over.
func (d *document) findActive(c *tracker.Campaign) {
	c.Active = respell(c.Active, c.Names())
	if len(c.Characters) == 0 || slices.Contains(c.Names(), c.Active) {
		return
	}
	id, isInLog := d.idsByName[c.Active]
	for _, ch := range c.Characters {
		if isInLog && ch.ID == id {
			c.Active = ch.Name
			return
		}
	}
	d.warn(`"active" names no character (%.60q), so %s is active`, c.Active, c.Characters[0].Name)
	c.Active = c.Characters[0].Name
}
