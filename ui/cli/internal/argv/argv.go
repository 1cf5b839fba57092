// Package argv reads a command line as people type it, and rewrites it as cobra wants it.
//
// Commands and flags match in any letter case and by a unique prefix. A negative number is a word, not a flag.
// The dashes, digits and quotes that phones and word processors substitute are understood.
package argv

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/fitd-cli/fitd/tracker"
)

// Kind says what a command's words are, where that changes how they are read.
type Kind string

const (
	// Names may begin with a long dash, so one starts a flag only if the flag is written in full.
	Names Kind = "names"
	// Prose is like Names, and also keeps its curly quotes.
	Prose Kind = "prose"
	// WordOrCommand is for a command that has both subcommands and a word of its own.
	WordOrCommand Kind = "word or command"
)

// The keys of the annotations that the parser uses.
const (
	kindKey  = "argv.kind"
	listKey  = "argv.list"
	typedKey = "argv.typed"
)

// Takes returns the annotations of a command whose words are of this kind.
func Takes(kind Kind) map[string]string { return map[string]string{kindKey: string(kind)} }

func kindOf(cmd *cobra.Command) Kind { return Kind(cmd.Annotations[kindKey]) }

// Abbreviation returns the prefix by which a subcommand of a [WordOrCommand] was named, or "".
// The parser does not know the command's own words, so the command must check that none starts the same.
func Abbreviation(parent *cobra.Command) string { return parent.Annotations[typedKey] }

// JoinRepeats marks a flag as a list: given twice, its values are joined by a comma.
func JoinRepeats(cmd *cobra.Command, flag string) {
	cmd.Flags().Lookup(flag).Annotations = map[string][]string{listKey: {"true"}}
}

// Parser reads command lines for one tree of commands.
type Parser struct {
	Root *cobra.Command
}

// line is what was typed, with commands and flags in full and in lower case.
type line struct {
	cmd   *cobra.Command
	flags []string // each is --name=value
	words []string
	// unfinished is a flag at the very end that still needs its value.
	unfinished *pflag.Flag
}

const helpFlag = "--help=true"

// path returns the names that lead from the root to the command.
func (l line) path() []string { return strings.Fields(l.cmd.CommandPath())[1:] }

// Rewrite returns the arguments to give to cobra. Every plain word goes after
// "--", where a number such as -1 cannot be taken for a flag.
func (p Parser) Rewrite(args []string) ([]string, error) {
	l, err := p.parse(args)
	if err != nil {
		return nil, err
	}
	if l.unfinished != nil {
		return nil, l.cmd.FlagErrorFunc()(l.cmd, fmt.Errorf("--%s needs a value", l.unfinished.Name))
	}
	return slices.Concat(l.path(), l.flags, []string{"--"}, l.words), nil
}

// RewriteUnfinished is Rewrite for a line whose last word a shell is completing.
// A line that makes no sense is left for cobra to judge.
func (p Parser) RewriteUnfinished(args []string) []string {
	if len(args) == 0 {
		return args
	}
	typing := args[len(args)-1]
	l, err := p.parse(args[:len(args)-1])
	if err != nil {
		return args
	}
	if slices.Contains(l.flags, helpFlag) {
		return slices.Concat([]string{"help"}, l.path(), []string{typing})
	}
	// Only the number of words matters, and cobra would take -1 for a flag.
	finished := slices.Concat(l.path(), l.flags, slices.Repeat([]string{"word"}, len(l.words)))
	if l.unfinished != nil {
		return append(finished, "--"+l.unfinished.Name, typing)
	}
	if name, value, hasValue := strings.Cut(typing, "="); hasValue && strings.HasPrefix(name, "--") {
		if flag, err := findFlag(l.cmd, name[len("--"):]); err == nil {
			typing = "--" + flag.Name + "=" + value
		}
	}
	return append(finished, typing)
}

func (p Parser) parse(args []string) (l line, err error) {
	l.cmd = p.Root
	for len(args) > 0 && err == nil {
		switch arg := args[0]; {
		case arg == "--":
			l.words = append(l.words, args[1:]...)
			args = nil
		case l.cmd == p.Root && isVersionFlag(arg):
			args = slices.Concat([]string{"version"}, args[1:])
		case isFlag(l.cmd, arg):
			args, err = takeFlag(&l, arg, args[1:])
		case kindOf(l.cmd) == Prose:
			l.words = append(l.words, arg)
			args = args[1:]
		default:
			arg, args = takeWord(args)
			err = addWord(&l, arg)
		}
	}
	return l, err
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
		return rest != "" && !StartsWithDigit(rest)
	case strings.HasPrefix(dashes, "--"):
		return true
	}
	// Autocorrect turns "--" into a long dash, but a note or a name may begin with one too.
	typed, _, _ := CutAtEquals(rest)
	flag, err := findFlag(cmd, typed)
	if err != nil {
		return false
	}
	if kind := kindOf(cmd); kind == Names || kind == Prose {
		return tracker.SameName(typed, flag.Name)
	}
	return true
}

// addWord steps into the subcommand that a word names, or keeps the word for the command.
func addWord(l *line, word string) error {
	var sub *cobra.Command
	if len(l.words) == 0 {
		var err error
		if sub, err = findCommand(l.cmd, word); err != nil {
			return err
		}
	}
	switch {
	case sub == nil:
		l.words = append(l.words, word)
	case sub.Name() == "help":
		l.flags = append(l.flags, helpFlag)
	default:
		if kindOf(l.cmd) == WordOrCommand && !tracker.SameName(word, sub.Name()) {
			l.cmd.Annotations[typedKey] = word
		}
		l.cmd = sub
	}
	return nil
}

// takeFlag adds a flag, and returns the arguments that are left after its value.
func takeFlag(l *line, arg string, rest []string) ([]string, error) {
	name, _ := cutDashes(arg)
	name, value, hasValue := CutAtEquals(name)
	if arg == "-h" {
		name = "help"
	}
	flag, err := findFlag(l.cmd, name)
	switch {
	case err != nil:
		return nil, err
	case hasValue:
		value, rest = takeWord(slices.Concat([]string{value}, rest))
	case flag.NoOptDefVal != "":
		value = flag.NoOptDefVal
	case len(rest) == 0:
		l.unfinished = flag
		return nil, nil
	default:
		value, rest = takeWord(rest)
	}
	if strings.HasPrefix(flag.Value.Type(), "int") {
		value = plainNumber(value)
	}
	return rest, l.addFlag(flag, value)
}

// addFlag keeps a repeated flag from silently replacing the first: lists are
// joined, and anything else refused. Global flags may be overridden, as an alias needs.
func (l *line) addFlag(flag *pflag.Flag, value string) error {
	prefix := "--" + flag.Name + "="
	earlier := slices.IndexFunc(l.flags, func(given string) bool { return strings.HasPrefix(given, prefix) })
	isSwitch := flag.NoOptDefVal != ""
	isGlobal := l.cmd.Root().PersistentFlags().Lookup(flag.Name) != nil
	_, keepsEachValue := flag.Value.(pflag.SliceValue)
	switch {
	case earlier < 0 || isSwitch || isGlobal || keepsEachValue:
		l.flags = append(l.flags, prefix+value)
	case flag.Annotations[listKey] != nil:
		l.flags[earlier] += "," + value
	default:
		return fmt.Errorf("--%s is given twice: give it once", flag.Name)
	}
	return nil
}
