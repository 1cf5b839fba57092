package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/cli/internal/argv"
	"github.com/fitd-cli/fitd/ui/internal/draft"
	"github.com/fitd-cli/fitd/ui/internal/jsonout"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

func (a *app) countCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "count [COUNTER +N|-N|N]", Short: "Change heat, coin, XP or another counter; alone, show them all",
		Args:    wordCount(0, 2),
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
			if argv.HasSign(args[1]) {
				return c.AddCount(a.as, tracker.Name(args[0]), amount)
			}
			return c.SetCount(a.as, tracker.Name(args[0]), amount)
		})
	}
	return a.withNoteFlag(cmd)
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

// counterNames lists the crew's counters and the active character's.
func counterNames(c tracker.Campaign) []tracker.Name {
	return countNames(append(c.CrewCounts(), c.Counts(activeSheet(c))...))
}

func xpTrackNames(c tracker.Campaign) []tracker.Name {
	return countNames(draft.XPTracks(c, activeSheet(c)))
}

func countNames(counts []tracker.Count) []tracker.Name {
	var names []tracker.Name
	for _, count := range counts {
		names = append(names, count.Name)
	}
	return names
}
