package cli

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/jsonout"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

func (a *app) clockOddsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "clock SEGMENTS|CLOCK", Args: words(1, 1),
		Short: "The chance that a clock fills, and that it beats a danger clock",
		Example: `fitd odds clock 8 --pool 3
fitd odds clock 4 --pool 2 --danger 4 --position desperate --effect great
fitd odds clock Vault --pool prowl`,
	}
	var race tracker.Race
	pool := cmd.Flags().String("pool", "", "the `DICE`, or the action, rolled each time")
	danger := cmd.Flags().String("danger", "", "the `SEGMENTS` of a danger clock, or its name")
	rolls := cmd.Flags().Int("rolls", 10, "follow the clock for `N` rolls")
	stakesFlags(cmd, &race.Stakes)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if *pool == "" {
			return misused(cmd, "--pool is missing: say how many dice are rolled")
		}
		base, err := tracker.ParseBase(*pool)
		if err != nil {
			return err
		}
		c, err := a.sheetsForOdds(base.Trait == "", false)
		if err != nil {
			return err
		}
		if !c.Game.Has(tracker.ActionRoll) {
			return fmt.Errorf("a race does not apply: it follows action rolls, and %s has none", c.Game.Name)
		}
		if race.Pool = max(base.Pool, 0); base.Trait != "" {
			if race.Pool, err = c.Pool(tracker.Action{Base: base}); err != nil {
				return err
			}
		}
		if race.Segments, err = a.segmentsLeft(cmd, args[0]); err != nil {
			return err
		}
		if *danger != "" {
			if race.Danger, err = a.segmentsLeft(cmd, *danger); err != nil {
				return err
			}
		}
		odds, err := race.Odds(*rolls)
		if err != nil {
			return err
		}
		described := view.DescribeRace(odds)
		described.Assumes = c.Game.Words.Say(described.Assumes)
		return a.print(jsonout.Race(odds), a.theme.Whole(a.theme.Race(described, oddsWidth, -1))...)
	}
	return cmd
}

// segmentsLeft reads a number of segments, or finds how many a real clock has left.
func (a *app) segmentsLeft(cmd *cobra.Command, text string) (int, error) {
	if strings.TrimFunc(text, func(r rune) bool { return isSign(r) || unicode.IsDigit(r) }) == "" {
		segments, err := number[int](cmd, "segments", text)
		if err == nil && segments < 1 {
			err = fmt.Errorf("clock segments: %d is outside the limit of 1 to %d", segments, tracker.MaxSegments)
		}
		return segments, err
	}
	_, c, err := a.read()
	if err != nil {
		return 0, err
	}
	clock, err := c.Clock(tracker.Name(text))
	if err == nil && clock.Left() == 0 {
		err = fmt.Errorf("%s is already full", clock.Name)
	}
	return clock.Left(), err
}
