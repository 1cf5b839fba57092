package cli

import (
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store"
)

type checkJSON struct {
	Campaign string   `json:"campaign"`
	OK       bool     `json:"ok"`
	Entries  int64    `json:"entries"`
	Problems []string `json:"problems"`
}

func (a *app) checkCommand() *cobra.Command {
	return &cobra.Command{
		Use: "check", Short: "Read the whole campaign, and say whether any of it is damaged",
		Example: "fitd check", Args: words(0, 0),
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
		Use: "repair", Short: "Set a damaged file aside, keep all that can be read, and say what was lost",
		Example: "fitd repair", Args: words(0, 0),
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

func bulleted(texts []string) []string {
	var lines []string
	for _, text := range texts {
		lines = append(lines, "- "+tracker.Printable(text))
	}
	return lines
}

// listed makes no items [] in JSON, and not null.
func listed[T any](items []T) []T { return append([]T{}, items...) }
