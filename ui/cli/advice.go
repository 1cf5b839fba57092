package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
)

// withRemedy follows a refusal of the rules with the flags or the command that would get past it.
func withRemedy(err error) error {
	if missing, ok := errors.AsType[tracker.MissingRollError](err); ok {
		for _, spec := range moves() {
			if spec.kind == missing.Instead {
				return fmt.Errorf("%w\nTry: fitd %s, or fitd odds %[2]s", err, spec.simplest())
			}
		}
	}
	switch {
	case errors.Is(err, tracker.ErrNeedsHelp):
		return fmt.Errorf("%w\nAdd --assist, --assist-by NAME or --push-to-act; in --with, write NAME+push-to-act", err)
	case errors.Is(err, tracker.ErrNeedsPush):
		return fmt.Errorf("%w\nAdd --push or --push-effect; in --with, write NAME+push", err)
	case errors.Is(err, tracker.ErrNoCoin):
		return fmt.Errorf("%w\nTry: fitd count coin +1", err)
	default:
		return err
	}
}

// spareWord guesses what a word too many was meant to be.
func spareWord(cmd *cobra.Command, args []string, spare string) error {
	flags := cmd.Flags()
	n, err := roller.ParseNumber(spare)
	isNumber := err == nil
	var advice string
	switch {
	case isNumber && flags.Changed("dice") && !hasSign(spare):
		advice = "Put commas between dice: --dice 6,4"
	case isNumber && flags.Lookup("bonus") != nil:
		advice = fmt.Sprint("For extra dice, write --bonus ", n)
	case isNumber && flags.Lookup("last") != nil:
		advice = fmt.Sprint("Write --last ", n)
	case flags.Changed("harm") && flags.Lookup("ticks") != nil:
		advice = `Put the level and the name in quotes: --harm "2 Stabbed"`
	case flags.Changed("use") && !isNumber:
		advice = `Put a name with spaces in quotes: --use "Trust in Me"`
	case flags.Changed("assist"):
		advice = "To name the helper, write --assist-by " + quote(spare)
	case len(args) == 2 && (flags.Lookup("dice") != nil || cmd.Name() == "stress"):
		advice = "To name the character, write --as NAME"
	default:
		return misused(cmd, "%.60q is a word too many (a name with spaces needs quotes)", spare)
	}
	return fmt.Errorf("%.60q is a word too many\n%s", spare, advice)
}

// valueAsFlag explains --desperate and its like, and returns nil for any other word.
func valueAsFlag(typed string) error {
	for flag, values := range map[string][]string{
		"position": texts(tracker.Positions()),
		"effect":   texts(tracker.Effects()),
		"reading":  texts(tracker.FortuneReadings()),
	} {
		if value := strings.ToLower(typed); slices.Contains(values, value) {
			return fmt.Errorf("no flag --%s\nWrite --%s %s", value, flag, value)
		}
	}
	return nil
}

// nearCommand suggests the one command that a word was surely meant for, or returns nil.
func nearCommand(cmd *cobra.Command, word string) error {
	var near []string
	for _, family := range cmd.Commands() {
		for _, sub := range family.Commands() {
			if strings.EqualFold(sub.Name(), word) {
				near = append(near, sub.CommandPath())
			}
		}
	}
	// Two letters off, a short word is another word: tick is not vice.
	cmd.SuggestionsMinimumDistance = 1 + min(len(word)/5, 1)
	for _, name := range cmd.SuggestionsFor(word) {
		near = append(near, cmd.CommandPath()+" "+name)
	}
	if len(near) == 0 || len(near) > 2 {
		return nil
	}
	return fmt.Errorf("no command %.60q\nTry: %s", word, strings.Join(near, ", or "))
}

// quote writes a name so that it can be pasted into a shell.
func quote[T ~string](name T) string {
	switch text := string(name); {
	case !strings.ContainsAny(text, " \t'\"`$\\!*?[](){}<>|&;#~%^=,@"):
		return text
	case !strings.ContainsAny(text, "\"`$\\!"):
		return `"` + text + `"`
	default:
		return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
	}
}
