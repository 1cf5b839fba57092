package cli

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// help leads with examples. It is code and not a cobra template, because text/template
// stops the linker from dropping unused code.
func (a *app) help(cmd *cobra.Command) {
	words := a.fitToGame(cmd)
	lines := []string{words.Say(cmd.Short), "", "Examples:"}
	for example := range strings.SplitSeq(cmd.Example, "\n") {
		lines = append(lines, "  "+example)
	}
	if cmd.HasParent() {
		lines = append(lines, "", "Usage:", "  "+cmd.UseLine())
	}
	groups := cmd.Groups()
	if groups == nil && cmd.HasAvailableSubCommands() {
		groups = []*cobra.Group{{Title: "Commands"}}
	}
	for _, group := range groups {
		lines = append(lines, "", words.Say(group.Title)+":")
		for _, sub := range cmd.Commands() {
			if sub.IsAvailableCommand() && sub.GroupID == group.ID {
				lines = append(lines, fmt.Sprintf("  %-12s %s", sub.Name(), words.Say(sub.Short)))
			}
		}
	}
	if cmd.HasAvailableLocalFlags() {
		lines = append(lines, "", "Flags:", strings.TrimSuffix(cmd.LocalFlags().FlagUsagesWrapped(textWidth), "\n"))
	}
	if cmd.HasParent() {
		lines = append(lines, "", "Everywhere: --as NAME  --campaign NAME  --seed TEXT  --json  --ascii")
	} else {
		lines = append(lines, "", "For a command's examples and flags: fitd help COMMAND")
	}
	if err := emit([]byte(strings.Join(lines, "\n") + "\n")); err != nil {
		warn(err)
	}
}

// fitToGame hides those of a command's subcommands that are rolls which the campaign's game lacks, and
// returns the game's words. If the campaign cannot be read, it hides none: the roll itself will say why.
func (a *app) fitToGame(cmd *cobra.Command) tracker.Words {
	if subcommand(cmd, "roll") == nil {
		return tracker.Words{}
	}
	game, err := a.peekAtGame()
	if err != nil {
		return tracker.Words{}
	}
	for _, spec := range moves() {
		subcommand(cmd, spec.name()).Hidden = !game.Has(spec.kind)
	}
	if !cmd.HasParent() {
		subcommand(cmd, "overindulge").Hidden = !game.Has(tracker.ViceRoll)
		if i := slices.IndexFunc(moves(), func(spec moveSpec) bool { return game.Has(spec.kind) }); i >= 0 {
			cmd.Example = rootExamples(moves()[i])
		}
	}
	return game.Words
}

// peekAtGame reads the campaign's game with no warnings, and no long wait for a lock.
func (a *app) peekAtGame() (tracker.Game, error) {
	campaign, err := a.home.Open(a.campaign)
	if err != nil {
		return tracker.Game{}, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	snapshot, err := campaign.WithContext(ctx).Read(0)
	return snapshot.Campaign.Game, err
}

// rootExamples need no character, and show the roll that the game makes most.
func rootExamples(usual moveSpec) string {
	odds := strings.TrimPrefix(usual.simplest(), "roll ")
	return fmt.Sprintf("fitd\nfitd odds %s\nfitd %s\nfitd stress +1", odds, usual.simplest())
}

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use: "version", Short: "Show the version and the licence notice", Example: "fitd version", Args: wordCount(0, 0),
		RunE: func(*cobra.Command, []string) error {
			name := a.version
			if info, ok := debug.ReadBuildInfo(); ok && name == "" {
				name = info.Main.Version
			}
			lines := []string{"fitd " + name + ", under the MIT licence", ""}
			lines = append(lines, strings.Split(view.Notice, "\n")...)
			return a.print(map[string]string{"version": name, "notice": view.Notice}, lines...)
		},
	}
}
