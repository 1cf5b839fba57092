package pages

import (
	"errors"
	"fmt"
	"time"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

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
			const verdict = "The file is damaged. M, then Repair, keeps all that can be read."
			return report("Check", verdict, health.Problems), nil // the error only repeats the first problem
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
				screen.Ask(pane.Prompt{Label: "Go back to " + when + "?", Answers: yesOrNo(restore)})
			}),
		})
	}
	screen.Ask(pane.Prompt{Label: "Backup", Choices: choices})
}
