package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/jsonout"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

func (a *app) scoreCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "score", Short: "Start a score: restore all armor and the uses of abilities", Args: words(0, 0),
		Example: `fitd score --note "the Lampblacks' vault"`,
	}
	return a.edit(cmd, func(c *tracker.Campaign, _ []string) (tracker.Event, error) { return c.StartScore() })
}

func (a *app) downtimeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "downtime", Short: "Start downtime: restore special armor, and count activities", Args: words(0, 0),
		Example: "fitd downtime",
	}
	return a.edit(cmd, func(c *tracker.Campaign, _ []string) (tracker.Event, error) { return c.StartDowntime() })
}

func (a *app) raiseCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "raise", Short: "Spend 1 coin to raise the latest downtime roll by a level", Args: words(0, 0),
		Example: "fitd count coin +2 && fitd fortune 1 --reading asset --dice 4 && fitd raise",
	}
	return a.edit(cmd, func(c *tracker.Campaign, _ []string) (tracker.Event, error) { return c.Raise(a.as) })
}

func (a *app) trainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "train TRACK [XP]", Short: "Spend a downtime activity on 1 XP, or on 2", Args: words(1, 2),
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

func (a *app) countCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "count [COUNTER +N|-N|N]", Short: "Change heat, coin, XP or another counter; alone, show them all",
		Args:    words(0, 2),
		Example: "fitd count heat +2\nfitd count tier 1\nfitd count playbook-xp +1 --as Vey\nfitd count",
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) < 2 {
			return a.showCounters(tracker.Name(word(args, 0)))
		}
		amount, err := number[int](cmd, "the amount", args[1])
		if err != nil {
			return err
		}
		return a.change(func(c *tracker.Campaign) (tracker.Event, error) {
			if hasSign(args[1]) {
				return c.AddCount(a.as, tracker.Name(args[0]), amount)
			}
			return c.SetCount(a.as, tracker.Name(args[0]), amount)
		})
	}
	return a.noted(cmd)
}

// showCounters lists every counter. Given one's name with no amount, it refuses, and says where that one stands.
func (a *app) showCounters(counter tracker.Name) error {
	campaign, c, err := a.read()
	if err != nil {
		return err
	}
	if counter == "" {
		return a.print(jsonout.Status(campaign.Name(), c), a.theme.Summary(view.Counters(c), textWidth)...)
	}
	count, err := c.FindCount("", counter)
	if err != nil {
		return err
	}
	return fmt.Errorf("say how to change %s, which is at %d\nTry: fitd count %s +1",
		count.Name, count.Value, quote(count.Name))
}

// countersOf lists the crew's counters and a character's, or only the XP tracks.
func countersOf(c tracker.Campaign, onlyXP bool) []tracker.Name {
	var names []tracker.Name
	for _, count := range append(c.CrewCounts(), c.Counts(activeSheet(c))...) {
		if count.Advance || !onlyXP {
			names = append(names, count.Name)
		}
	}
	return names
}
