package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/cli/internal/jsonout"
	"github.com/fitd-cli/fitd/ui/words"
)

func viceSpec() moveSpec {
	return moveSpec{
		kind: tracker.ViceRoll, use: "vice [DICE]", flags: viceFlags, wordIsOptional: true,
		roll: "Indulge a vice to clear stress", odds: "The chance of overindulging, and the cost of skipping",
		examples: []string{"vice", "vice 2", "vice --skip"},
		instead:  &noRoll{chosen: skipsVice, change: (*tracker.Campaign).SkipVice, odds: (*app).printSkipOdds},
	}
}

func viceFlags(cmd *cobra.Command) moveReader {
	var vice tracker.Vice
	bonusFlag(cmd, &vice.Bonus)
	pushFlag(cmd, &vice.Push)
	activityFlags(cmd, &vice.Friend, &vice.Pay)
	cmd.Flags().Bool("skip", false, "go without, for 1 stress a trauma")
	return func(_ tracker.Campaign, who tracker.Name, word string) (tracker.Move, error) {
		v := vice
		v.Who = who
		if word == "" {
			return v, nil
		}
		base, err := tracker.ParseBase(word)
		if base.Trait != "" {
			return nil, fmt.Errorf("%.20q is not a pool: write 3, 3d or 3d6, or nothing for the lowest attribute", word)
		}
		v.Pool = &base.Pool
		return v, err
	}
}

func skipsVice(cmd *cobra.Command, args []string) (bool, error) {
	skip, err := cmd.Flags().GetBool("skip")
	if skip && (len(args) > 0 || slices.ContainsFunc([]string{"dice", "bonus", "push", "use", "friend", "pay"}, cmd.Flags().Changed)) {
		return true, errors.New("--skip rolls nothing: leave out the dice")
	}
	return skip, err
}

// printSkipOdds says what going without vice would cost the active character.
func (a *app) printSkipOdds(c tracker.Campaign) error {
	skipped, err := c.SkipVice("") // on our own copy of the campaign
	if err != nil {
		return err
	}
	return a.print(jsonout.Skip(skipped.Marks[0]), a.theme.Paint(words.Skipping(skipped.Words, skipped.Marks[0])))
}

func (a *app) overindulgeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "overindulge trouble|brag|lost|tapped", Short: "Choose what comes of overindulging", Args: wordCount(1, 1),
		Example: "fitd vice 1 --dice 6 && fitd overindulge brag",
	}
	return a.edit(cmd, func(c *tracker.Campaign, args []string) (tracker.Event, error) {
		return c.Overindulge(a.as, tracker.Name(args[0]))
	})
}

func overindulgences(c tracker.Campaign) []tracker.Name {
	var names []tracker.Name
	for _, choice := range c.Game.Overindulgence {
		names = append(names, choice.Name)
	}
	return names
}
