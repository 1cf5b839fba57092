package cli

import (
	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/ui/cli/internal/jsonout"
)

func (a *app) statusCommand() *cobra.Command {
	return &cobra.Command{
		Use: "status", Short: "Show the crew, the clocks and the active sheet", Args: wordCount(0, 0),
		Example: "fitd status\nfitd status --as Vey",
		RunE:    func(*cobra.Command, []string) error { return a.status() },
	}
}

func (a *app) status(advice ...string) error {
	campaign, c, err := a.read()
	if err != nil {
		return err
	}
	lines := a.theme.Status(campaign.Name(), c, textWidth)
	if c.Blank() {
		lines = append(lines, "Add a character with: fitd character add NAME ACTION=RATING ...")
	}
	return a.print(jsonout.Status(campaign.Name(), c), append(lines, advice...)...)
}
