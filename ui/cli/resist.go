package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/tracker"
)

func resistSpec() moveSpec {
	return moveSpec{
		kind: tracker.ResistRoll, use: "resist ATTRIBUTE|DICE", flags: resistFlags, traits: tracker.Game.AttributeNames,
		roll: "Resist a consequence, and mark what is left", odds: "What resisting may cost",
		examples: []string{
			"resist prowess",
			`resist prowess --harm "2 Stabbed" --armor`,
			"resist 2 --bonus 1 --clock Vault --ticks 2 --for Vey",
		},
	}
}

func resistFlags(cmd *cobra.Command) moveReader {
	var bonus int
	bonusFlag(cmd, &bonus)
	against := newConsequenceFlags(cmd)
	against.addAvoid()
	against.addArmor()
	readPart := partFlags(cmd)
	return func(c tracker.Campaign, who tracker.Name, word string) (tracker.Move, error) {
		base, err := tracker.ParseBase(word)
		if err != nil {
			return nil, err
		}
		part, err := readPart(c.Game)
		if err != nil {
			return nil, err
		}
		consequence, err := against.read(c, who)
		return tracker.Resist{Who: who, Base: base, Bonus: bonus, Against: consequence, Part: part}, err
	}
}

// partFlags defines a flag for each kind of roll that is read in parts, and returns the reader of the part chosen.
func partFlags(cmd *cobra.Command) func(tracker.Game) (int, error) {
	var part int
	kinds := slices.DeleteFunc(tracker.RollKinds(), func(kind tracker.Kind) bool { return kind.Grades() == nil })
	for _, kind := range kinds {
		usage := fmt.Sprintf("improve %[1]s `N` of the latest %[1]s roll, and not the first that is open", kind)
		cmd.Flags().IntVar(&part, string(kind), 0, usage)
	}
	return func(game tracker.Game) (int, error) {
		for _, kind := range kinds {
			switch {
			case !cmd.Flags().Changed(string(kind)):
			case !game.Has(kind):
				return 0, fmt.Errorf("%s has no %s roll: leave out --%[2]s", game.Name, kind)
			case part < 1:
				return 0, fmt.Errorf("--%s counts from 1", kind)
			}
		}
		return part, nil
	}
}
