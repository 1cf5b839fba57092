package cli

import (
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store"
	"github.com/fitd-cli/fitd/ui/internal/jsonout"
)

func (a *app) campaignCommand() *cobra.Command {
	create := &cobra.Command{
		Use: "new NAME", Short: "Start a campaign, and use it", Args: words(1, 1),
		Example: `fitd campaign new "Red Sashes"` + "\nfitd campaign new Stardancer --game scum",
	}
	game := create.Flags().String("game", "blades", "a built-in `GAME`, or a TOML game file")
	create.RunE = func(_ *cobra.Command, args []string) error {
		rules, err := findGame(*game)
		if err != nil {
			return err
		}
		return a.useCampaign(a.home.Create(args[0], rules))
	}
	use := &cobra.Command{
		Use: "use NAME", Short: "Switch to a campaign", Example: "fitd campaign use default", Args: words(1, 1),
		RunE: func(_ *cobra.Command, args []string) error { return a.useCampaign(a.watch(a.home.Open(args[0]))) },
	}
	return family("campaign", "Start and switch campaigns", "List the campaigns", a.listCampaigns, create, use)
}

func (a *app) useCampaign(campaign *store.Store, err error) error {
	if err != nil {
		return err
	}
	snapshot, err := campaign.Read(0)
	if err != nil {
		return err
	}
	if err := a.home.Use(campaign); err != nil {
		return err
	}
	if pinned := os.Getenv("FITD_CAMPAIGN"); pinned != "" && !tracker.SameName(pinned, campaign.Name()) {
		warn(fmt.Errorf("FITD_CAMPAIGN still chooses %q in this shell: unset it", pinned))
	}
	name, c := campaign.Name(), snapshot.Campaign
	return a.print(jsonout.Status(name, c), fmt.Sprintf("Now playing %s (%s)", name, c.Game.Name))
}

// listCampaigns works whatever has become of the campaign in use, since it is the way to find another.
func (a *app) listCampaigns() error {
	names, err := a.home.Names()
	if err != nil {
		return err
	}
	active := ""
	switch current, err := a.open(); {
	case err == nil:
		active = current.Name()
	case a.campaign != "":
		return err
	default:
		warn(err)
	}
	if active != "" && !slices.Contains(names, active) {
		warn(fmt.Errorf("the campaign in use, %q, has no file\nChoose another with: fitd campaign use NAME", active))
	}
	var lines []string
	for _, name := range names {
		lines = append(lines, a.pointer(name == active, name))
	}
	return a.print(map[string]any{"active": active, "campaigns": names}, lines...)
}
