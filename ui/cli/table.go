package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/ui/cli/internal/argv"
	"github.com/fitd-cli/fitd/ui/cli/internal/jsonout"
	"github.com/fitd-cli/fitd/ui/words"
	"github.com/fitd-cli/fitd/ui/words/markup"
)

var tableFormats = []string{"text", "markdown", "csv", "html", "json"}

func (a *app) tableCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "table", Short: "Print the reference page of odds", Args: wordCount(0, 0),
		Example: `fitd table
fitd table --stress-boxes 10 --format html
fitd table d20 --attempts 10,20,30`,
	}
	var boxes adjustment
	cmd.Flags().Var(&boxes, "stress-boxes", "suppose `N` stress boxes instead of the game's")
	format := formatFlag(cmd, tableFormats)
	cmd.RunE = func(*cobra.Command, []string) error {
		c, err := a.sheetsForOdds(true, false)
		if err != nil {
			return err
		}
		ch, err := c.Character("")
		if err != nil {
			return err
		}
		if a.as == "" {
			ch.StressBoxes = c.Game.StressBoxes
		}
		page, err := words.Reference(c.Game, boxes.appliedToStress(ch.StressBoxes))
		if err != nil {
			return err
		}
		return a.printPage(page, format)
	}
	cmd.AddCommand(a.d20TableCommand())
	return cmd
}

func (a *app) d20TableCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "d20", Short: "Print d20 targets against attempts", Args: wordCount(0, 0),
		Example: `fitd table d20 --attempts 6
fitd table d20 --attempts 10,20,30 --disadvantage --format csv`,
	}
	read := checkFlags(cmd)
	attempts := cmd.Flags().String("attempts", fmt.Sprint(defaultAttempts),
		"`N` for the columns 1 to N, or a list of columns")
	format := formatFlag(cmd, tableFormats)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		check, err := read()
		if err != nil {
			return err
		}
		var columns []int
		for _, text := range argv.Split(*attempts) {
			n, err := number[int](cmd, "attempts", text)
			if err == nil {
				err = check.Validate(n)
			}
			if err != nil {
				return err
			}
			columns = append(columns, n)
		}
		switch len(columns) {
		case 0:
			return misused(cmd, "--attempts is empty")
		case 1:
			columns = make([]int, columns[0])
			for i := range columns {
				columns[i] = i + 1
			}
		}
		page, err := words.D20Reference(check, columns)
		if err != nil {
			return err
		}
		return a.printPage(page, format)
	}
	return cmd
}

func (a *app) printPage(page words.Page, chosen func() (string, error)) error {
	switch format, err := chosen(); {
	case err != nil:
		return err
	case a.json || format == "json":
		a.json = true
		return a.print(jsonout.Page(page))
	case format == "markdown":
		return emit([]byte(markup.PageMarkdown(page)))
	case format == "html":
		return emit([]byte(markup.PageHTML(page)))
	case format == "csv":
		text, err := markup.PageCSV(page)
		if err != nil {
			return failure{err}
		}
		return emit([]byte(text))
	default:
		return a.print(nil, a.theme.Page(page, textWidth)...)
	}
}
