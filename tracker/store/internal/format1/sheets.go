// Package format1 reads what release 1 stored, and brings it up to the current format.
// Its records are frozen: never add to them.
package format1

import (
	"reflect"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/internal/mirror"
	"github.com/fitd-cli/fitd/tracker/store/internal/codec"
	"github.com/fitd-cli/fitd/tracker/store/internal/record"
)

// Schema makes the tables of a format 1 file.
const Schema = `
CREATE TABLE campaign (id INTEGER PRIMARY KEY, sheets TEXT);
CREATE TABLE log (id INTEGER PRIMARY KEY, time INTEGER, state TEXT, event TEXT, patch TEXT);`

// Sheets are the game, the characters and the clocks.
type Sheets struct {
	Game       game        `json:"game" mirror:"-"`
	Active     string      `json:"active"`
	Characters []character `json:"characters"`
	Clocks     []clock     `json:"clocks,omitzero"`
}

type character struct {
	Name        string         `json:"name"`
	Stress      int            `json:"stress"`
	StressBoxes int            `json:"stress_boxes"`
	Traumas     []string       `json:"traumas,omitzero"`
	TraumaLimit int            `json:"trauma_limit"`
	Ratings     map[string]int `json:"actions,omitzero"`
	ResistDice  map[string]int `json:"resist_dice,omitzero"`
	Harm        []harm         `json:"harm,omitzero"`
	Healing     int            `json:"healing,omitzero"`
	SpentArmor  []string       `json:"spent_armor,omitzero"`
}

type harm struct {
	Level int    `json:"level"`
	Text  string `json:"text"`
}

type clock struct {
	Name     string `json:"name"`
	Filled   int    `json:"filled"`
	Segments int    `json:"segments"`
}

type game struct {
	Name        string      `json:"name"`
	Attributes  []attribute `json:"attributes"`
	StressBoxes int         `json:"stress_boxes"`
	TraumaLimit int         `json:"trauma_limit"`
	TraumaOn    string      `json:"trauma_on"`
	Conditions  []string    `json:"traumas"`
	PushCost    int         `json:"push_cost"`
	ResistCost  map[int]int `json:"resist_cost"`
}

type attribute struct {
	Name    string   `json:"name"`
	Actions []string `json:"actions"`
}

// ReadSheets returns the sheets in the current format, with no ids yet. They are not validated.
func ReadSheets(text []byte) (upgraded record.Sheets, err error) {
	var old Sheets
	if err := codec.DecodeLoosely(text, &old); err != nil {
		return upgraded, err
	}
	mirror.Load(old, &upgraded)
	upgraded.Game = old.Game.upgrade()
	return upgraded, nil
}

// ReadGame returns a game in the current format. It is not validated.
func ReadGame(text []byte) (record.Game, error) {
	var old game
	if err := codec.DecodeLoosely(text, &old); err != nil {
		return record.Game{}, err
	}
	return old.upgrade(), nil
}

// upgrade turns a built-in game into today's, and reads any other as its game file would now be read.
func (g game) upgrade() record.Game {
	switch {
	case reflect.DeepEqual(g, blades()):
		return record.Game{BuiltIn: "blades"}
	case reflect.DeepEqual(g, scumAndVillainy()):
		return record.Game{BuiltIn: "scum-and-villainy"}
	}
	own := tracker.Blades()
	mirror.Load(g, &own)
	return mirror.Store[record.Game](own)
}

func blades() game {
	return game{
		Name: "Blades in the Dark",
		Attributes: []attribute{
			{"Insight", []string{"Hunt", "Study", "Survey", "Tinker"}},
			{"Prowess", []string{"Finesse", "Prowl", "Skirmish", "Wreck"}},
			{"Resolve", []string{"Attune", "Command", "Consort", "Sway"}},
		},
		StressBoxes: 9,
		TraumaLimit: 4,
		TraumaOn:    "last-box",
		Conditions:  []string{"Cold", "Haunted", "Obsessed", "Paranoid", "Reckless", "Soft", "Unstable", "Vicious"},
		PushCost:    2,
		ResistCost:  map[int]int{7: -1, 6: 0, 5: 1, 4: 2, 3: 3, 2: 4, 1: 5},
	}
}

func scumAndVillainy() game {
	scum := blades()
	scum.Name = "Scum and Villainy"
	scum.Attributes[0].Actions = []string{"Doctor", "Hack", "Rig", "Study"}
	scum.Attributes[1].Actions = []string{"Helm", "Scramble", "Scrap", "Skulk"}
	return scum
}
