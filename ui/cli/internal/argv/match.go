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

// FlagError says that what was typed names no flag, or several.
type FlagError struct {
	error
	// Typed is without its dashes.
	Typed string
}

// findFlag takes a flag's name, or a prefix of it, without the dashes.
func findFlag(cmd *cobra.Command, typed string) (*pflag.Flag, error) {
	if flag := cmd.Flag(typed); flag != nil {
		return flag, nil
	}
	var names []string
	for _, set := range []*pflag.FlagSet{cmd.LocalFlags(), cmd.InheritedFlags()} {
		set.VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
	}
	name, err := tracker.Match("flag", "--"+Hyphenate(typed), names)
	if err != nil {
		return nil, FlagError{err, typed}
	}
	return cmd.Flag(strings.TrimPrefix(name, "--")), nil
}

// findCommand returns nil for a word that is the command's own.
func findCommand(cmd *cobra.Command, word string) (*cobra.Command, error) {
	if !cmd.HasSubCommands() {
		return nil, nil
	}
	byName := map[string]*cobra.Command{}
	for _, sub := range cmd.Commands() {
		byName[sub.Name()] = sub
	}
	names := slices.Sorted(maps.Keys(byName))
	if kindOf(cmd) == WordOrCommand && !startsAny(word, names) {
		return nil, nil
	}
	name, err := tracker.Match("command", word, names)
	switch {
	case err == nil:
		return byName[name], nil
	case startsAny(word, names):
		return nil, err
	default:
		return nil, cmp.Or(suggestCommand(cmd, word), err)
	}
}

func startsAny(word string, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, err := tracker.Match("command", word, []string{name})
		return err == nil
	})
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
