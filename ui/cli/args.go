package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/fitd-cli/fitd/tracker"
)

// commandLine is what was typed, with commands and flags in full and in lower case.
type commandLine struct {
	cmd   *cobra.Command
	flags []string // each is --name=value
	words []string
	// unfinished is a flag at the very end that still needs its value.
	unfinished *pflag.Flag
}

// commands returns the names that lead from the root to the command.
func (line commandLine) commands() []string { return strings.Fields(line.cmd.CommandPath())[1:] }

// spellOut rewrites a command line the way cobra wants it. Every plain word
// goes after "--", where a number such as -1 cannot be taken for a flag.
func (a *app) spellOut(root *cobra.Command, args []string) ([]string, error) {
	line, err := a.readCommandLine(root, args)
	if err != nil {
		return nil, err
	}
	if line.unfinished != nil {
		return nil, misused(line.cmd, "--%s needs a value", line.unfinished.Name)
	}
	return slices.Concat(line.commands(), line.flags, []string{"--"}, line.words), nil
}

// readCommandLine builds the commands that it passes through.
func (a *app) readCommandLine(root *cobra.Command, args []string) (line commandLine, err error) {
	line.cmd = root
	for len(args) > 0 && err == nil {
		switch arg := args[0]; {
		case arg == "--":
			line.words = append(line.words, args[1:]...)
			args = nil
		case line.cmd == root && isVersionFlag(arg):
			args = slices.Concat([]string{"version"}, args[1:])
		case isFlag(line.cmd, arg):
			args, err = line.takeFlag(arg, args[1:])
		case takesProse(line.cmd):
			line.words = append(line.words, arg)
			args = args[1:]
		default:
			arg, args = takeWord(args)
			err = a.addWord(&line, arg)
		}
	}
	return line, err
}

func isVersionFlag(arg string) bool {
	name, dashes := cutDashes(arg)
	return dashes != "" && dashes != "-" && tracker.SameName(name, "version")
}

// isFlag tells a flag from a negative number, and from text that begins with a dash.
func isFlag(cmd *cobra.Command, arg string) bool {
	rest, dashes := cutDashes(arg)
	switch {
	case dashes == "":
		return false
	case dashes == "-":
		return rest != "" && !startsWithDigit(rest)
	case strings.HasPrefix(dashes, "--"):
		return true
	}
	// Autocorrect turns "--" into a long dash, but a note or a name may begin with one too.
	typed, _, _ := cutAtEquals(rest)
	flag, err := findFlag(cmd, typed)
	if err != nil {
		return false
	}
	return tracker.SameName(typed, flag.Name) || !takesNameOrProse(cmd)
}

// takesProse reports whether a command joins its words into one text, to be kept as typed.
func takesProse(cmd *cobra.Command) bool {
	return strings.Contains(cmd.Use, "TEXT") || strings.Contains(cmd.Use, "NOTE") || cmd.Name() == "trauma"
}

func takesNameOrProse(cmd *cobra.Command) bool {
	return takesProse(cmd) || strings.Contains(cmd.Use, "NAME") || strings.Contains(cmd.Use, "NEW")
}

// addWord steps into the subcommand that a word names, or keeps the word for the command.
func (a *app) addWord(line *commandLine, word string) error {
	var sub *cobra.Command
	if len(line.words) == 0 {
		var err error
		if sub, err = a.findCommand(line.cmd, word); err != nil {
			return err
		}
	}
	switch {
	case sub == nil:
		line.words = append(line.words, word)
	case sub.Name() == "help":
		line.flags = append(line.flags, helpFlag)
	default:
		line.cmd = sub
	}
	return nil
}

const helpFlag = "--help=true"

// takeFlag adds a flag, and returns the arguments that are left after its value.
func (line *commandLine) takeFlag(arg string, rest []string) ([]string, error) {
	name, _ := cutDashes(arg)
	name, value, hasValue := cutAtEquals(name)
	if arg == "-h" {
		name = "help"
	}
	flag, err := findFlag(line.cmd, name)
	switch {
	case err != nil:
		return nil, err
	case hasValue:
		value, rest = takeWord(slices.Concat([]string{value}, rest))
	case flag.NoOptDefVal != "":
		value = flag.NoOptDefVal
	case len(rest) == 0:
		line.unfinished = flag
		return nil, nil
	default:
		value, rest = takeWord(rest)
	}
	if strings.HasPrefix(flag.Value.Type(), "int") {
		value = plainNumber(value)
	}
	return rest, line.addFlag(flag, value)
}

// addFlag keeps a repeated flag from silently replacing the first: lists are
// joined, and anything else refused. Global flags may be overridden, as an alias needs.
func (line *commandLine) addFlag(flag *pflag.Flag, value string) error {
	prefix := "--" + flag.Name + "="
	earlier := slices.IndexFunc(line.flags, func(given string) bool { return strings.HasPrefix(given, prefix) })
	isSwitch := flag.NoOptDefVal != ""
	isGlobal := line.cmd.Root().PersistentFlags().Lookup(flag.Name) != nil
	_, keepsEachValue := flag.Value.(pflag.SliceValue)
	switch {
	case earlier < 0 || isSwitch || isGlobal || keepsEachValue:
		line.flags = append(line.flags, prefix+value)
	case slices.Contains([]string{"with", "harm", "resist-dice"}, flag.Name):
		line.flags[earlier] += "," + value
	default:
		return fmt.Errorf("--%s is given twice: give it once", flag.Name)
	}
	return nil
}

// findFlag takes a flag's name, or a beginning of it, without the dashes.
func findFlag(cmd *cobra.Command, typed string) (*pflag.Flag, error) {
	if flag := cmd.Flag(typed); flag != nil {
		return flag, nil
	}
	var names []string
	for _, set := range []*pflag.FlagSet{cmd.LocalFlags(), cmd.InheritedFlags()} {
		set.VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
	}
	name, err := matchOldestFirst("flag", "--"+hyphenate(typed), names, cmd.CommandPath())
	if err != nil {
		return nil, cmp.Or(valueAsFlag(typed), err)
	}
	return cmd.Flag(strings.TrimPrefix(name, "--")), nil
}

// findCommand returns nil for a word that is the command's own argument.
func (a *app) findCommand(cmd *cobra.Command, word string) (*cobra.Command, error) {
	names := a.subcommandNames(cmd)
	if len(names) == 0 {
		return nil, nil
	}
	if slices.Contains(names, word) {
		return a.subcommand(cmd, word), nil
	}
	if cmd.Name() == "odds" {
		return a.subcommand(cmd, matchAfterOdds(word, names)), nil
	}
	name, err := matchOldestFirst("command", word, names, cmd.CommandPath())
	if err != nil {
		a.buildAll(cmd)
		return nil, cmp.Or(nearCommand(cmd, word), err)
	}
	return a.subcommand(cmd, name), nil
}
