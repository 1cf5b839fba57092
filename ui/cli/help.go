package cli

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/words"
)

// help leads with examples. It is code and not a cobra template, because text/template
// stops the linker from dropping unused code.
func (a *app) help(cmd *cobra.Command) {
	gameWords := a.fitToGame(cmd)
	sections := []string{gameWords.Say(cmd.Short), a.section("Examples", strings.Split(cmd.Example, "\n"))}
	if cmd.HasParent() {
		sections = append(sections, a.section("Usage", []string{cmd.UseLine()}))
	}
	groups := cmd.Groups()
	if groups == nil && cmd.HasAvailableSubCommands() {
		groups = []*cobra.Group{{Title: "Commands"}}
	}
	for _, group := range groups {
		var rows []string
		for _, sub := range cmd.Commands() {
			if sub.IsAvailableCommand() && sub.GroupID == group.ID {
				rows = append(rows, a.labelled(sub.Name(), 12, gameWords.Say(sub.Short)))
			}
		}
		sections = append(sections, a.section(gameWords.Say(group.Title), rows))
	}
	if cmd.HasAvailableLocalFlags() {
		sections = append(sections, a.flagSection(cmd.LocalFlags()))
	}
	if cmd.HasParent() {
		sections = append(sections, "Everywhere: --as NAME, --campaign NAME, --seed TEXT, --json, --ascii, --plain")
	} else {
		sections = append(sections, "For a command's examples and flags: fitd help COMMAND")
	}
	if err := emit([]byte(strings.Join(sections, "\n\n") + "\n")); err != nil {
		warn(err)
	}
}

func (a *app) section(title string, rows []string) string {
	newline := "\n  "
	if a.theme.Plain {
		newline = "\n"
	}
	return title + ":" + newline + strings.Join(rows, newline)
}

func (a *app) flagSection(flags *pflag.FlagSet) string {
	if !a.theme.Plain {
		return "Flags:\n" + strings.TrimSuffix(flags.FlagUsagesWrapped(textWidth), "\n")
	}
	// Unwrapped, each of pflag's lines is a flag, a gap and what the flag does.
	var rows []string
	for line := range strings.Lines(flags.FlagUsages()) {
		flag, usage, _ := strings.Cut(strings.TrimSpace(line), "  ")
		rows = append(rows, a.labelled(flag, 0, strings.TrimSpace(usage)))
	}
	return a.section("Flags", rows)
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
			lines = append(lines, strings.Split(words.Notice, "\n")...)
			data := map[string]string{"version": name, "notice": words.Notice, "credits": words.Credits}
			return a.print(data, append(lines, "", words.Credits)...)
		},
	}
}
