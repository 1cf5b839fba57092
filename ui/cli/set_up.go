package cli

import (
	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/tracker"
)

func (a *app) dismissCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "dismiss [NAME]", Short: "Stop offering a character's set-up", Args: words(0, 1),
		Example: "fitd roll 1 --set-up effect --dice 6 --as Vey && fitd dismiss Vey",
	}
	return a.edit(cmd, func(c *tracker.Campaign, args []string) (tracker.Event, error) {
		who := a.as
		if len(args) > 0 {
			who = tracker.Name(args[0])
		}
		if only := setters(*c); who == "" && len(only) == 1 {
			who = only[0]
		}
		return c.DismissSetUp(who)
	})
}

// setters lists the characters who have a set-up on offer.
func setters(c tracker.Campaign) []tracker.Name {
	var names []tracker.Name
	for _, ch := range c.Characters {
		if ch.SetUp != "" {
			names = append(names, ch.Name)
		}
	}
	return names
}
