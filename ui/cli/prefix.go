package cli

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/fitd-cli/fitd/tracker"
)

// releasedNames has a line for each command of each release, oldest release
// first: "fitd clock: add list ... --as ...". Recording a release adds its lines.
// A new command or flag needs nothing here.
//
//go:embed released_names.txt
var releasedNames string

// namesByRelease returns the names that could follow a command in each release that had it, oldest first.
func namesByRelease(commandPath string) [][]string {
	var releases [][]string
	for line := range strings.Lines(releasedNames) {
		if names, found := strings.CutPrefix(line, commandPath+":"); found {
			releases = append(releases, strings.Fields(names))
		}
	}
	return releases
}

// matchOldestFirst is [tracker.Match], except that a beginning which several
// names share keeps the meaning that it had in a release.
func matchOldestFirst(what, typed string, names []string, commandPath string) (string, error) {
	name, err := tracker.Match(what, typed, names)
	if err == nil {
		return name, nil
	}
	for _, released := range namesByRelease(commandPath) {
		if name, matched := matchAmong(typed, released, names); matched {
			return name, nil
		}
	}
	return "", err
}

// matchAmong matches only the released names, of those that there are now.
func matchAmong(typed string, released, names []string) (string, bool) {
	var kept []string
	for _, name := range names {
		if slices.Contains(released, name) {
			kept = append(kept, name)
		}
	}
	name, err := tracker.Match("name", typed, kept)
	return name, err == nil
}

// matchAfterOdds returns the subcommand that a word after "odds" names, or "" if
// the word is an action. A letter or two is always an action: "odds f" is
// Finesse. Subcommands newer than the first release must be written in full,
// since any beginning of theirs may already name an action in someone's game.
func matchAfterOdds(word string, names []string) string {
	if len(word) < 3 {
		return ""
	}
	for _, name := range names {
		if tracker.SameName(word, name) {
			return name
		}
	}
	name, _ := matchAmong(word, namesByRelease("fitd odds")[0], names)
	return name
}
