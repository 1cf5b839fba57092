package cli

import (
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/ui/internal/jsonout"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

func (a *app) statusCommand() *cobra.Command {
	return &cobra.Command{
		Use: "status", Short: "Show the crew, the clocks and the active sheet", Args: words(0, 0),
		Example: "fitd status\nfitd status --as Vey",
		RunE:    func(*cobra.Command, []string) error { return a.status() },
	}
}

func (a *app) status() error {
	campaign, c, err := a.read()
	if err != nil {
		return err
	}
	lines := a.theme.Status(campaign.Name(), c, textWidth)
	if c.Blank() {
		lines = append(lines, "Add a character with: fitd character add NAME ACTION=RATING ...")
	}
	return a.print(jsonout.Status(campaign.Name(), c), lines...)
}

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use: "version", Short: "Show the version and the licence notice", Example: "fitd version", Args: words(0, 0),
		RunE: func(*cobra.Command, []string) error {
			name := a.version
			if info, ok := debug.ReadBuildInfo(); ok && name == "" {
				name = info.Main.Version
			}
			lines := []string{"fitd " + name + ", under the MIT licence", ""}
			lines = append(lines, strings.Split(view.Notice, "\n")...)
			return a.print(map[string]string{"version": name, "notice": view.Notice}, lines...)
		},
	}
}
