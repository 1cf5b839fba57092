package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/odds/d20"
	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/cli/internal/argv"
	"github.com/fitd-cli/fitd/ui/cli/internal/jsonout"
	"github.com/fitd-cli/fitd/ui/words"
)

const defaultAttempts = 6

// checkFlags defines the flags for how a d20 is read, and returns their reader.
func checkFlags(cmd *cobra.Command) func() (d20.Check, error) {
	var check d20.Check
	flags := cmd.Flags()
	flags.BoolVar(&check.Advantage, "advantage", false, "read the higher of two dice")
	flags.BoolVar(&check.Disadvantage, "disadvantage", false, "read the lower of two dice")
	flags.IntVar(&check.FailBy, "fail-by", 0, "fail for good on missing by `K` or more")
	flags.IntVar(&check.FailOn, "fail-on", 0, "fail for good on a die of `K` or less")
	return func() (d20.Check, error) {
		if flags.Changed("fail-by") && check.FailBy == 0 {
			return check, misused(cmd, "--fail-by: 0 is under the limit of 1; 1 makes any miss final")
		}
		return check, nil
	}
}

type d20RunFunc func(cmd *cobra.Command, check d20.Check, attempts int) error

// d20Spec makes a command that is given a whole check, and how often to try it.
func (a *app) d20Spec(short, prefix string, run d20RunFunc) *cobra.Command {
	cmd := a.withDiceFlags(&cobra.Command{
		Use: "d20 [TARGET]", Short: short, Args: wordCount(0, 1),
		Example: prefix + "d20 13\n" + prefix + "d20 --dc 15 --bonus 2 --advantage --fail-by 5 --attempts 3",
	})
	read := checkFlags(cmd)
	dc := cmd.Flags().Int("dc", 0, "the difficulty `N`, in place of a target")
	bonus := cmd.Flags().Int("bonus", 0, "the `N` added to the die, with --dc")
	attempts := cmd.Flags().Int("attempts", defaultAttempts, "try at most `N` times")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		check, err := read()
		switch flags := cmd.Flags(); {
		case err != nil:
		case strings.ContainsFunc(word(args, 0), argv.IsPlus):
			err = fmt.Errorf("%.20s is a bonus, not a target\nWrite --dc N --bonus %.20[1]s", args[0])
		case len(args) == 1 && !flags.Changed("dc") && !flags.Changed("bonus"):
			check.Target, err = number[int](cmd, "the target", args[0])
		case len(args) == 0 && flags.Changed("dc"):
			check.Target = *dc - *bonus
		default:
			err = misused(cmd, "give either a target, or --dc with any --bonus")
		}
		if err != nil {
			return err
		}
		return run(cmd, check, *attempts)
	}
	return cmd
}

func (a *app) d20OddsCommand() *cobra.Command {
	const short = "The odds of a d20 check, attempt by attempt"
	cmd := a.d20Spec(short, "fitd odds ", func(_ *cobra.Command, check d20.Check, attempts int) error {
		odds, err := check.Odds(attempts)
		if err != nil {
			return err
		}
		lines := a.theme.D20(words.DescribeD20(check, odds), oddsWidth)
		return a.print(jsonout.D20Odds(check, odds), lines...)
	})
	hideFlags(cmd, "dice", "note")
	return cmd
}

func (a *app) d20Command() *cobra.Command {
	const short = "Roll a d20 until success, failure for good or the last attempt"
	return a.d20Spec(short, "fitd ", func(cmd *cobra.Command, check d20.Check, attempts int) error {
		// If the real dice do not fit the default number of attempts, their count gives the number.
		if cmd.Flags().Changed("dice") && !cmd.Flags().Changed("attempts") {
			faces, err := roller.D20.Parse(a.typed)
			if err != nil {
				return err
			}
			if _, undecided := check.Play(faces, attempts); undecided != nil {
				attempts = max(len(faces)/check.Dice(), 1)
			}
		}
		odds, err := check.Odds(attempts)
		if err != nil {
			return err
		}
		dice := a.dice(cmd)
		withOdds := func(e tracker.Entry) jsonout.Value { return jsonout.D20Roll(e, odds) }
		return a.changeWithJSON(withOdds, func(*tracker.Campaign) (tracker.Event, error) {
			return tracker.RollD20(check, attempts, dice)
		})
	})
}
