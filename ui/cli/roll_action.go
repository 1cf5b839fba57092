package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/tracker"
)

func actionSpec() moveSpec {
	return moveSpec{
		kind: tracker.ActionRoll, use: "roll ACTION|DICE", flags: actionFlags,
		traits: tracker.Game.Actions, isAction: true,
		roll: "Make an action roll", odds: "The odds of an action roll, and whether to push",
		examples: []string{
			"roll prowl --push",
			"roll 3 --position desperate",
			"roll skirmish --assist-by Vey --tick Vault",
			"roll sway --set-up effect",
		},
	}
}

func actionFlags(cmd *cobra.Command) moveReader {
	var action tracker.Action
	readBoosts := boostFlags(cmd)
	resist := cmd.Flags().String("resist", "", "the `ATTRIBUTE` or dice that would resist a consequence")
	textFlag(cmd, &action.SetUp, "set-up", "set teammates up with a better `EFFECT|POSITION`")
	bonusFlag(cmd, &action.Bonus)
	stakesFlags(cmd, &action.Stakes)
	tickFlag(cmd, &action.Clock)
	return func(c tracker.Campaign, who tracker.Name, word string) (_ tracker.Move, err error) {
		if strings.HasSuffix(strings.ToLower(word), "d20") {
			return nil, errors.New("roll is for pools of d6\nTry: fitd d20 13")
		}
		a := action
		a.Who = who
		if a.Base, err = tracker.ParseBase(word); err != nil {
			return nil, err
		}
		if *resist != "" {
			with, err := tracker.ParseBase(*resist)
			if err != nil {
				return nil, err
			}
			a.ResistWith = &with
		}
		if a.Boosts, a.Harm, err = readBoosts(); err != nil {
			return nil, err
		}
		if pushesOnlyToAct(c, who, a.Boosts, a.Harm) {
			a.Push, a.PushToAct = false, true
		}
		return a, nil
	}
}

// boostFlags defines what an action's roller, or a group's leader, buys and suffers. It returns their reader.
func boostFlags(cmd *cobra.Command) func() (tracker.Boosts, []tracker.HarmLevel, error) {
	var boosts tracker.Boosts
	flags := cmd.Flags()
	pushFlag(cmd, &boosts.Push)
	flags.BoolVar(&boosts.PushEffect, "push-effect", false, "pay stress for +1 effect")
	flags.BoolVar(&boosts.PushToAct, "push-to-act", false, "pay stress to act despite level 3 harm")
	flags.BoolVar(&boosts.Bargain, "bargain", false, "take a devil's bargain for +1d")
	flags.BoolVar(&boosts.Assist, "assist", false, "+1d from someone outside this campaign")
	textFlag(cmd, &boosts.Helper, "assist-by", "+1d from the teammate `NAME`, who marks 1 stress")
	harm := flags.String("harm", "", "the `LEVELS` of harm that bear on this roll, such as 1,2")
	return func() (tracker.Boosts, []tracker.HarmLevel, error) {
		var levels []tracker.HarmLevel
		for _, text := range commas(*harm) {
			level, err := number[tracker.HarmLevel](cmd, "a level of harm", text)
			if err != nil {
				return boosts, nil, err
			}
			levels = append(levels, level)
		}
		return boosts, levels, nil
	}
}

// pushesOnlyToAct reports whether a character's one push must go on acting at all, and so gives no die.
func pushesOnlyToAct(c tracker.Campaign, who tracker.Name, boosts tracker.Boosts, harm []tracker.HarmLevel) bool {
	if !boosts.Push || boosts.PushToAct || len(harm) == 0 {
		return false
	}
	help := tracker.Boosts{Assist: boosts.Assist, Helper: boosts.Helper}
	c.Game.Rolls = []tracker.Kind{tracker.ActionRoll} // a roll in its place needs help in the same way
	_, err := c.Pool(tracker.Action{Who: who, Boosts: help, Harm: harm})
	return errors.Is(err, tracker.ErrNeedsHelp)
}
