package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/report"
)

func (a *app) clockCommand() *cobra.Command {
	add := &cobra.Command{
		Use: "add NAME SEGMENTS", Short: "Add an empty clock", Args: words(2, 2),
		Example: "fitd clock add Alarm 4",
	}
	a.edit(add, func(c *tracker.Campaign, args []string) (tracker.Event, error) {
		segments, err := number[int](add, "segments", args[1])
		if err != nil {
			return tracker.Event{}, err
		}
		return c.AddClock(args[0], segments)
	})
	tick := &cobra.Command{
		Use: "tick NAME [N]", Short: "Tick a clock; less than 0 takes ticks back", Args: words(1, 2),
		Example: "fitd clock tick Vault 2\nfitd clock tick Vault -1",
	}
	a.edit(tick, func(c *tracker.Campaign, args []string) (tracker.Event, error) {
		ticks, err := number[int](tick, "ticks", cmp.Or(word(args, 1), "1"))
		if err != nil {
			return tracker.Event{}, err
		}
		return c.TickClock(tracker.Name(args[0]), ticks)
	})
	remove := &cobra.Command{
		Use: "remove NAME", Short: "Remove a clock", Args: words(1, 1),
		Example: "fitd clock remove Vault",
	}
	a.edit(remove, func(c *tracker.Campaign, args []string) (tracker.Event, error) {
		return c.RemoveClock(tracker.Name(args[0]))
	})

	return family("clock", "Add, tick and remove clocks", "List the clocks", func() error {
		campaign, c, err := a.read()
		if err != nil {
			return err
		}
		clocks := report.Status(campaign.Name(), c, report.ClocksPart)
		if len(clocks.Lines(a.theme)) == 0 {
			return a.answer(clocks, "No clocks. Add one with: "+firstExample(add))
		}
		return a.answer(clocks)
	}, add, tick, remove)
}
