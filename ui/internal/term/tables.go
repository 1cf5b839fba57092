package term

import (
	"github.com/fitd-cli/fitd/ui/internal/cols"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

const rowLabelWidth = len("4 or better ")

// Page draws the tables to fit a width.
func (t Theme) Page(p view.Page, width int) []string {
	lines := cols.Wrap(t.Accent.Paint(p.Title), width)
	for _, grid := range p.Grids((width - rowLabelWidth) / percentWidth) {
		lines = append(append(lines, ""), t.grid(grid, -1, -1)...)
	}
	return lines
}

// Tables draws each table of a reference page with a character's cell marked.
// Where the width is short, it keeps the columns around that cell.
func (t Theme) Tables(p view.Page, at view.Standing, width int) [][]string {
	shown := min((width-rowLabelWidth)/percentWidth, len(p.Columns))
	var drawn [][]string
	for i, table := range p.Tables {
		row, column := p.Locate(i, at)
		from := min(max(column-shown/2, 0), len(p.Columns)-shown)
		drawn = append(drawn, t.grid(p.Grid(table, from, from+shown), 1+row, column-from))
	}
	return drawn
}

// grid lines a grid up. The cell in the marked row and column, if any, gets a pointer.
func (t Theme) grid(grid view.Grid, markedRow, markedColumn int) []string {
	lines := []string{t.Strong.Paint(grid.Title)}
	for i, cells := range grid.Cells {
		line := cols.Pad(cells[0], rowLabelWidth)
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
