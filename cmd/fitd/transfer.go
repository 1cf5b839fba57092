package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/tracker/store"
	"github.com/fitd-cli/fitd/ui/report"
)

func (a *app) exportCommand() *cobra.Command {
	return &cobra.Command{
		Use: "export", Short: "Print the whole campaign as JSON, log and undo history included", Args: words(0, 0),
		Example: "fitd export > crew.json",
		RunE: a.onCampaign(func(campaign *store.Store, _ []string) error {
			text, err := campaign.Export()
			if err != nil {
				return err
			}
			return emit(text)
		}),
	}
}

func (a *app) importCommand() *cobra.Command {
	return &cobra.Command{
		Use: "import FILE", Short: "Load an export into a new or unplayed campaign", Args: words(1, 1),
		Example: "fitd import crew.json --campaign Copy",
		RunE: func(_ *cobra.Command, args []string) (err error) {
			if a.campaign == "" {
				if a.campaign, err = a.home.Current(); err != nil {
					return err
				}
			}
			campaign, err := a.home.Reserve(a.campaign)
			if err != nil {
				return err
			}
			if err := readFile(args[0], campaign.Import); err != nil {
				return err
			}
			snapshot, err := campaign.Read(0)
			if err != nil {
				return err
			}
			name, c := campaign.Name(), snapshot.Campaign
			return a.print(report.StatusJSON(name, c), fmt.Sprintf("Imported %s. Play it with: fitd campaign use %s", report.Count(len(c.Characters), "character"), quote(name)))
		},
	}
}
