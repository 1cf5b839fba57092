package cli

import (
	"fmt"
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
		Example: "fitd backup restore 1", Args: words(1, 1),
		ValidArgsFunction: candidates(a.backupNumbers).completeFirstWord,
		RunE:              func(cmd *cobra.Command, args []string) error { return a.restore(cmd, args[0]) },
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
		lines = append(lines, fmt.Sprintf("%d  %s", i+1, describeBackup(backup)))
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
