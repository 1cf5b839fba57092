package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/cli/internal/argv"
)

// boxFlags is the flags that tick abilities and set-ups for one roll.
type boxFlags struct {
	cmd                *cobra.Command
	use, follow, spend []string
}

func newBoxFlags(cmd *cobra.Command, follows bool) *boxFlags {
	f := &boxFlags{cmd: cmd}
	cmd.Flags().StringArrayVar(&f.use, "use", nil, "tick this `ABILITY`; Vey:Shadow says whose")
	cmd.Flags().StringArrayVar(&f.spend, "spend", nil, "spend one of this `COUNTER`, such as gambits or edge")
	if follows {
		cmd.Flags().StringArrayVar(&f.follow, "follow", nil, "follow through on the set-up by `NAME`")
	}
	return f
}

// tick returns the move with its boxes ticked.
func (f *boxFlags) tick(c tracker.Campaign, move tracker.Move) (tracker.Move, error) {
	if len(f.use) == 0 && len(f.follow) == 0 && len(f.spend) == 0 {
		return move, nil
	}
	if slices.ContainsFunc(slices.Concat(f.use, f.follow), func(text string) bool { return argv.Split(text) == nil }) {
		return nil, misused(f.cmd, "--use and --follow each need a name")
	}
	using := tracker.Using{Move: move}
	for _, list := range f.use {
		using.Boxes = append(using.Boxes, parseBoxes(c, list)...)
	}
	for _, text := range f.spend {
		box, err := parseSpend(c, text)
		if err != nil {
			return nil, err
		}
		using.Boxes = append(using.Boxes, box)
	}
	for _, list := range f.follow {
		for _, who := range splitNames(list, c.Names()) {
			using.Boxes = append(using.Boxes, tracker.Box{Who: tracker.Name(who), Name: tracker.SetUpBox})
		}
	}
	return using, nil
}

// parseBoxes reads Shadow, Vey:Shadow, or a list of them. An ability's whole name always wins.
func parseBoxes(c tracker.Campaign, list string) []tracker.Box {
	held := abilityNames(heldAbilities(c))
	var boxes []tracker.Box
	for _, text := range splitNames(list, held) {
		box := tracker.Box{Name: tracker.Name(text)}
		if who, name, hasOwner := strings.Cut(text, ":"); hasOwner && !isAmong(text, held) {
			box = tracker.Box{Who: tracker.Name(strings.TrimSpace(who)), Name: tracker.Name(strings.TrimSpace(name))}
		}
		boxes = append(boxes, box)
	}
	return boxes
}

// parseSpend reads edge or Vey:edge. It names a box that spends a counter, or the counter itself.
func parseSpend(c tracker.Campaign, text string) (tracker.Box, error) {
	spenders := spendingAbilities(c)
	if len(spenders) == 0 {
		return tracker.Box{}, fmt.Errorf("%s has no counter to spend on a roll: leave out --spend", c.Game.Name)
	}
	var box tracker.Box
	if who, name, hasOwner := strings.Cut(text, ":"); hasOwner && !isAmong(text, spendNames(c)) {
		box.Who, text = tracker.Name(strings.TrimSpace(who)), name
	}
	name, err := tracker.Match("counter to spend", tracker.Name(text), spendNames(c))
	if err == nil {
		box.Name = name
		return box, nil
	}
	// A prefix of a counter's name means the first box that spends it.
	for _, spender := range spenders {
		if abbreviates(tracker.Name(text), spender.Spends) {
			box.Name = spender.Name
			return box, nil
		}
	}
	return box, err
}

func spendingAbilities(c tracker.Campaign) []tracker.Ability {
	return slices.DeleteFunc(heldAbilities(c), func(a tracker.Ability) bool { return a.Spends == "" })
}

func spendNames(c tracker.Campaign) []tracker.Name { return abilityNames(spendingAbilities(c)) }

// splitNames is commas, except for text that is one of the known names.
func splitNames(list string, known []tracker.Name) []string {
	if isAmong(list, known) {
		return []string{list}
	}
	return argv.Split(list)
}

func tickableNames(c tracker.Campaign) []tracker.Name {
	return abilityNames(slices.DeleteFunc(heldAbilities(c), func(a tracker.Ability) bool { return !a.IsBox() }))
}
