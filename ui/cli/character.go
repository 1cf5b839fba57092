package cli

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store"
	"github.com/fitd-cli/fitd/ui/internal/jsonout"
)

func (a *app) characterCommand() *cobra.Command {
	rename := &cobra.Command{
		Use: "rename [OLD] NEW", Short: "Rename a character", Args: words(1, 2),
		Example: `fitd character rename Silas "Silas Crane"`,
	}
	a.edit(rename, func(c *tracker.Campaign, args []string) (tracker.Event, error) {
		if len(args) == 1 {
			return c.RenameCharacter(a.as, args[0])
		}
		return c.RenameCharacter(tracker.Name(args[0]), args[1])
	})
	remove := &cobra.Command{
		Use: "remove NAME", Short: "Remove a character; undo brings them back", Args: words(0, 1),
		Example: "fitd character remove Vey",
	}
	a.edit(remove, func(c *tracker.Campaign, args []string) (tracker.Event, error) {
		who := cmp.Or(tracker.Name(word(args, 0)), a.as)
		if who == "" {
			return tracker.Event{}, misused(remove, "say whom to remove")
		}
		return c.RemoveCharacter(who)
	})
	return family("character", "Add, edit, switch and remove characters", "List the characters", a.listCharacters,
		a.addCharacterCommand(), a.setCharacterCommand(), a.useCharacterCommand(), rename, remove)
}

func (a *app) listCharacters() error {
	campaign, c, err := a.read()
	if err != nil {
		return err
	}
	return a.print(jsonout.Status(campaign.Name(), c), a.theme.Crew(c, nil, textWidth, -1)...)
}

func (a *app) useCharacterCommand() *cobra.Command {
	return &cobra.Command{
		Use: "use NAME", Short: "Make a character the active one", Example: "fitd character use Vey", Args: words(1, 1),
		RunE: a.onCampaign(func(campaign *store.Store, args []string) error {
			if err := campaign.Use(tracker.Name(args[0])); err != nil {
				return err
			}
			a.as = ""
			return a.listCharacters()
		}),
	}
}

func (a *app) addCharacterCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "add NAME [ACTION=RATING...]", Short: "Add a character, and make them active", Args: words(1, anyNumber),
		Example: "fitd character add Nock wreck=2 skirmish=1\nfitd character add Quill attune=3 --stress-boxes 12",
	}
	flags := newSheetFlags(cmd)
	return a.edit(cmd, func(c *tracker.Campaign, args []string) (tracker.Event, error) {
		if action, _, rated := cutAtEquals(args[0]); rated {
			if _, err := tracker.Match("action", tracker.Trait(action), c.Game.Actions()); err == nil {
				return tracker.Event{}, misused(cmd, "the name comes before the ratings")
			}
		}
		blank := tracker.NewCampaign(c.Game).Characters[0]
		settings, err := flags.settings(c.Game, blank, args[1:])
		if err != nil {
			return tracker.Event{}, err
		}
		return c.AddCharacter(args[0], settings...)
	})
}

func (a *app) setCharacterCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "set [NAME] [ACTION=RATING...]", Short: "Change a character's ratings and limits",
		Example: `fitd character set prowl=3
fitd character set prowl=+1
fitd character set Vey --trauma-limit 5 --resist-dice resolve=1`,
	}
	flags := newSheetFlags(cmd)
	return a.edit(cmd, func(c *tracker.Campaign, args []string) (tracker.Event, error) {
		who := a.as
		if len(args) > 0 && !strings.ContainsAny(args[0], equalsSigns) {
			who, args = tracker.Name(args[0]), args[1:]
		}
		sheet, err := c.Character(who)
		if err != nil {
			return tracker.Event{}, err
		}
		settings, err := flags.settings(c.Game, sheet, args)
		if err == nil && len(settings) == 0 {
			err = misused(cmd, "say what to change")
		}
		if err != nil {
			return tracker.Event{}, err
		}
		return c.SetCharacter(who, settings...)
	})
}
