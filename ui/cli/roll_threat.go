package cli

import (
	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/tracker"
)

func threatSpec() moveSpec {
	return moveSpec{
		kind: tracker.ThreatRoll, use: "threat ACTION|ATTRIBUTE|DICE", flags: threatFlags,
		traits: tracker.Game.ThreatTraits, isAction: true, wordIsOptional: true,
		roll: "Make a threat roll, in a game that has it", odds: "The odds of each threat",
		examples: []string{
			"threat prowl --threats 2",
			"threat prowess --position desperate --bargain",
			"threat skirmish --spend edge --tick Vault",
		},
	}
}

func threatFlags(cmd *cobra.Command) moveReader {
	threats := cmd.Flags().Int("threats", 1, "face `N` threats, the worst first; each after the first adds a die")
	readAction := actionFlags(cmd)
	// These are taken so that a game without them can say why, and a game with them can use them.
	ignore(cmd, "push", "push-effect", "push-to-act", "harm")
	return func(c tracker.Campaign, who tracker.Name, word string) (tracker.Move, error) {
		if word == "" {
			// "fitd odds threat" has always meant an action such as Threaten, in a game that has one.
			_, noSuchAction := tracker.Match("action", "threat", c.Game.Actions())
			if noSuchAction == nil && cmd.Parent().HasParent() && !c.Game.Has(tracker.ThreatRoll) {
				return readAction(c, who, "threat")
			}
			if err := c.Game.Require(tracker.ThreatRoll); err != nil {
				return nil, err
			}
			return nil, misused(cmd, "say what is rolled: an action, an attribute or a number of dice")
		}
		if *threats < 1 {
			return nil, misused(cmd, "--threats: %d is outside the limit of 1 to %d", *threats, tracker.MaxParts)
		}
		move, err := readAction(c, who, word)
		action, _ := move.(tracker.Action)
		return tracker.Threat{Action: action, Threats: *threats}, err
	}
}
