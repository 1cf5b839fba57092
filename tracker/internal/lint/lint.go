// Package lint finds what is allowed in a game but is probably not what its author meant.
package lint

import (
	"fmt"
	"strings"

	"github.com/fitd-cli/fitd/tracker"
)

// Game returns a warning for each entry of a list that looks like several in one pair of quotes.
func Game(game tracker.Game) []string {
	return append(joinedEntries("action", game.Actions()), joinedEntries("trauma", game.Conditions)...)
}

func joinedEntries[T ~string](what string, entries []T) []string {
	var warnings []string
	for _, entry := range entries {
		if strings.ContainsAny(string(entry), ",;，；、") {
			warnings = append(warnings, fmt.Sprintf(
				"the game file makes %q one %s, since it is in one pair of quotes: "+
					"if it is several, give each its own, and start a new campaign", entry, what))
		}
	}
	return warnings
}
