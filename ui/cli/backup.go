package cli

import (
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store"
)

type backupJSON struct {
	Number    int       `json:"number"`
	Time      time.Time `json:"time"`
	Reason    string    `json:"reason"`
	LastEntry int64     `json:"last_entry"`
	Readable  bool      `json:"readable"`
	Path      string    `json:"path"`
}

type backupsJSON struct {
	Campaign string       `json:"campaign"`
	Backups  []backupJSON `json:"backups"`
}

type restoreJSON struct {
	Campaign string     `json:"campaign"`
	Restored backupJSON `json:"restored"`
	Kept     string     `json:"kept,omitempty"`
}

func (a *app) backupCommand() *cobra.Command {
	restore := &cobra.Command{
		Use: "restore N", Short: "Go back to a backup; the file that it replaces becomes backup 1",
		Example: "fitd backup restore 1", Args: wordCount(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error { return a.restore(cmd, args[0]) },
	}
	return family("backup", "List and restore the backups that each sitting makes", "List the backups, newest first",
		a.listBackups, restore)
}

// backups also finds those of a campaign whose own file is gone.
func (a *app) backups() (*store.Store, []store.Backup, error) {
	if gone, err := a.home.Reserve(a.campaign); err == nil {
		if backups, err := gone.Backups(); err != nil || len(backups) > 0 {
			campaign, err := a.watch(gone, err)
			return campaign, backups, err
		}
	}
	campaign, err := a.open()
	if err != nil {
		return nil, nil, err
	}
	backups, err := campaign.Backups()
	return campaign, backups, err
}

func (a *app) backupNumbers() ([]string, error) {
	_, backups, err := a.backups()
	var numbers []string
	for i, backup := range backups {
		numbers = append(numbers, fmt.Sprintf("%d\t%s", i+1, describeBackup(backup)))
	}
	return numbers, err
}

func numbered(number int, b store.Backup) backupJSON {
	return backupJSON{number, b.Time, b.Reason, b.LastEntry, b.Readable, b.Path}
}

func describeBackup(backup store.Backup) string {
	reasons := map[string]string{
		"sitting": "before a sitting", "migration": "before the new format", "replaced": "replaced by a restore",
		"rollback": "found beside a journal, perhaps half written",
	}
	holds := fmt.Sprint("up to entry ", backup.LastEntry)
	if !backup.Readable {
		holds = "cannot be read"
	}
	return fmt.Sprintf("%s, %s, %s", backup.Time.Local().Format("2006-01-02 15:04"), reasons[backup.Reason], holds)
}

const noBackups = "no backups yet: one is made before the first change of each new sitting"

func (a *app) listBackups() error {
	campaign, backups, err := a.backups()
	if err != nil {
		return err
	}
	data := backupsJSON{campaign.Name(), []backupJSON{}}
	var lines []string
	for i, backup := range backups {
		data.Backups = append(data.Backups, numbered(i+1, backup))
		lines = append(lines, a.labelled(fmt.Sprint(i+1), 2, describeBackup(backup)))
	}
	if len(backups) == 0 {
		lines = []string{fmt.Sprintf("%s has %s.", campaign.Name(), noBackups)}
	}
	return a.print(data, lines...)
}

func (a *app) restore(cmd *cobra.Command, word string) error {
	number, err := roller.ParseNumber(word)
	if err != nil {
		return misused(cmd, "%.30q is not the number of a backup", word)
	}
	campaign, backups, err := a.backups()
	switch {
	case err != nil:
		return err
	case len(backups) == 0:
		return fmt.Errorf("%s has %s", campaign.Name(), noBackups)
	case number < 1 || number > len(backups):
		return fmt.Errorf("no backup %d: %s has %s\nSee them with: fitd backup list",
			number, campaign.Name(), counted(len(backups), "backup", "backups"))
	}
	backup := backups[number-1]
	kept, err := campaign.Restore(backup, time.Now())
	if err != nil {
		return err
	}
	lines := []string{fmt.Sprintf("Restored %s to the backup of %s.", campaign.Name(), describeBackup(backup))}
	if kept != "" {
		lines = append(lines, "The file that it replaced is now backup 1: "+tracker.Printable(kept))
	}
	return a.print(restoreJSON{campaign.Name(), numbered(number, backup), kept}, lines...)
}

type checkJSON struct {
	Campaign string   `json:"campaign"`
	OK       bool     `json:"ok"`
	Entries  int64    `json:"entries"`
	Problems []string `json:"problems"`
}

func (a *app) checkCommand() *cobra.Command {
	return &cobra.Command{
		Use: "check", Short: "Read the whole campaign, and say whether any of it is damaged",
		Example: "fitd check", Args: wordCount(0, 0),
		RunE: a.onCampaign(func(campaign *store.Store, _ []string) error {
			health, unsound := campaign.Check()
			if unsound != nil && len(health.Problems) == 0 {
				return unsound
			}
			var lines []string
			switch {
			case unsound == nil:
				lines = []string{fmt.Sprintf("%s is sound, with %s.", campaign.Name(), entries(health.Entries))}
			case len(health.Problems) > 1: // the error names only the first
				lines = bulleted(health.Problems)
			}
			data := checkJSON{campaign.Name(), unsound == nil, health.Entries, listed(health.Problems)}
			if err := a.print(data, lines...); err != nil {
				return err
			}
			return unsound
		}),
	}
}

type repairJSON struct {
	Campaign  string   `json:"campaign"`
	Repaired  bool     `json:"repaired"`
	Entries   int64    `json:"entries"`
	Lost      []string `json:"lost"`
	Borrowed  []string `json:"borrowed"`
	InBackups []string `json:"in_backups"`
	SetAside  string   `json:"set_aside,omitempty"`
}

func (a *app) repairCommand() *cobra.Command {
	return &cobra.Command{
		Use: "repair", Short: "Keep what can be read of a damaged file, and say what was lost",
		Example: "fitd repair", Args: wordCount(0, 0),
		RunE: a.onCampaign(func(campaign *store.Store, _ []string) error {
			done, err := campaign.Repair(time.Now())
			if err != nil {
				return err
			}
			data := repairJSON{
				Campaign: campaign.Name(), Repaired: done.SetAside != "", Entries: done.Entries, SetAside: done.SetAside,
				Lost: listed(done.Lost), Borrowed: listed(done.Borrowed), InBackups: listed(done.InBackups),
			}
			if !data.Repaired {
				return a.print(data, campaign.Name()+" is sound: there is nothing to repair.")
			}
			lines := []string{fmt.Sprintf("Repaired %s, keeping %s.", campaign.Name(), entries(done.Entries))}
			if len(done.Lost) == 0 {
				lines[0] += " Nothing was lost."
			}
			lines = append(lines, bulleted(slices.Concat(done.Borrowed, done.Lost, done.InBackups))...)
			return a.print(data, append(lines, "The damaged file is now "+tracker.Printable(done.SetAside))...)
		}),
	}
}

func entries(n int64) string { return counted(n, "log entry", "log entries") }
