package export

import (
	"fmt"
	"reflect"

	"github.com/fitd-cli/fitd/tracker/store/internal/codec"
	"github.com/fitd-cli/fitd/tracker/store/internal/record"
)

// shownSheets are the sheets as an export shows them. An outer field hides the inner one with its key.
type shownSheets struct {
	Game shownGame `json:"game"`
	record.Sheets
}

// shownGame always has the keys that release 1 printed, since programs rely on
// them. The stored record leaves them out for a built-in game, and where they are empty.
type shownGame struct {
	record.Game
	Conditions []string `json:"traumas"`
	PushCost   int      `json:"push_cost"`
}

func showSheets(sheets record.Sheets) (shownSheets, error) {
	game := sheets.Game
	rules, err := spellOut(game)
	if err != nil {
		return shownSheets{}, err
	}
	game.Name, game.Attributes, game.ResistCost = rules.Name, rules.Attributes, rules.ResistCost
	game.StressBoxes, game.TraumaLimit, game.TraumaOn = rules.StressBoxes, rules.TraumaLimit, rules.TraumaOn
	shown := shownGame{Game: game, Conditions: append([]string{}, rules.Conditions...), PushCost: rules.PushCost}
	return shownSheets{Game: shown, Sheets: sheets}, nil
}

// spellOut returns every rule of a game, built in or not.
func spellOut(game record.Game) (record.Game, error) {
	loaded, err := game.Load()
	if err != nil {
		return record.Game{}, err
	}
	return codec.Store[record.Game](loaded)
}

// readBuiltIn returns the built-in game that some sheets name. If a key beside
// its id was edited, it returns a game of their own with that edit, and a warning.
func readBuiltIn(id string, sheetsText []byte) (game record.Game, warning string, err error) {
	builtIn := record.Game{BuiltIn: id}
	original, err := spellOut(builtIn)
	if err != nil {
		return game, "", err
	}
	// Decoding onto a copy of the rules replaces just those that are given.
	var given struct {
		Game record.Game `json:"game"`
	}
	if given.Game, err = spellOut(builtIn); err != nil {
		return game, "", err
	}
	given.Game.ResistCost = nil // a map would be merged, which hides a deleted key
	if err := codec.Peek(sheetsText, &given); err != nil {
		return game, "", err
	}
	game = given.Game
	game.BuiltIn = ""
	if game.ResistCost == nil {
		game.ResistCost = original.ResistCost
	}
	if len(game.Conditions)+len(original.Conditions) == 0 {
		game.Conditions = original.Conditions
	}
	if reflect.DeepEqual(game, original) {
		return builtIn, "", nil
	}
	const edited = "the game's %q differs from that of the built-in %s, so the campaign has a game of its own\n" +
		`For the built-in one, import it with no key in "game" but "built_in".`
	return game, fmt.Sprintf(edited, record.FirstDifference(game, original), id), nil
}
