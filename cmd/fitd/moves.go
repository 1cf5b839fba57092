package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
)

// moveSpec is the words of one Blades roll. "fitd X" and "fitd odds X" are
// both made from it, so they cannot differ.
type moveSpec struct {
	use, roll, odds string
	// examples leave out the leading "fitd" or "fitd odds".
	examples []string
	optional bool
	// flags defines the roll's flags, and returns the reader of its words.
	flags func(*cobra.Command) moveReader
}

type moveReader func(c tracker.Campaign, who tracker.Name, word string) (tracker.Move, error)

func moves() []moveSpec {
	return []moveSpec{
		{
			use: "roll ACTION|DICE", flags: actionFlags,
			roll: "Make an action roll", odds: "The odds of an action roll, and whether to push",
			examples: []string{
				"roll prowl --push", "roll 3 --position desperate", "roll skirmish --assist-by Vey --tick Vault",
			},
		},
		{
			use: "resist ATTRIBUTE|DICE", flags: resistFlags,
			roll: "Resist a consequence", odds: "What resisting may cost",
			examples: []string{"resist prowess", "resist 2 --bonus 1"},
		},
		{
			use: "vice [DICE]", flags: viceFlags, optional: true,
			roll: "Indulge a vice to clear stress", odds: "The chance of overindulging, and the cost of skipping",
			examples: []string{"vice", "vice 2", "vice --skip"},
		},
		{
			use: "group ACTION|POOLS", flags: groupFlags,
			roll: "Lead a group action", odds: "A group's odds, and what leading may cost",
			examples: []string{"group prowl --with Vey,2", "group 2,1,0 --synchronized"},
		},
		{
			use: "fortune DICE", flags: fortuneFlags,
			roll: "Make a fortune roll", odds: "The odds of a fortune roll",
			examples: []string{
				"fortune 2", "fortune 1 --bonus -2 --reading engagement", "fortune 2 --reading project --tick Vault",
			},
		},
	}
}

func (s moveSpec) name() string {
	name, _, _ := strings.Cut(s.use, " ")
	return name
}

func (s moveSpec) command(short, prefix string) *cobra.Command {
	examples := prefix + strings.Join(s.examples, "\n"+prefix)
	cmd := &cobra.Command{Use: s.use, Short: short, Example: examples, Args: words(1, 1)}
	if s.optional {
		cmd.Args = words(0, 1)
	}
	return cmd
}

func bonusFlag(cmd *cobra.Command, bonus *int) {
	cmd.Flags().IntVar(bonus, "bonus", 0, "add `N` other dice; less than 0 takes dice away")
}

func stakesFlags(cmd *cobra.Command, s *tracker.Stakes) {
	cmd.Flags().StringVar((*string)(&s.Position), "position", "",
		"the `POSITION`: controlled, risky (if left out) or desperate")
	cmd.Flags().StringVar((*string)(&s.Effect), "effect", "",
		"the `EFFECT`: zero, limited, standard (if left out), great or extreme")
}

func tickFlag(cmd *cobra.Command, clock *tracker.Name) {
	cmd.Flags().StringVar((*string)(clock), "tick", "", "tick this `CLOCK` by the result")
}

func actionFlags(cmd *cobra.Command) moveReader {
	var a tracker.Action
	flags := cmd.Flags()
	flags.BoolVar(&a.Push, "push", false, "pay stress for +1d")
	flags.BoolVar(&a.PushEffect, "push-effect", false, "pay stress for +1 effect")
	flags.BoolVar(&a.PushToAct, "push-to-act", false, "pay stress to act despite level 3 harm")
	flags.BoolVar(&a.Bargain, "bargain", false, "take a devil's bargain for +1d")
	flags.BoolVar(&a.Assist, "assist", false, "+1d from someone outside this campaign")
	flags.StringVar((*string)(&a.Helper), "assist-by", "", "+1d from the teammate `NAME`, who marks 1 stress")
	resist := flags.String("resist", "", "the `ATTRIBUTE` or dice that would resist a consequence")
	harm := flags.String("harm", "", "the `LEVELS` of harm that bear on this roll, such as 1,2")
	bonusFlag(cmd, &a.Bonus)
	stakesFlags(cmd, &a.Stakes)
	tickFlag(cmd, &a.Clock)
	return func(_ tracker.Campaign, who tracker.Name, word string) (tracker.Move, error) {
		if strings.HasSuffix(strings.ToLower(word), "d20") {
			return nil, errors.New("roll is for pools of d6\nTry: fitd d20 13")
		}
		a := a
		var err error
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
		for _, text := range commas(*harm) {
			level, err := number[tracker.HarmLevel](cmd, "a level of harm", text)
			if err != nil {
				return nil, err
			}
			a.Harm = append(a.Harm, level)
		}
		// Someone who cannot act otherwise spends their one push on acting.
		if a.Push && !a.PushToAct && !a.Assist && a.Helper == "" && slices.Contains(a.Harm, tracker.Severe) {
			a.Push, a.PushToAct = false, true
		}
		a.Who = who
		return a, nil
	}
}

