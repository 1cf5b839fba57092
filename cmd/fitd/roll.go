package main

import (
	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/report"
)

func (a *app) rollCommand(spec moveSpec) *cobra.Command {
	cmd := a.thrown(spec.command(spec.roll, "fitd "))
	read := spec.flags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if skip, err := skipping(cmd, args); err != nil {
			return err
		} else if skip {
			return a.change(func(c *tracker.Campaign) (tracker.Event, error) { return c.SkipVice(a.as) })
		}
		var odds report.Answer
		dice := a.dice(cmd)
		entry, err := a.write(func(c *tracker.Campaign) (tracker.Event, error) {
			move, err := read(*c, a.as, word(args, 0))
			if err == nil && a.json {
				odds, err = report.MoveOdds(*c, move, 0)
			}
			if err != nil {
				return tracker.Event{}, err
			}
			return c.Roll(move, dice)
		})
		if err != nil {
			return err
		}
		return a.tell(entry, odds.WithEntry(entry))
	}
	return cmd
}
