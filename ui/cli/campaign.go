package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store"
	"github.com/fitd-cli/fitd/ui/cli/internal/argv"
	"github.com/fitd-cli/fitd/ui/cli/internal/jsonout"
)

func (a *app) campaignCommand() *cobra.Command {
	create := &cobra.Command{
		Use: "new NAME", Short: "Start a campaign, and use it", Args: wordCount(1, 1),
		Annotations: argv.Takes(argv.Names),
		Example:     `fitd campaign new "Red Sashes"` + "\nfitd campaign new Stardancer --game scum",
	}
	game := create.Flags().String("game", "blades", "a built-in `GAME`, or a TOML game file")
	create.RunE = func(_ *cobra.Command, args []string) error {
		rules, err := findGame(*game)
		if err != nil {
			return err
		}
		return a.useCampaign(a.watch(a.home.Create(args[0], rules)))
	}
	use := &cobra.Command{
		Use: "use NAME", Short: "Switch to a campaign", Example: "fitd campaign use default", Args: wordCount(1, 1),
		Annotations: argv.Takes(argv.Names),
		RunE:        func(_ *cobra.Command, args []string) error { return a.useCampaign(a.watch(a.home.Open(args[0]))) },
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
	a.warnIfAnotherIsHosted(campaign)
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
		lines = append(lines, a.theme.Pointer(name == active, name))
	}
	return a.print(map[string]any{"active": active, "campaigns": names}, lines...)
}

func (a *app) exportCommand() *cobra.Command {
	return &cobra.Command{
		Use: "export", Short: "Print the whole campaign as JSON, with its log", Args: wordCount(0, 0),
		Example: "fitd export > crew.json",
		RunE: a.onCampaign(func(campaign *store.Store, _ []string) error {
			if err := campaign.Export(os.Stdout); err != nil {
				return failure{err}
			}
			return nil
		}),
	}
}

func (a *app) importCommand() *cobra.Command {
	return &cobra.Command{
		Use: "import FILE", Short: "Load an export or a .db file into a new or unplayed campaign",
		Example: "fitd import crew.json --campaign Copy", Args: wordCount(1, 1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if a.campaign == "" {
				if a.campaign, err = a.home.Current(); err != nil {
					return err
				}
			}
			campaign, err := a.watch(a.home.Reserve(a.campaign))
			if err != nil {
				return err
			}
			load := func(file io.Reader) error { return importUntilInterrupted(cmd.Context(), campaign, file) }
			if err := readFile(args[0], load); err != nil {
				return err
			}
			snapshot, err := campaign.Read(0)
			if err != nil {
				return err
			}
			name, c := campaign.Name(), snapshot.Campaign
			crew := counted(len(c.Characters), "character", "characters")
			text := fmt.Sprintf("Imported %s. Play it with: fitd campaign use %s", crew, quote(name))
			return a.print(jsonout.Status(name, c), text)
		},
	}
}

// importUntilInterrupted lets ctrl+c end an import as an error would, so that its half-written file is removed.
func importUntilInterrupted(ctx context.Context, campaign *store.Store, file io.Reader) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	// Reading a terminal or a pipe cannot be interrupted, but reading this can.
	interruptible, feed := io.Pipe()
	go func() {
		_, err := io.Copy(feed, file)
		feed.CloseWithError(err)
	}()
	context.AfterFunc(ctx, func() { feed.CloseWithError(ctx.Err()) })

	err := campaign.WithContext(ctx).Import(interruptible)
	if err != nil && ctx.Err() != nil {
		return failure{errors.New("the import was interrupted, and nothing was changed")}
	}
	return err
}
