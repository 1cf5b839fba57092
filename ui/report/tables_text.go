package report

import (
	"encoding/csv"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/cols"
)

const labelWidth = len("4 or better ")

// grid is a table as text, its header first and each row's label first.
func (p Page) grid(t table, from, to int) [][]string {
	grid := [][]string{append([]string{t.corner}, p.columns[from:to]...)}
	for _, r := range t.rows {
		cells := []string{r.label}
		for column := from; column < to; column++ {
			cells = append(cells, r.text(column))
		}
		grid = append(grid, cells)
	}
	return grid
}

// grids yields every table, in slices of at most so many columns.
func (p Page) grids(columns int) iter.Seq2[table, [][]string] {
	return func(yield func(table, [][]string) bool) {
		for _, t := range p.tables {
			for from := 0; from < len(p.columns); from += columns {
				if !yield(t, p.grid(t, from, min(from+columns, len(p.columns)))) {
					return
				}
			}
		}
	}
}

// drawGrid lines a grid up. The cell in the marked row and column, if any, gets a pointer.
func (t Theme) drawGrid(title string, grid [][]string, markedRow, markedColumn int) []string {
	lines := []string{t.Strong.Paint(title)}
	for i, cells := range grid {
		line := cols.Pad(cells[0], labelWidth)
		for j, cell := range cells[1:] {
			if i == markedRow && j == markedColumn {
				cell = t.Chosen.Paint("›" + cell)
			} else if cell == "0%" {
				cell = t.Faint.Paint(cell)
			}
			line += cols.PadLeft(cell, percentWidth)
		}
		if i == 0 {
			line = t.Faint.Paint(line)
		}
		lines = append(lines, line)
	}
	return lines
}

// Page draws the tables to fit 80 columns.
func (t Theme) Page(p Page) []string {
	lines := cols.Wrap(t.Accent.Paint(p.title), 80)
	for table, grid := range p.grids((80 - labelWidth) / percentWidth) {
		lines = append(append(lines, ""), t.drawGrid(table.title, grid, -1, -1)...)
	}
	return lines
}

// Standing is where a character is on the [Reference] page.
type Standing struct {
	Stress               tracker.Stress
	Action, Resist, Vice roller.Pool
}

// Tables draws each table of a [Reference] page with a character's cell
// marked. Where the width is short, it keeps the columns around that cell.
func (t Theme) Tables(p Page, at Standing, width int) [][]string {
	shown := min((width-labelWidth)/percentWidth, len(p.columns))
	var drawn [][]string
	for i, table := range p.tables {
		pool := int([]roller.Pool{resultsTable: at.Action, costTable: at.Resist, traumaTable: at.Resist, viceTable: at.Vice}[i])
		stress := fmt.Sprint(at.Stress)
		label := []string{resultsTable: "4 or better", costTable: "Mean", traumaTable: stress, viceTable: stress}[i]
		marked := slices.IndexFunc(table.rows, func(r row) bool { return r.label == label })
		from := min(max(pool-shown/2, 0), len(p.columns)-shown)
		drawn = append(drawn, t.drawGrid(table.title, p.grid(table, from, from+shown), 1+marked, pool-from))
	}
	return drawn
}

// Markdown writes the page as pipe tables.
func (p Page) Markdown() string {
	var text strings.Builder
	fmt.Fprintf(&text, "# %s\n", markdown(p.title))
	for t, grid := range p.grids(len(p.columns)) {
		fmt.Fprintf(&text, "\n## %s\n\n", t.title)
		for i, cells := range grid {
			fmt.Fprintf(&text, "| %s |\n", strings.Join(cells, " | "))
			if i == 0 {
				fmt.Fprintf(&text, "|---|%s\n", strings.Repeat("---:|", len(p.columns)))
			}
		}
	}
	return text.String()
}

// CSV writes the page as one sheet. It leaves out the title, the only text
// that a user can choose, so no cell can be a formula.
func (p Page) CSV() (string, error) {
	var sheet [][]string
	for t, grid := range p.grids(len(p.columns)) {
		if len(p.tables) == 1 {
			sheet = grid
			break
		}
		if sheet == nil {
			sheet = [][]string{append([]string{"Table", "Row"}, p.columns...)}
		}
		for _, cells := range grid[1:] {
			sheet = append(sheet, append([]string{t.key}, cells...))
		}
	}
	var text strings.Builder
	err := csv.NewWriter(&text).WriteAll(sheet)
	return text.String(), err
}
