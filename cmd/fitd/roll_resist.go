package main

import (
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
	return func(_ tracker.Campaign, who tracker.Name, word string) (tracker.Move, error) {
		base, err := tracker.ParseBase(word)
		if err != nil {
			return nil, err
		}
		consequence, err := against.read()
		return tracker.Resist{Who: who, Base: base, Bonus: bonus, Against: consequence}, err
	}
}
