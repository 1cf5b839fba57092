package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/cli/internal/argv"
)

// failure is an error that is not the user's doing.
type failure struct{ error }

// misused is a mistake in a command's words. It ends with an example to copy.
func misused(cmd *cobra.Command, format string, args ...any) error {
	return fmt.Errorf("%s\nTry: %s", fmt.Sprintf(format, args...), firstExample(cmd))
}

func firstExample(cmd *cobra.Command) string {
	example, _, _ := strings.Cut(cmd.Example, "\n")
	return example
}

func flagError(cmd *cobra.Command, err error) error {
	invalid, ok := errors.AsType[*pflag.InvalidValueError](err)
	if !ok {
		return misused(cmd, "%v", err)
	}
	wanted := "a whole number"
	switch flag := invalid.GetFlag(); {
	case errors.Is(err, strconv.ErrRange):
		wanted = "a number within its limit"
	case flag.NoOptDefVal != "":
		wanted = "no value"
	}
	return misused(cmd, "--%s takes %s, not %.30q", invalid.GetFlag().Name, wanted, invalid.GetValue())
}

// withRemedy follows a refusal with the flags or the command that would get past it.
func withRemedy(err error) error {
	if unknown, ok := errors.AsType[argv.FlagError](err); ok {
		return cmp.Or(valueAsFlag(unknown.Typed), err)
	}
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
	case isNumber && flags.Changed("dice") && !argv.HasSign(spare):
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
