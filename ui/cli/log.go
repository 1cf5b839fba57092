package cli

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/recap"
	"github.com/fitd-cli/fitd/tracker/store"
	"github.com/fitd-cli/fitd/tracker/table"
	"github.com/fitd-cli/fitd/ui/cli/internal/argv"
	"github.com/fitd-cli/fitd/ui/cli/internal/jsonout"
	"github.com/fitd-cli/fitd/ui/words"
	"github.com/fitd-cli/fitd/ui/words/markup"
)

func (a *app) logCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "log", Short: "Show what has happened, oldest first", Args: wordCount(0, 0),
		Example: "fitd log\nfitd log --last 5 --full",
	}
	last := cmd.Flags().Int("last", 20, "show the last `N` entries")
	all := cmd.Flags().Bool("all", false, "show every entry")
	full := cmd.Flags().Bool("full", false, "add each entry's number, time, meaning, seed and earlier notes")
	cmd.RunE = a.onCampaign(func(campaign *store.Store, _ []string) error {
		if *last < 0 {
			return misused(cmd, "--last cannot be below 0")
		}
		if *all {
			*last = -1
		}
		snapshot, err := campaign.Read(*last)
		if err != nil {
			return err
		}
		if a.json {
			return a.print(jsonout.Log(snapshot.Log))
		}
		var lines []string
		for _, entry := range snapshot.Log {
			if *full {
				lines = append(append(lines, a.theme.Detail(entry, textWidth)...), "")
			} else {
				lines = append(lines, a.theme.Brief(entry, textWidth)...)
			}
		}
		if len(lines) == 0 {
			lines = []string{"Nothing in the log."}
		}
		return a.print(nil, lines...)
	})
	return cmd
}

func (a *app) noteCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "note TEXT", Short: "Set the note on the latest entry of the log",
		Annotations: argv.Takes(argv.Prose),
		Example:     `fitd note "owes the ferryman a favour"`, Args: wordCount(1, anyNumber),
	}
	id := cmd.Flags().Int64("entry", 0, "the entry's number `N`, from fitd log --full")
	cmd.RunE = a.onCampaign(func(campaign *store.Store, args []string) error {
		if !cmd.Flags().Changed("entry") {
			snapshot, err := campaign.Read(1)
			if err != nil {
				return err
			}
			if len(snapshot.Log) == 0 {
				return errors.New("there is nothing to add a note to yet")
			}
			*id = snapshot.Log[0].ID
		}
		entry, replaced, err := campaign.Annotate(*id, strings.Join(args, " "))
		if err != nil {
			return err
		}
		a.warnIfAnotherIsHosted(campaign)
		lines := a.theme.Brief(entry, textWidth)
		if replaced != "" {
			lines = append(lines, fmt.Sprintf("It replaces \"%s\", which fitd log --full still shows.", replaced))
		}
		return a.print(jsonout.Entry(entry), lines...)
	})
	return cmd
}

func (a *app) retractCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "retract N", Short: "Take back an earlier entry, and leave the later ones", Args: wordCount(0, 1),
		Example: "fitd retract 4",
	}
	cmd.RunE = a.onCampaign(func(campaign *store.Store, args []string) error {
		if len(args) == 0 {
			return errors.New("say which entry to retract, by its number\nSee the numbers with: fitd log --full")
		}
		id, err := number[int](cmd, "the entry", strings.TrimPrefix(args[0], "#"))
		if err != nil {
			return err
		}
		entry, retracted, err := campaign.Retract(time.Now(), a.note, int64(id), nil)
		if err != nil {
			return err
		}
		a.warnIfAnotherIsHosted(campaign)
		told := "Retracted: " + a.theme.Paint(words.Sentence(retracted.Event))
		return a.print(jsonout.Entry(entry), append([]string{told}, a.theme.Result(entry, textWidth)...)...)
	})
	return a.withNoteFlag(cmd)
}

func (a *app) recapCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "recap", Short: "Sum up the latest sitting", Args: wordCount(0, 0),
		Example: "fitd recap\nfitd recap --format markdown",
	}
	chosen := formatFlag(cmd, []string{"text", "markdown", "json"})
	cmd.RunE = a.onCampaign(func(campaign *store.Store, _ []string) error {
		format, err := chosen()
		if err != nil {
			return err
		}
		a.json = a.json || format == "json"
		if format == "markdown" && !a.json {
			return printRecapForChat(campaign)
		}
		log, err := campaign.Sitting()
		if err != nil {
			return err
		}
		sitting := recap.Of(log)
		return a.print(jsonout.Recap(sitting), a.theme.Summary(words.Summarize(sitting), textWidth)...)
	})
	return cmd
}

// printRecapForChat tells only what a seat would see, since the players will read it.
func printRecapForChat(campaign *store.Store) error {
	log, err := table.PublicSitting(campaign)
	if err != nil {
		return err
	}
	return emit([]byte(markup.SummaryMarkdown(words.Summarize(recap.Of(log)))))
}

func (a *app) undoCommand() *cobra.Command {
	const short = "Reverse the latest event, on everyone it touched"
	return a.undoOrRedoCommand("undo", short, "Undone", (*store.Store).Undo)
}

func (a *app) redoCommand() *cobra.Command {
	return a.undoOrRedoCommand("redo", "Bring back what was undone, with the same dice", "Redone", (*store.Store).Redo)
}

func (a *app) undoOrRedoCommand(
	name, short, verb string, step func(*store.Store) (tracker.Entry, error),
) *cobra.Command {
	return &cobra.Command{
		Use: name, Short: short, Example: "fitd " + name, Args: wordCount(0, 0),
		RunE: a.onCampaign(func(campaign *store.Store, _ []string) error {
			if a.as != "" {
				return fmt.Errorf("%s takes the latest event, whoever's it is: leave out --as", name)
			}
			entry, err := step(campaign)
			if err != nil {
				return err
			}
			a.warnIfAnotherIsHosted(campaign)
			return a.print(jsonout.Entry(entry), fmt.Sprintf("%s: %s", verb, a.theme.Paint(words.Sentence(entry.Event))))
		}),
	}
}
