package main

import (
	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/report"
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
		var odds report.Answer
		dice := a.dice(cmd)
		return a.changeWithOdds(&odds, func(c *tracker.Campaign) (tracker.Event, error) {
			move, err := read(*c, a.as, word(args, 0))
			if err == nil && a.json {
				odds, err = report.MoveOdds(*c, move, 0)
			}
			if err != nil {
				return tracker.Event{}, err
			}
			return c.Roll(move, dice)
		})
	}
	return a.thrown(cmd)
}
