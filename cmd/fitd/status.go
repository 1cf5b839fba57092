package main

import (
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/ui/report"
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
	status := report.Status(campaign.Name(), c, report.Everything)
	if c.Blank() {
		return a.answer(status, "Add a character with: fitd character add NAME ACTION=RATING ...")
	}
	return a.answer(status)
}

// version is set by the release build. Other builds ask the Go tool.
var version string

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use: "version", Short: "Show the version and the licence notice", Example: "fitd version", Args: words(0, 0),
		RunE: func(*cobra.Command, []string) error {
			name := version
			if info, ok := debug.ReadBuildInfo(); ok && name == "" {
				name = info.Main.Version
			}
			lines := []string{"fitd " + name + ", under the MIT licence", ""}
			lines = append(lines, strings.Split(report.Notice, "\n")...)
			return a.print(map[string]string{"version": name, "notice": report.Notice}, lines...)
		},
	}
}
