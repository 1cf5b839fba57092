package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store"
	"github.com/fitd-cli/fitd/ui/internal/jsonout"
	"github.com/fitd-cli/fitd/ui/internal/term"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

func (a *app) oddsCommand() *cobra.Command {
	cmd := a.oddsOf(actionSpec())
	cmd.Use, cmd.Short = "odds ACTION|DICE", "Show exact odds; nothing is rolled or saved"
	cmd.Example = `fitd odds prowl
fitd odds 3 --push --stress 6
fitd odds resist prowess --rolls 3
fitd odds fortune study --reading project --tick Vault --rolls 4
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
	cmd, read := spec.command(spec.odds, "fitd odds ")
	ignore(a.thrown(cmd), "dice", "note")
	var w whatIf
	cmd.Flags().Var(&w.stress, "stress", "suppose `N` stress is marked, or +N more")
	cmd.Flags().Var(&w.boxes, "stress-boxes", "suppose `N` stress boxes")
	cmd.Flags().IntVar(&w.rolls, "rolls", 0, "add the odds over `N` such rolls in a row")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		without, err := spec.goesWithout(cmd, args)
		if err != nil {
			return err
		}
		bare := startsWithDigit(word(args, 0)) && !cmd.Flags().Changed("with")
		c, err := a.sheetsForOdds(bare, !spec.anyoneRolls)
		if err != nil {
			return err
		}
		if c, err = w.apply(cmd, c); err != nil {
			return err
		}
		if without {
			return spec.instead.odds(a, c)
		}
		move, err := read(c, "", word(args, 0))
		if err != nil {
			return err
		}
		var advice []string
		if spec.isAction && !cmd.Flags().Changed("harm") {
			advice = harmAdvice(c)
		}
		return a.printOdds(c, move, w.rolls, advice)
	}
	return cmd
}

func (a *app) printOdds(c tracker.Campaign, move tracker.Move, rolls int, advice []string) error {
	forecast, err := view.Foresee(c, move, rolls)
	if err != nil {
		return err
	}
	if a.json {
		return a.print(jsonout.Odds(forecast.Prospect))
	}
	boxes, err := boxAdvice(c, move)
	if err != nil {
		return err
	}
	panel := a.theme.Forecast(forecast, oddsWidth)
	if forecast.Who != "" && !c.Blank() {
		panel.Title = forecast.Who + ": " + strings.TrimPrefix(panel.Title, term.ForecastLead)
	}
	return a.print(nil, slices.Concat(a.theme.Whole(panel), boxes, advice)...)
}

// harmAdvice points out harm on the active sheet, which counts only if the command line says so.
func harmAdvice(c tracker.Campaign) []string {
	ch := activeSheet(c)
	var levels []string
	for level := tracker.Severe; level >= tracker.Lesser; level-- {
		if len(ch.HarmAt(level)) > 0 && c.HarmFelt(ch, level) > 0 {
			levels = append(levels, fmt.Sprint(level))
		}
	}
	if levels == nil {
		return nil
	}
	return []string{fmt.Sprintf("If %s's harm bears on this roll, add: --harm %s", ch.Name, strings.Join(levels, ","))}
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
