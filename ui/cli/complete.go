package cli

import (
	"cmp"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/fitd-cli/fitd/tracker"
)

// choicesKey is the flag annotation that lists a flag's values.
const choicesKey = "choices"

func completionCommand() *cobra.Command {
	shells := []string{"bash", "zsh", "fish", "powershell"}
	return &cobra.Command{
		Use: "completion SHELL", Short: "Print the completion script for bash, zsh, fish or powershell",
		Example: "fitd completion bash > fitd.bash", Args: words(1, 1), ValidArgs: shells,
		RunE: func(cmd *cobra.Command, args []string) error {
			shell, err := tracker.Match("shell", args[0], shells)
			switch root := cmd.Root(); shell {
			case "":
				return err
			case "bash":
				err = root.GenBashCompletionV2(os.Stdout, true)
			case "zsh":
				err = root.GenZshCompletion(os.Stdout)
			case "fish":
				err = root.GenFishCompletion(os.Stdout, true)
			default:
				err = root.GenPowerShellCompletionWithDesc(os.Stdout)
			}
			if err != nil {
				return failure{err}
			}
			return nil
		},
	}
}

// candidates lists what could be typed.
type candidates func() ([]string, error)

func texts[T ~string](items []T) []string {
	all := make([]string, len(items))
	for i, item := range items {
		all[i] = string(item)
	}
	return all
}

func fixed[T ~string](items []T) candidates {
	return func() ([]string, error) { return texts(items), nil }
}

func fromSheets[T ~string](a *app, list func(tracker.Campaign) []T) candidates {
	return func() ([]string, error) {
		_, c, err := a.read()
		if err != nil {
			return nil, err
		}
		return texts(list(c)), nil
	}
}

// spellOutForCompletion spells out all but the last word, which is the one being
// completed. A line that makes no sense is left for cobra to judge. It also
// returns the command below which the completion lies.
func (a *app) spellOutForCompletion(root *cobra.Command, args []string) ([]string, *cobra.Command) {
	if len(args) < 2 {
		return args, root
	}
	request, finished, typing := args[:1], args[1:len(args)-1], args[len(args)-1]
	line, err := a.readCommandLine(root, finished)
	if err != nil {
		return args, root
	}
	reached := line.cmd
	if reached.Name() == "help" {
		reached = root // its words are the other commands
	}
	if slices.Contains(line.flags, helpFlag) {
		return slices.Concat(request, []string{"help"}, line.commands(), []string{typing}), root
	}
	spelt := slices.Concat(request, line.commands(), line.flags)
	// Only the number of words matters, and cobra would take -1 for a flag.
	spelt = append(spelt, slices.Repeat([]string{"word"}, len(line.words))...)
	if line.unfinished != nil {
		return append(spelt, "--"+line.unfinished.Name, typing), reached
	}
	if name, value, hasValue := strings.Cut(typing, "="); hasValue && strings.HasPrefix(name, "--") {
		if flag, err := findFlag(line.cmd, name[len("--"):]); err == nil {
			typing = "--" + flag.Name + "=" + value
		}
	}
	return append(spelt, typing), reached
}

// teachCompletion tells cobra what follows each command and flag. It runs only
// when a shell is asking.
func (a *app) teachCompletion(root, reached *cobra.Command) error {
	a.buildAll(reached)
	if reached.HasSubCommands() {
		a.hideMissingRolls(root)
	}
	return teach(root, a.wordCandidates(), a.flagCandidates())
}

// hideMissingRolls keeps the rolls that the campaign's game lacks from being offered.
func (a *app) hideMissingRolls(root *cobra.Command) {
	_, c, err := a.read()
	if err != nil {
		return // every roll is offered, and whichever is run reports the error
	}
	for _, spec := range moves() {
		for _, parent := range []*cobra.Command{root, a.subcommand(root, "odds")} {
			a.subcommand(parent, spec.name()).Hidden = !c.Game.Has(spec.kind)
		}
	}
}

func teach(cmd *cobra.Command, after, values map[string]candidates) (err error) {
	if list := after[strings.TrimPrefix(cmd.CommandPath(), "fitd ")]; list != nil {
		cmd.ValidArgsFunction = list.completeFirstWord
	}
	cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
		list := values[f.Name]
		if choices := f.Annotations[choicesKey]; choices != nil {
			list = fixed(choices)
		}
		// A name such as --effect takes a word in one command, and a number or nothing in another.
		if list != nil && strings.HasPrefix(f.Value.Type(), "string") {
			err = cmp.Or(err, cmd.RegisterFlagCompletionFunc(f.Name, list.complete))
		}
	})
	for _, sub := range cmd.Commands() {
		err = errors.Join(err, teach(sub, after, values))
	}
	return err
}

func (list candidates) completeFirstWord(
	cmd *cobra.Command, args []string, typed string,
) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return list.complete(cmd, args, typed)
}

func (list candidates) complete(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	all, err := list()
	if err != nil {
		cobra.CompErrorln(tracker.Printable(err.Error()))
		return nil, cobra.ShellCompDirectiveError
	}
	// Shells drop what does not begin with the very letters typed, so those are kept.
	var matches []string
	for _, candidate := range all {
		if len(candidate) >= len(typed) && strings.EqualFold(candidate[:len(typed)], typed) {
			matches = append(matches, typed+candidate[len(typed):])
		}
	}
	return matches, cobra.ShellCompDirectiveNoFileComp
}
