package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/cli/internal/argv"
)

func (a *app) stressCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "stress +N|-N|N", Short: "Mark, clear or set stress", Args: wordCount(1, 1),
		Example: "fitd stress +2\nfitd stress -1\nfitd stress 4 --as Vey",
	}
	return a.edit(cmd, func(c *tracker.Campaign, args []string) (tracker.Event, error) {
		switch amount, err := number[tracker.Stress](cmd, c.Game.Words.Say("stress"), args[0]); {
		case err != nil:
			return tracker.Event{}, err
		case argv.HasSign(args[0]):
			return c.MarkStress(a.as, amount)
		default:
			return c.SetStress(a.as, amount)
		}
	})
}

func (a *app) flashbackCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "flashback STRESS [NOTE]", Short: "Pay for a flashback", Args: wordCount(1, anyNumber),
		Annotations: argv.Takes(argv.Prose),
		Example:     `fitd flashback 1 "bribed the night clerk"`,
		PreRun:      func(_ *cobra.Command, args []string) { a.note = strings.Join(append(args[1:], a.note), " ") },
	}
	return a.edit(cmd, func(c *tracker.Campaign, args []string) (tracker.Event, error) {
		cost, err := number[tracker.Stress](cmd, c.Game.Words.Say("stress"), args[0])
		if err != nil {
			return tracker.Event{}, err
		}
		return c.Flashback(a.as, cost)
	})
}

func (a *app) traumaCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "trauma NAME", Short: "Name the unnamed trauma, or else add one",
		Annotations: argv.Takes(argv.Prose),
		Example:     "fitd trauma Haunted\nfitd trauma Haunted --remove",
	}
	remove := cmd.Flags().Bool("remove", false, "remove the trauma; with no name, an unnamed one or the latest")
	return a.edit(cmd, func(c *tracker.Campaign, args []string) (tracker.Event, error) {
		switch name := strings.Join(args, " "); {
		case *remove:
			return c.RemoveTrauma(a.as, tracker.Name(name))
		case len(args) == 0:
			return tracker.Event{}, misused(cmd, "%s", c.Game.Words.Say("the trauma's name is missing"))
		case slices.Contains([]string{"add", "list", "remove"}, strings.ToLower(args[0])):
			return tracker.Event{}, errors.New("trauma has no subcommands\n" +
				"Write fitd trauma NAME, with --remove to remove it; fitd status lists them")
		default:
			return c.AddTrauma(a.as, name)
		}
	})
}
