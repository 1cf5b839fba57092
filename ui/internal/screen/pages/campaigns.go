package pages

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
)

// AskCampaign offers a new campaign, the others in the folder, and the care of this one's file.
func AskCampaign(screen pane.Screen, now func() time.Time) error {
	return screen.Manage("listing the campaigns", func(file *store.Store) (func(), error) {
		names, err := file.Home().Names()
		others := slices.DeleteFunc(names, func(name string) bool { return name == file.Name() })
		return func() { askWhichCampaign(screen, others, now) }, err
	})
}

func askWhichCampaign(screen pane.Screen, others []string, now func() time.Time) {
	choices := []pane.Choice{{Label: "New campaign", Run: func() error { return AskNewCampaign(screen) }}}
	for _, name := range others {
		open := func(home store.Home) (*store.Store, error) { return home.Open(name) }
		play := func() error { return screen.SwitchCampaign(open) }
		choices = append(choices, pane.Choice{Label: "Play " + name, Run: play})
	}
	screen.Ask(pane.Prompt{Label: "Campaign", Choices: append(choices, FileCommands(screen, now)...)})
}

// AskNewCampaign starts a campaign, with a name and a game, and moves the screen to it.
func AskNewCampaign(screen pane.Screen) error {
	submit := func(name string) error {
		// A name that will not do is refused here, while it can still be corrected.
		return screen.Manage("checking the name", func(file *store.Store) (func(), error) {
			reserved, err := file.Home().Reserve(name)
			if err != nil {
				return nil, err
			}
			taken, err := file.Home().Names()
			if err == nil && slices.Contains(taken, reserved.Name()) {
				err = fmt.Errorf("there is already a campaign %q: choose another name", reserved.Name())
			}
			return func() { askGame(screen, name) }, err
		})
	}
	screen.Ask(pane.Prompt{Label: "Campaign", Hint: "What is it called? The crew's name will do.", Submit: submit})
	return nil
}

func askGame(screen pane.Screen, name string) {
	create := func(load func() (tracker.Game, error)) error {
		return screen.SwitchCampaign(func(home store.Home) (*store.Store, error) {
			game, err := load()
			if err != nil {
				return nil, err
			}
			return home.Create(name, game)
		})
	}
	games := tracker.Games()
	ids := tracker.GameIDs() // Blades comes first, so that enter is enough for most
	var choices []pane.Choice
	for _, id := range ids {
		choices = append(choices, pane.Choice{Label: string(games[id].Name), Run: func() error {
			return create(func() (tracker.Game, error) { return games[id], nil })
		}})
	}
	choices = append(choices, pane.Choice{Label: "Your own game file", Run: pane.Always(func() {
		screen.Ask(pane.Prompt{Label: "Game file", Hint: "Its path, like: hack.toml", Submit: func(path string) error {
			return create(func() (tracker.Game, error) { return readGameFile(path) })
		}})
	})})
	screen.Ask(pane.Prompt{Label: "Game of " + name, Choices: choices})
}

func readGameFile(path string) (tracker.Game, error) {
	file, err := os.Open(path)
	if err != nil {
		return tracker.Game{}, err
	}
	game, err := tracker.ReadGame(file)
	return game, errors.Join(err, file.Close())
}
