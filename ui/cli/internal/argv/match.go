package argv

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/fitd-cli/fitd/tracker"
)

// Released has a line for each command of each release, oldest release first, with the names
// that could follow it: "fitd clock: add list --as". A new command or flag needs no line.
type Released string

// namesAfter returns the names that could follow a command in each release that had it, oldest first.
func (r Released) namesAfter(path string) [][]string {
	var releases [][]string
	for text := range strings.Lines(string(r)) {
		if names, found := strings.CutPrefix(text, path+":"); found {
			releases = append(releases, strings.Fields(names))
		}
	}
	return releases
}

// Match is [tracker.Match] for the names that follow a command's path, except that a prefix
// which several of them share keeps the meaning that it had in a release.
func (r Released) Match(what, typed string, names []string, path string) (string, error) {
	name, err := tracker.Match(what, typed, names)
	if err == nil {
		return name, nil
	}
	for _, released := range r.namesAfter(path) {
		if name := matchReleased(typed, names, released); name != "" {
			return name, nil
		}
	}
	return "", err
}

// matchReleased matches only those of the names that a release had. It returns "" unless just one fits.
func matchReleased(typed string, names, released []string) string {
	isNewer := func(name string) bool { return !slices.Contains(released, name) }
	name, err := tracker.Match("name", typed, slices.DeleteFunc(slices.Clone(names), isNewer))
	if err != nil {
		return ""
	}
	return name
}

// FlagError says that what was typed names no flag, or several.
type FlagError struct {
	error
	// Typed is without its dashes.
	Typed string
}

// findFlag takes a flag's name, or a prefix of it, without the dashes.
func (p Parser) findFlag(cmd *cobra.Command, typed string) (*pflag.Flag, error) {
	if flag := cmd.Flag(typed); flag != nil {
		return flag, nil
	}
	var names []string
	for _, set := range []*pflag.FlagSet{cmd.LocalFlags(), cmd.InheritedFlags()} {
		set.VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
	}
	name, err := p.Released.Match("flag", "--"+Hyphenate(typed), names, cmd.CommandPath())
	if err != nil {
		return nil, FlagError{err, typed}
	}
	return cmd.Flag(strings.TrimPrefix(name, "--")), nil
}

// findCommand returns nil for a word that is the command's own.
func (p Parser) findCommand(cmd *cobra.Command, word string) (*cobra.Command, error) {
	if !cmd.HasSubCommands() {
		return nil, nil
	}
	byName := map[string]*cobra.Command{}
	for _, sub := range cmd.Commands() {
		byName[sub.Name()] = sub
	}
	names := slices.Sorted(maps.Keys(byName))
	if kindOf(cmd) == WordOrCommand {
		return byName[p.matchBesideWords(word, names, cmd.CommandPath())], nil
	}
	name, err := p.Released.Match("command", word, names, cmd.CommandPath())
	if err != nil {
		return nil, cmp.Or(suggestCommand(cmd, word), err)
	}
	return byName[name], nil
}

// matchBesideWords returns the subcommand that a word names, or "" if it is the command's own word.
// A letter or two always is: "odds f" is Finesse. Subcommands newer than the first release must be
// written in full, since any prefix of theirs may already name an action in someone's game.
func (p Parser) matchBesideWords(word string, names []string, path string) string {
	if len(word) < 3 {
		return ""
	}
	for _, name := range names {
		if tracker.SameName(word, name) {
			return name
		}
	}
	releases := p.Released.namesAfter(path)
	if len(releases) == 0 {
		return ""
	}
	return matchReleased(word, names, releases[0])
}

// suggestCommand names the one or two commands that a word was surely meant for, or returns nil.
func suggestCommand(cmd *cobra.Command, word string) error {
	var near []string
	for _, family := range cmd.Commands() {
		for _, sub := range family.Commands() {
			if strings.EqualFold(sub.Name(), word) {
				near = append(near, sub.CommandPath())
			}
		}
	}
	// Two letters off, a short word is another word: tick is not vice.
	cmd.SuggestionsMinimumDistance = 2
	if len(word) < 5 {
		cmd.SuggestionsMinimumDistance = 1
	}
	for _, name := range cmd.SuggestionsFor(word) {
		near = append(near, cmd.CommandPath()+" "+name)
	}
	if len(near) == 0 || len(near) > 2 {
		return nil
	}
	slices.Sort(near)
	return fmt.Errorf("no command %.60q\nTry: %s", word, strings.Join(near, ", or "))
}
