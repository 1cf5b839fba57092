package cli

import (
	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/jsonout"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

func (a *app) rollCommand(spec moveSpec) *cobra.Command {
	cmd, read := spec.command(spec.roll, "fitd ")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		without, err := spec.goesWithout(cmd, args)
		if err != nil {
			return err
		}
		if without {
			return a.change(func(c *tracker.Campaign) (tracker.Event, error) { return spec.instead.change(c, a.as) })
		}
		var forecast view.Forecast
		withOdds := func(e tracker.Entry) jsonout.Value { return jsonout.Roll(e, forecast.Prospect) }
		dice := a.dice(cmd)
		return a.changeWithJSON(withOdds, func(c *tracker.Campaign) (tracker.Event, error) {
			move, err := read(*c, a.as, word(args, 0))
			if err == nil && a.json {
				forecast, err = view.Foresee(*c, move, 0)
			}
			if err != nil {
				return tracker.Event{}, err
			}
			return c.Roll(move, dice)
		})
	}
	return a.thrown(cmd)
}
