package jsonout

import (
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

type statusJSON struct {
	Campaign         string          `json:"campaign"`
	Game             tracker.Name    `json:"game"`
	Active           tracker.Name    `json:"active"`
	Characters       []characterJSON `json:"characters"`
	Clocks           []clockJSON     `json:"clocks"`
	Counters         map[string]int  `json:"counters"`
	Abilities        []tracker.Name  `json:"abilities"`
	Phase            tracker.Phase   `json:"phase"`
	EntanglementsDue int             `json:"entanglements_due"`
}

type characterJSON struct {
	Name        tracker.Name              `json:"name"`
	Stress      tracker.Stress            `json:"stress"`
	StressBoxes tracker.Stress            `json:"stress_boxes"`
	Traumas     []tracker.Name            `json:"traumas"`
	TraumaLimit int                       `json:"trauma_limit"`
	Retired     bool                      `json:"retired"`
	Dead        bool                      `json:"dead"`
	Actions     map[string]tracker.Rating `json:"actions"`
	Attributes  map[string]tracker.Rating `json:"attributes"`
	ResistDice  map[string]int            `json:"resist_dice"`
	Harm        []harmJSON                `json:"harm"`
	Healing     int                       `json:"healing"`
	SpentArmor  []tracker.Armor           `json:"spent_armor"`

	HealingSegments int                `json:"healing_segments"`
	Counters        map[string]int     `json:"counters"`
	Abilities       []tracker.Name     `json:"abilities"`
	SetUp           tracker.SetUp      `json:"set_up"`
	Activities      []tracker.Activity `json:"activities"`
	Overindulged    bool               `json:"overindulged"`
	Grades          []tracker.Grade    `json:"grades,omitempty"`
}

type harmJSON struct {
	Level tracker.HarmLevel `json:"level"`
	Text  tracker.Name      `json:"text"`
}

type clockJSON struct {
	Name     tracker.Name `json:"name"`
	Filled   int          `json:"filled"`
	Segments int          `json:"segments"`
	Danger   bool         `json:"danger"`
	Secret   bool         `json:"secret"`
}

// Status returns the sheets and clocks of a campaign.
func Status(name string, c tracker.Campaign) Value {
	j := statusJSON{
		Campaign: name, Game: c.Game.Name, Active: c.Active, Clocks: []clockJSON{},
		Counters: counters(c.CrewCounts()), Abilities: abilityNames(c.Abilities),
		Phase: c.Phase, EntanglementsDue: c.EntanglementsDue,
	}
	for _, ch := range c.Characters {
		j.Characters = append(j.Characters, character(c, ch))
	}
	for _, clock := range c.Clocks {
		j.Clocks = append(j.Clocks, clockJSON{clock.Name, clock.Filled, clock.Segments, clock.Danger, clock.Secret})
	}
	return j
}

func character(c tracker.Campaign, ch tracker.Character) characterJSON {
	j := characterJSON{
		Name: ch.Name, Stress: ch.Stress, StressBoxes: ch.StressBoxes,
		Traumas: list(ch.Traumas), TraumaLimit: ch.TraumaLimit, Retired: ch.Retired(), Dead: c.Game.IsDead(ch),
		Actions: map[string]tracker.Rating{}, Attributes: map[string]tracker.Rating{}, ResistDice: map[string]int{},
		Harm: harms(ch.Harm), Healing: ch.Healing, SpentArmor: list(ch.SpentArmor),
		HealingSegments: c.HealingClock(ch).Segments,
		Counters:        counters(c.Counts(ch)), Abilities: abilityNames(ch.Abilities),
		SetUp: ch.SetUp, Activities: list(ch.Activities), Overindulged: ch.Overindulged, Grades: ch.Standing.Grades,
	}
	for _, action := range c.Game.Actions() {
		j.Actions[key(action)] = ch.Ratings[action]
	}
	for _, attribute := range c.Game.Attributes {
		j.Attributes[key(attribute.Name)] = ch.Attribute(attribute)
		j.ResistDice[key(attribute.Name)] = ch.ResistDice[attribute.Name]
	}
	return j
}

func harms(all []tracker.Harm) []harmJSON {
	listed := []harmJSON{}
	for _, harm := range view.WorstFirst(all) {
		listed = append(listed, harmJSON{harm.Level, harm.Text})
	}
	return listed
}

func counters(counts []tracker.Count) map[string]int {
	values := map[string]int{}
	for _, count := range counts {
		values[key(count.Name)] = count.Value
	}
	return values
}
