package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"time"

	"charm.land/lipgloss/v2"
	"github.com/adrg/xdg"
	"github.com/charmbracelet/colorprofile"
	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store"
	"github.com/fitd-cli/fitd/ui/cli/internal/jsonout"
	"github.com/fitd-cli/fitd/ui/cli/internal/term"
	"github.com/fitd-cli/fitd/ui/style"
)

// app is one run: where the campaigns are, and the flags that many commands share.
type app struct {
	home    store.Home
	theme   term.Theme
	version string
	// watched are the campaigns whose warnings are printed at the end.
	watched []*store.Store

	as                tracker.Name
	campaign          string
	seed              roller.Seed
	json, ascii       bool
	noMotion, noMouse bool
	note, typed       string
}

func newApp() *app {
	a := &app{home: store.Home(os.Getenv("FITD_HOME"))}
	if a.home == "" {
		a.home = store.Home(filepath.Join(xdg.DataHome, "fitd"))
	}
	return a
}

// applyGlobalFlags runs before every command.
func (a *app) applyGlobalFlags(cmd *cobra.Command, _ []string) error {
	if isTerminal(os.Stdout) && !noColor() && !a.theme.Plain {
		lipgloss.EnableLegacyWindowsANSI(os.Stdout)
		a.theme.Palette = style.NewPalette(style.Unknown, colorprofile.Env(os.Environ()))
	}
	if a.seed == "" && cmd.Flags().Changed("seed") {
		return errors.New("--seed is empty: give a number or any text")
	}
	if err := (tracker.Dice{Seed: a.seed}).Validate(); err != nil {
		return err
	}
	return a.readLogIfMarked(cmd)
}

func (a *app) runSeed() roller.Seed {
	return cmp.Or(a.seed, roller.Seed(fmt.Sprintf("%012x", rand.Uint64()>>16)))
}

// dice returns the dice of a command, which makes the first roll of its run.
func (a *app) dice(cmd *cobra.Command) tracker.Dice {
	if cmd.Flags().Changed("dice") {
		return tracker.Dice{Typed: a.typed}
	}
	return tracker.Dice{Seed: a.runSeed(), Number: 1}
}

// read opens the campaign, with the character of --as made active.
func (a *app) read() (*store.Store, tracker.Campaign, error) {
	campaign, err := a.open()
	if err != nil {
		return nil, tracker.Campaign{}, err
	}
	snapshot, err := campaign.Read(0)
	if err != nil {
		return nil, tracker.Campaign{}, err
	}
	ch, err := snapshot.Campaign.Character(a.as)
	snapshot.Campaign.Active = ch.Name
	return campaign, snapshot.Campaign, err
}

func (a *app) write(change store.Change) (tracker.Entry, error) {
	campaign, err := a.open()
	if err != nil {
		return tracker.Entry{}, err
	}
	entry, err := campaign.Write(time.Now(), a.note, change)
	if err == nil {
		a.warnIfAnotherIsHosted(campaign)
	}
	return entry, err
}

// change saves one event, and then tells it.
func (a *app) change(change store.Change) error { return a.changeWithJSON(jsonout.Entry, change) }

// changeWithJSON is change for an event whose JSON says more than the log keeps, as a roll's does.
func (a *app) changeWithJSON(toJSON func(tracker.Entry) jsonout.Value, change store.Change) error {
	var advice []string
	entry, err := a.write(func(c *tracker.Campaign) (tracker.Event, error) {
		event, err := change(c)
		if err == nil {
			advice = nextSteps(event, *c)
			event.Warnings = append(event.Warnings, severeHarmLeftOut(event, *c)...)
		}
		return event, err
	})
	if err != nil {
		return err
	}
	defer warnOfRules(entry.Warnings)
	if a.json {
		return a.print(toJSON(entry))
	}
	return a.print(nil, append(a.theme.Result(entry, textWidth), advice...)...)
}

// withNoteFlag gives a command the --note flag.
func (a *app) withNoteFlag(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().StringVar(&a.note, "note", "", "keep this `TEXT` with it in the log")
	return cmd
}

// withDiceFlags gives a command the flags of every roll.
func (a *app) withDiceFlags(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().StringVar(&a.typed, "dice", "", "the `FACES` of real dice, such as 6,4,2 (a group: 6,4/3/2,5)")
	return a.withNoteFlag(cmd)
}

// onCampaign makes a command's run function from one that is given the campaign.
func (a *app) onCampaign(run func(campaign *store.Store, args []string) error) func(*cobra.Command, []string) error {
	return func(_ *cobra.Command, args []string) error {
		campaign, err := a.open()
		if err != nil {
			return err
		}
		return run(campaign, args)
	}
}

// editFunc makes one change to a campaign, from a command's words.
type editFunc func(c *tracker.Campaign, args []string) (tracker.Event, error)

// edit makes a command that saves one event.
func (a *app) edit(cmd *cobra.Command, change editFunc) *cobra.Command {
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		return a.change(func(c *tracker.Campaign) (tracker.Event, error) { return change(c, args) })
	}
	return a.withNoteFlag(cmd)
}

// open opens the campaign that the command is for.
func (a *app) open() (*store.Store, error) { return a.watch(a.home.Open(a.campaign)) }

// watch has a campaign's warnings printed when the command ends, and a long wait for its file at once.
func (a *app) watch(campaign *store.Store, err error) (*store.Store, error) {
	if err != nil {
		return campaign, err
	}
	a.watched = append(a.watched, campaign)
	return campaign.WithWaitNotice(sayWaiting), nil
}

func sayWaiting(path string) {
	warn(fmt.Errorf("waiting up to a minute for %s, which another program has locked", path))
}

func (a *app) printWarnings() {
	var printed []string
	for _, campaign := range a.watched {
		for _, warning := range campaign.Warnings() {
			if !slices.Contains(printed, warning) {
				printed = append(printed, warning)
				warn(errors.New(warning))
			}
		}
	}
}
