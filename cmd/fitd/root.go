package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/ui"
)

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "fitd",
		Short: "Exact odds, seeded dice and saved stress for Forged in the Dark games",
		Example: `fitd
fitd character add Vey sway=2 study=1
fitd odds sway --push
fitd roll sway --push`,
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error { return a.checkSeed(cmd) },
		RunE:              func(cmd *cobra.Command, _ []string) error { return a.screen(cmd.Context()) },
	}
	flags := root.PersistentFlags()
	flags.StringVar((*string)(&a.as), "as", "", "act as the character `NAME` instead of the active one")
	flags.StringVar(&a.campaign, "campaign", os.Getenv("FITD_CAMPAIGN"), "use the campaign `NAME`")
	flags.StringVar((*string)(&a.seed), "seed", "", "draw the dice from this `TEXT`")
	flags.BoolVar(&a.json, "json", false, "print JSON")
	flags.BoolVar(&a.ascii, "ascii", false, "draw with ASCII only")
	flags.BoolP("help", "h", false, "show help")

	root.AddCommand(a.oddsCommand())
	for _, spec := range moves() {
		root.AddCommand(a.rollCommand(spec))
	}
	root.AddCommand(
		a.d20Command(), a.tableCommand(),
		a.stressCommand(), a.flashbackCommand(), a.traumaCommand(), a.harmCommand(), a.armorCommand(),
		a.clockCommand(), a.characterCommand(), a.campaignCommand(), a.gameCommand(),
		a.statusCommand(), a.logCommand(), a.noteCommand(), a.recapCommand(), a.undoCommand(), a.redoCommand(),
		a.exportCommand(), a.importCommand(), a.versionCommand(), completionCommand(),
	)
	root.SetHelpFunc(help)
	root.SetFlagErrorFunc(flagError)
	root.InitDefaultHelpCmd()
	return root
}

// screen opens the screen, or prints the status where there can be none.
func (a *app) screen(ctx context.Context) error {
	if a.json || !isTerminal(os.Stdin) || !isTerminal(os.Stdout) {
		return a.status()
	}
	campaign, _, err := a.read()
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGHUP, syscall.SIGTERM)
	defer stop()
	options := ui.Options{Store: campaign, Seed: a.runSeed(), Now: time.Now, As: a.as, ASCII: a.ascii, NoColor: noColor()}
	if err := ui.Run(ctx, options); err != nil {
		return failure{err}
	}
	return nil
}
