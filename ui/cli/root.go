package cli

import (
	"os"

	"github.com/spf13/cobra"
)

// commands lists every command but the rolls, which moves lists. A new one needs only its line here.
func (a *app) commands() []subcommand {
	return []subcommand{
		{"odds", a.oddsCommand},
		{"plan", a.planCommand},
		{"d20", a.d20Command},
		{"table", a.tableCommand},
		{"stress", a.stressCommand},
		{"flashback", a.flashbackCommand},
		{"trauma", a.traumaCommand},
		{"harm", a.harmCommand},
		{"armor", a.armorCommand},
		{"consequence", a.consequenceCommand},
		{"ability", a.abilityCommand},
		{"dismiss", a.dismissCommand},
		{"count", a.countCommand},
		{"score", a.scoreCommand},
		{"downtime", a.downtimeCommand},
		{"raise", a.raiseCommand},
		{"train", a.trainCommand},
		{"overindulge", a.overindulgeCommand},
		{"clock", a.clockCommand},
		{"character", a.characterCommand},
		{"campaign", a.campaignCommand},
		{"game", a.gameCommand},
		{"status", a.statusCommand},
		{"log", a.logCommand},
		{"note", a.noteCommand},
		{"recap", a.recapCommand},
		{"undo", a.undoCommand},
		{"redo", a.redoCommand},
		{"export", a.exportCommand},
		{"import", a.importCommand},
		{"check", a.checkCommand},
		{"repair", a.repairCommand},
		{"backup", a.backupCommand},
		{"host", a.hostCommand},
		{"version", a.versionCommand},
		{"completion", completionCommand},
	}
}

// commandTree is for the tests of the built program, which walk every command and flag.
func commandTree() *cobra.Command { return newApp().root() }

// root returns the root with every command built.
func (a *app) root() *cobra.Command {
	root := a.bareRoot()
	a.buildAll(root)
	return root
}

// bareRoot returns the root with its commands offered, but not built.
func (a *app) bareRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "fitd",
		Short: "Exact odds, seeded dice and saved stress for Forged in the Dark games",
		Example: `fitd
fitd character add Vey sway=2 study=1
fitd odds sway --push
fitd roll sway --push`,
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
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
	a.screenFlags(root)

	a.offer(root, a.commands()...)
	for _, spec := range moves() {
		a.offer(root, subcommand{spec.name(), func() *cobra.Command { return a.rollCommand(spec) }})
	}
	root.SetHelpFunc(func(cmd *cobra.Command, _ []string) {
		a.buildAll(cmd)
		help(cmd)
	})
	root.SetFlagErrorFunc(flagError)
	// cobra adds "help" only to a command that has another.
	a.subcommand(root, "version")
	root.InitDefaultHelpCmd()
	return root
}