func resistFlags(cmd *cobra.Command) moveReader {
	var bonus int
	bonusFlag(cmd, &bonus)
	return func(_ tracker.Campaign, who tracker.Name, word string) (tracker.Move, error) {
		base, err := tracker.ParseBase(word)
		return tracker.Resist{Who: who, Base: base, Bonus: bonus}, err
	}
}

func viceFlags(cmd *cobra.Command) moveReader {
	var bonus int
	bonusFlag(cmd, &bonus)
	cmd.Flags().Bool("skip", false, "go without, for 1 stress a trauma")
	return func(_ tracker.Campaign, who tracker.Name, word string) (tracker.Move, error) {
		if word == "" {
			return tracker.Vice{Who: who, Bonus: bonus}, nil
		}
		pool, err := roller.ParsePool(word)
		return tracker.Vice{Who: who, Pool: &pool, Bonus: bonus}, err
	}
}

// skipping reports whether vice is skipped, in which case nothing is rolled.
func skipping(cmd *cobra.Command, args []string) (bool, error) {
	if flag := cmd.Flags().Lookup("skip"); flag == nil || flag.Value.String() != "true" {
		return false, nil
	}
	if len(args) > 0 || cmd.Flags().Changed("dice") || cmd.Flags().Changed("bonus") {
		return true, errors.New("--skip rolls nothing: leave out the dice")
	}
	return true, nil
}

func fortuneFlags(cmd *cobra.Command) moveReader {
	var f tracker.Fortune
	cmd.Flags().StringVar((*string)(&f.Reading), "reading", "",
		"the `READING`: engagement, project, recovery, heat or asset")
	bonusFlag(cmd, &f.Bonus)
	tickFlag(cmd, &f.Clock)
	return func(_ tracker.Campaign, who tracker.Name, word string) (_ tracker.Move, err error) {
		f.Who = who
		f.Pool, err = roller.ParsePool(word)
		return f, err
	}
}

func groupFlags(cmd *cobra.Command) moveReader {
	var g tracker.Group
	with := cmd.Flags().String("with", "", "who follows: `NAMES`, such as Vey or Vey+1, and guests' pools")
	cmd.Flags().BoolVar(&g.Synchronized, "synchronized", false, "6s on different rolls make a critical")
	bonusFlag(cmd, &g.Bonus)
	stakesFlags(cmd, &g.Stakes)
	tickFlag(cmd, &g.Clock)
	return func(c tracker.Campaign, who tracker.Name, word string) (tracker.Move, error) {
		g := g
		leader, pools, _ := cutAt(word, strings.IndexFunc(word, isComma))
		var err error
		if g.Base, err = tracker.ParseBase(leader); err != nil {
			return nil, err
		}
		for _, text := range commas(pools) {
			pool, err := roller.ParsePool(text)
			if err != nil {
				return nil, err
			}
			g.With = append(g.With, tracker.Member{Dice: int(pool)})
		}
		for _, text := range splitMembers(c, *with) {
			member, err := parseMember(c, text)
			if err != nil {
				return nil, err
			}
			if member.Who != "" && g.Trait == "" {
				return nil, misused(cmd, "a named member needs an action to roll")
			}
			g.With = append(g.With, member)
		}
		if g.Who = who; len(g.With) == 0 {
			return nil, misused(cmd, "a group needs someone besides its leader")
		}
		return g, nil
	}
}

func isWholeName(c tracker.Campaign, text string) bool {
	return slices.ContainsFunc(c.Names(), func(name tracker.Name) bool { return tracker.SameName(string(name), text) })
}

// splitMembers is commas, except that another script's comma may be part of a name.
func splitMembers(c tracker.Campaign, list string) []string {
	var members []string
	for text := range strings.SplitSeq(list, ",") {
		member, err := parseMember(c, strings.TrimSpace(text))
		if err == nil && isWholeName(c, string(member.Who)) {
			members = append(members, strings.TrimSpace(text))
		} else {
			members = append(members, commas(text)...)
		}
	}
	return members
}

// parseMember reads Vey, Vey+1 or a guest's pool. A character's whole name always wins.
func parseMember(c tracker.Campaign, text string) (tracker.Member, error) {
	if isWholeName(c, text) {
		return tracker.Member{Who: tracker.Name(text)}, nil
	}
	base, err := tracker.ParseBase(text)
	if at := strings.LastIndexFunc(text, isSign); at > 0 {
		if dice, err := roller.ParseNumber(text[at:]); err == nil {
			return tracker.Member{Who: tracker.Name(text[:at]), Dice: dice}, nil
		}
	}
	return tracker.Member{Who: tracker.Name(base.Trait), Dice: int(base.Pool)}, err
}
