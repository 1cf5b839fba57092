package main

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store"
	"github.com/fitd-cli/fitd/ui/report"
)

func (a *app) oddsCommand() *cobra.Command {
	cmd := a.oddsOf(moves()[0])
	cmd.Use, cmd.Short = "odds ACTION|DICE", "Show exact odds; nothing is rolled or saved"
	cmd.Example = `fitd odds prowl
fitd odds 3 --push --stress 6
fitd odds resist prowess --rolls 3
fitd odds clock 8 --pool 3 --danger 6`
	for _, spec := range moves() {
		a.offer(cmd, subcommand{spec.name(), func() *cobra.Command { return a.oddsOf(spec) }})
	}
	a.offer(cmd, subcommand{"d20", a.d20OddsCommand}, subcommand{"clock", a.clockOddsCommand})
	return cmd
}

// whatIf is the flags that ask about a sheet other than the real one.
type whatIf struct {
	stress, boxes adjustment
	rolls         int
}

func (w whatIf) apply(cmd *cobra.Command, c tracker.Campaign) (tracker.Campaign, error) {
	ch, err := c.Character("")
	if err != nil {
		return c, err
	}
	if cmd.Flags().Changed("rolls") && w.rolls == 0 {
		return c, misused(cmd, "--rolls: 0 is under the limit of 1")
	}
	return c.Suppose("", w.stress.appliedToStress(ch.Stress), w.boxes.appliedToStress(ch.StressBoxes))
}

func (a *app) oddsOf(spec moveSpec) *cobra.Command {
	cmd := a.thrown(spec.command(spec.odds, "fitd odds "))
	ignore(cmd, "dice", "note")
	read := spec.flags(cmd)
	var w whatIf
	cmd.Flags().Var(&w.stress, "stress", "suppose `N` stress is marked, or +N more")
	cmd.Flags().Var(&w.boxes, "stress-boxes", "suppose `N` stress boxes")
	cmd.Flags().IntVar(&w.rolls, "rolls", 0, "add the odds over `N` such rolls in a row")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		skip, err := skipping(cmd, args)
		if err != nil {
			return err
		}
		bare := startsWithDigit(word(args, 0)) && !cmd.Flags().Changed("with")
		c, err := a.sheetsForOdds(bare, cmd.Name() != "fortune")
		if err != nil {
			return err
		}
		if c, err = w.apply(cmd, c); err != nil {
			return err
		}
		move, err := read(c, "", word(args, 0))
		if err != nil {
			return err
		}
		odds, err := report.MoveOdds(c, move, w.rolls)
		if err == nil && skip {
			odds, err = report.SkipOdds(c, "")
		}
		if err != nil {
			return err
		}
		return a.answer(odds)
	}
	return cmd
}

// ignore keeps flags that mean nothing here, so that any roll's words can follow "odds".
func ignore(cmd *cobra.Command, flags ...string) {
	for _, name := range flags {
		cmd.Flags().Lookup(name).Hidden = true
	}
}

// sheetsForOdds reads the campaign. A question about a bare number of dice is
// answered for a blank sheet when the real one cannot be read or cannot roll.
func (a *app) sheetsForOdds(bare, needsPlayer bool) (tracker.Campaign, error) {
	_, c, err := a.read()
	if failed, ok := errors.AsType[*store.Failure](err); ok && bare {
		warn(fmt.Errorf("%w These odds are for a blank sheet", failed))
		return tracker.NewCampaign(tracker.Blades()), nil
	}
	if err != nil {
		return c, err
	}
	ch, err := c.Character("")
	if bare && needsPlayer && (ch.Retired() || ch.Dead()) {
		warn(fmt.Errorf("%s rolls no more, so these odds are for a blank sheet", ch.Name))
		return tracker.NewCampaign(c.Game), nil
	}
	return c, err
}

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
		if race.Pool = base.Pool; base.Trait != "" {
			_, c, err := a.read()
			if err != nil {
				return err
			}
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
		odds, err := report.ClockOdds(race, *rolls)
		if err != nil {
			return err
		}
		return a.answer(odds)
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
