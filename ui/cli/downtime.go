package cli

import (
	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/tracker"
)

func (a *app) scoreCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "score", Short: "Start a score: restore all armor and the uses of abilities", Args: wordCount(0, 0),
		Example: `fitd score --note "the Lampblacks' vault"`,
	}
	return a.edit(cmd, func(c *tracker.Campaign, _ []string) (tracker.Event, error) { return c.StartScore() })
}

func (a *app) downtimeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "downtime", Short: "Start downtime: restore special armor, and count activities", Args: wordCount(0, 0),
		Example: "fitd downtime",
	}
	return a.edit(cmd, func(c *tracker.Campaign, _ []string) (tracker.Event, error) { return c.StartDowntime() })
}

func (a *app) raiseCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "raise", Short: "Spend 1 coin to raise the latest downtime roll by a level", Args: wordCount(0, 0),
		Example: "fitd count coin +2 && fitd fortune 1 --reading asset --dice 4 && fitd raise",
	}
	return a.edit(cmd, func(c *tracker.Campaign, _ []string) (tracker.Event, error) { return c.Raise(a.as) })
}

func (a *app) trainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "train TRACK [XP]", Short: "Spend a downtime activity on 1 XP, or on 2", Args: wordCount(1, 2),
		Example: "fitd train prowess\nfitd train playbook 2",
	}
	return a.edit(cmd, func(c *tracker.Campaign, args []string) (tracker.Event, error) {
		xp, err := numberOr(cmd, "XP", word(args, 1), 1)
		if err != nil {
			return tracker.Event{}, err
		}
		return c.Train(a.as, tracker.Name(args[0]), xp)
	})
}
