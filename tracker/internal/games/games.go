// Package games holds the built-in games and their lists of abilities, as the
// same kind of file that a player would write.
package games

import (
	"embed"
	"io/fs"
	"strings"
)

//go:embed *.toml abilities/*.toml released/*.toml
var files embed.FS

// IDs lists the short names of the games. A new one goes last, since programs may count on the order.
func IDs() []string { return []string{"blades", "scum-and-villainy", "band-of-blades", "deep-cuts"} }

// Game returns a game's file.
func Game(id string) (text []byte, found bool) {
	text, err := files.ReadFile(id + ".toml")
	return text, err == nil && !strings.Contains(id, "/")
}

// AbilityLists names the lists of abilities.
func AbilityLists() []string {
	entries, err := fs.ReadDir(files, "abilities")
	if err != nil {
		panic(err) // the folder is compiled in
	}
	var ids []string
	for _, entry := range entries {
		ids = append(ids, strings.TrimSuffix(entry.Name(), ".toml"))
	}
	return ids
}

// Abilities returns a game file that holds only abilities. They are apart from
// their game so that a roll, which reads them from the sheet, need not load them.
func Abilities(id string) (text []byte, found bool) {
	text, err := files.ReadFile("abilities/" + id + ".toml")
	return text, err == nil
}

// ReleasedAbilities returns a list of abilities as release 2 had it, when Blades' was the only one.
func ReleasedAbilities(id string) (text []byte, found bool) {
	text, err := files.ReadFile("released/2.toml")
	return text, err == nil && id == "blades"
}
