package pages

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"time"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// AskCampaign offers a new campaign, the others in the folder, and the care of this one's file.
func AskCampaign(screen pane.Screen, now func() time.Time) error {
	return screen.Manage("listing the campaigns", func(file *store.Store) (func(), error) {
		names, err := file.Home().Names()
		return func() {
			choices := []pane.Choice{{Label: "New campaign", Run: func() error { return AskNewCampaign(screen) }}}
			for _, name := range names {
				if name != file.Name() {
					choices = append(choices, pane.Choice{Label: "Play " + name, Run: func() error {
						return screen.SwitchCampaign(func(home store.Home) (*store.Store, error) { return home.Open(name) })
					}})
				}
			}
			screen.Ask(pane.Prompt{Label: "Campaign", Choices: append(choices, FileCommands(screen, now)...)})
		}, err
	})
}

// AskNewCampaign starts a campaign, with a name and a game, and moves the screen to it.
func AskNewCampaign(screen pane.Screen) error {
	screen.Ask(pane.Prompt{Label: "Campaign", Hint: "What is it called? The crew's name will do.", Submit: func(name string) error {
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
	}})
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
	ids := slices.Sorted(maps.Keys(games))
	// Blades comes first, so that enter is enough for most.
	const first = "blades"
	ids = append([]string{first}, slices.DeleteFunc(ids, func(id string) bool { return id == first })...)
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

// FileCommands check, repair and restore the campaign's file.
func FileCommands(screen pane.Screen, now func() time.Time) []pane.Choice {
	job := func(what string, run func(*store.Store) (func(), error)) func() error {
		return func() error { return screen.Manage(what, run) }
	}
	report := func(title, verdict string, points []string) func() {
		summary := view.Summary{Title: verdict}
		if len(points) > 0 {
			summary.Sections = []view.Section{{Heading: "What is damaged", Points: points}}
		}
		return func() { summaryPage(title, summary).Open(screen) }
	}
	check := func(file *store.Store) (func(), error) {
		health, err := file.Check()
		if len(health.Problems) > 0 {
			return report("Check", "The file is damaged. M, then Repair, keeps all that can be read.", health.Problems), nil
		}
		return report("Check", file.Name()+" is sound.", nil), err
	}
	repair := func(file *store.Store) (func(), error) {
		done, err := file.Repair(now())
		if done.SetAside == "" {
			return report("Repair", file.Name()+" is sound: there is nothing to repair.", nil), err
		}
		return report("Repair", "Repaired. The damaged file is now "+tracker.Printable(done.SetAside), done.Lost), err
	}
	list := func(file *store.Store) (func(), error) {
		backups, err := file.Backups()
		if err == nil && len(backups) == 0 {
			err = errors.New("there is no backup yet: one is made at the start of each sitting")
		}
		return func() { askBackup(screen, backups, now) }, err
	}
	return []pane.Choice{
		{Label: "Check the campaign's file", Run: job("a check", check)},
		{Label: "Repair the campaign's file", Run: job("a repair", repair)},
		{Label: "Restore a backup", Run: job("listing the backups", list)},
	}
}

func askBackup(screen pane.Screen, backups []store.Backup, now func() time.Time) {
	var choices []pane.Choice
	for _, backup := range backups {
		when := backup.Time.Local().Format("Mon 2 Jan 2006 15:04")
		restore := func() error {
			return screen.Manage("restoring a backup", func(file *store.Store) (func(), error) {
				_, err := file.Restore(backup, now())
				return func() { screen.Say("Restored. What it replaced is now the newest backup.") }, err
			})
		}
		choices = append(choices, pane.Choice{
			Label: when, Detail: fmt.Sprint("up to entry ", backup.LastEntry),
			Run: pane.Always(func() {
				screen.Ask(pane.Prompt{Label: "Go back to " + when + "?", Answers: []pane.Binding{
					pane.Bind("", restore, "y").WithHint("yes"), pane.Bind("", pane.Always(func() {}), "n").WithHint("no"),
				}})
			}),
		})
	}
	screen.Ask(pane.Prompt{Label: "Backup", Choices: choices})
}
