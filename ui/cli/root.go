package cli

import (
	_ "embed"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/ui/cli/internal/argv"
)

// releasedNames lets an older command or flag keep a prefix that a newer one shares. Recording a release adds to it.
//
//go:embed released_names.txt
var releasedNames string

var released = argv.Released(releasedNames)

// addCommands adds every command, in the groups and the order of the help. A new one needs only its place here.
func (a *app) addCommands(root *cobra.Command) {
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title})
		for _, cmd := range commands {
			cmd.GroupID = title
		}
		root.AddCommand(commands...)
	}
	group("Odds, dice and stress",
		a.oddsCommand(), a.rollCommand(actionSpec()), a.rollCommand(threatSpec()), a.rollCommand(resistSpec()),
		a.rollCommand(viceSpec()), a.stressCommand(), a.traumaCommand(), a.statusCommand(),
		a.undoCommand(), a.redoCommand())
	group("More rolls and odds",
		a.rollCommand(groupSpec()), a.rollCommand(fortuneSpec()), a.d20Command(), a.planCommand(), a.tableCommand())
	group("The sheet",
		a.characterCommand(), a.abilityCommand(), a.harmCommand(), a.armorCommand(), a.countCommand())
	group("Scores and downtime",
		a.scoreCommand(), a.clockCommand(), a.consequenceCommand(), a.flashbackCommand(), a.dismissCommand(),
		a.downtimeCommand(), a.trainCommand(), a.raiseCommand(), a.overindulgeCommand())
	group("Playing together",
		a.hostCommand(), a.logCommand(), a.noteCommand(), a.recapCommand())
	group("Campaigns and files",
		a.campaignCommand(), a.gameCommand(), a.exportCommand(), a.importCommand(),
		a.backupCommand(), a.checkCommand(), a.repairCommand())
	group("The program",
		a.versionCommand(), completionCommand())
}

// commandTree is for the tests of the built program, which walk every command and flag.
func commandTree() *cobra.Command { return newApp().root() }

func (a *app) root() *cobra.Command {
	cobra.EnableCommandSorting = false
	// With any text here, cobra answers a double click on Windows by sending the user to cmd.exe.
	cobra.MousetrapHelpText = ""

	root := &cobra.Command{
		Use:               "fitd",
		Short:             "Exact odds, seeded dice and saved stress for Forged in the Dark games",
		Example:           rootExamples(actionSpec()),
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

	a.addCommands(root)
	root.SetHelpFunc(func(cmd *cobra.Command, _ []string) { a.help(cmd) })
	root.SetFlagErrorFunc(flagError)
	root.CompletionOptions.SetDefaultShellCompDirective(cobra.ShellCompDirectiveNoFileComp)
	root.InitDefaultHelpCmd()
	return root
}

// family makes a command of subcommands, with "list" among them and as its default.
func family(name, short, listShort string, list func() error, members ...*cobra.Command) *cobra.Command {
	run := func(*cobra.Command, []string) error { return list() }
	cmd := &cobra.Command{Use: name, Short: short, Args: wordCount(0, 0), RunE: run}
	members = append(members, &cobra.Command{
		Use: "list", Short: listShort, Example: "fitd " + name + " list", Args: wordCount(0, 0), RunE: run,
	})
	var examples []string
	for _, member := range members {
		examples = append(examples, firstExample(member))
	}
	cmd.Example = strings.Join(examples, "\n")
	cmd.AddCommand(members...)
	return cmd
}

// subcommand returns the subcommand with this whole name, or nil.
func subcommand(parent *cobra.Command, name string) *cobra.Command {
	for _, sub := range parent.Commands() {
		if sub.Name() == name {
			return sub
		}
	}
	return nil
}
