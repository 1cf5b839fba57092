package view

import (
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/odds/d20"
	"github.com/fitd-cli/fitd/roller"
)

// Page is a set of reference tables with the same columns.
type Page struct {
	Title   string
	Columns []string
	// ColumnLead goes before a column's heading when it is read aloud, if that is a bare number.
	ColumnLead string
	Tables     []Table
}

// Table is one table of a [Page].
type Table struct {
	// Key names the table for programs, and Corner heads its row labels.
	Key, Title, Corner string
	Rows               []TableRow
}

// TableRow has a cell for each of the page's columns.
type TableRow struct {
	Label string
	Cells []odds.Fraction
	// Mean is set when the cells are not chances.
	Mean bool
}

// Cell prints one of the row's figures.
func (r TableRow) Cell(column int) string {
	if r.Mean {
		return Decimal(r.Cells[column])
	}
	return Percent(r.Cells[column])
}

// Grid is some columns of a table as text: the header first, and each row's label first.
type Grid struct {
	Table
	Cells [][]string
}

// Grid prints a table's columns from one index up to another.
func (p Page) Grid(t Table, from, to int) Grid {
	grid := Grid{t, [][]string{append([]string{t.Corner}, p.Columns[from:to]...)}}
	for _, row := range t.Rows {
		cells := []string{row.Label}
		for column := from; column < to; column++ {
			cells = append(cells, row.Cell(column))
		}
		grid.Cells = append(grid.Cells, cells)
	}
	return grid
}

// Grids prints every table, in slices of at most so many columns.
func (p Page) Grids(columns int) []Grid {
	var grids []Grid
	for _, t := range p.Tables {
		for from := 0; from < len(p.Columns); from += columns {
			grids = append(grids, p.Grid(t, from, min(from+columns, len(p.Columns))))
		}
	}
	return grids
}

// D20Reference tabulates success for targets 2 to 20, within each of the
// numbers of attempts. The check's own target is ignored.
func D20Reference(check d20.Check, attempts []int) (Page, error) {
	page := Page{Title: Join(", ", "d20 retries", d20Rules(check)), ColumnLead: "within"}
	for _, n := range attempts {
		if err := check.Validate(n); err != nil {
			return Page{}, err
		}
		page.Columns = append(page.Columns, fmt.Sprint(n))
	}
	success := Table{Key: "d20", Title: "Success within so many attempts", Corner: "Target"}
	for check.Target = 2; check.Target <= int(roller.D20); check.Target++ {
		o, err := check.Odds(slices.Max(append(slices.Clip(attempts), 1)))
		if err != nil {
			return Page{}, err
		}
		r := TableRow{Label: fmt.Sprint(check.Target)}
		for _, n := range attempts {
			r.Cells = append(r.Cells, o.Success[n-1])
		}
		success.Rows = append(success.Rows, r)
	}
	page.Tables = []Table{success}
	return page, nil
}
