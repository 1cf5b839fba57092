package tracker

import (
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/tracker/internal/games"
	"github.com/fitd-cli/fitd/tracker/internal/tomlfile"
)

// defaultGame is the game whose values stand in for those that a file leaves out.
const defaultGame = "blades"

// Blades returns Blades in the Dark, the game of a campaign that names no other.
func Blades() Game {
	text, _ := games.Game(defaultGame)
	return readBuiltIn(Game{}, text)
}

// BuiltInGame returns the built-in game with exactly this short name.
func BuiltInGame(id string) (game Game, found bool) {
	if id == defaultGame {
		return Blades(), true
	}
	text, found := games.Game(id)
	if !found {
		return Game{}, false
	}
	return readBuiltIn(Blades(), text), true
}

// GameIDs lists the short names of the built-in games, oldest first.
func GameIDs() []string { return games.IDs() }

// GameName returns a built-in game's name without the cost of loading its rules, or "" if there is no such game.
func GameName(id string) (name Name) {
	text, _ := games.Game(id)
	pairs, err := tomlfile.Parse(text)
	if i := slices.IndexFunc(pairs, func(p tomlfile.Pair) bool { return p.Path() == "name" }); i >= 0 {
		err = pairs[i].Store(&name)
	}
	if err != nil {
		panic(fmt.Sprint("a built-in game is wrong: ", err))
	}
	return name
}

// Games returns the built-in games by their short names.
func Games() map[string]Game {
	all := map[string]Game{}
	for _, id := range games.IDs() {
		all[id], _ = BuiltInGame(id)
	}
	return all
}

// readBuiltIn lays a compiled-in file over a game. It skips the checks that a
// player's file gets, to keep start-up short; a test runs them instead.
func readBuiltIn(game Game, text []byte) Game {
	pairs, err := tomlfile.Parse(text)
	reader := gameReader{game: game}
	if err = firstError(err, checkEach(pairs, reader.read)); err != nil {
		panic(fmt.Sprint("a built-in game is wrong: ", err))
	}
	return reader.game
}
