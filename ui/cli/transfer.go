package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/tracker/store"
	"github.com/fitd-cli/fitd/ui/internal/jsonout"
)

func (a *app) exportCommand() *cobra.Command {
	return &cobra.Command{
		Use: "export", Short: "Print the whole campaign as JSON, log and undo history included", Args: words(0, 0),
		Example: "fitd export > crew.json",
		RunE: a.onCampaign(func(campaign *store.Store, _ []string) error {
			if err := campaign.ExportTo(os.Stdout); err != nil {
				return failure{err}
			}
			return nil
		}),
	}
}

func (a *app) importCommand() *cobra.Command {
	return &cobra.Command{
		Use: "import FILE", Short: "Load an export, or a campaign's file, into a new or unplayed campaign",
		Example: "fitd import crew.json --campaign Copy", Args: words(1, 1),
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

// importUntilInterrupted lets ctrl+c end an import as an error would, so that its draft is cleared away.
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

func counted[N int | int64](n N, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}
