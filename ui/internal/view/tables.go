package view

import (
	"fmt"
	"maps"
	"slices"

	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/odds/d20"
	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
)

// Page is a set of reference tables with the same columns.
type Page struct {
	Title   string
	Columns []string
	Tables  []Table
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

// The tables of [Reference], in order.
const (
	resultsTable = iota
	costTable
	traumaTable
	viceTable
)

const (
	largestTablePool roller.Pool = 8

	fourPlusLabel = "4 or better"
	meanLabel     = "Mean"
)

// Standing is where a character is on the [Reference] page.
type Standing struct {
	Stress               tracker.Stress
	Action, Resist, Vice roller.Pool
}

// Locate finds a character's cell in one table of a [Reference] page. The row is
// -1, or the column past the last, if the table does not reach that far.
func (p Page) Locate(table int, at Standing) (row, column int) {
	label, pool := fmt.Sprint(at.Stress), at.Resist
	switch table {
	case resultsTable:
		label, pool = fourPlusLabel, at.Action
	case costTable:
		label = meanLabel
	case viceTable:
		pool = at.Vice
	}
	return slices.IndexFunc(p.Tables[table].Rows, func(r TableRow) bool { return r.Label == label }), int(pool)
}

// Reference works out the printable page for a game and a number of stress boxes.
func Reference(game tracker.Game, boxes tracker.Stress) (Page, error) {
	page := Page{Title: fmt.Sprintf("%s: odds with %d stress boxes", game.Name, boxes), Tables: []Table{
		resultsTable: {Key: "results", Title: "What the dice show", Corner: "Result"},
		costTable:    {Key: "resist_cost", Title: "What resisting costs", Corner: "Stress"},
		traumaTable:  {Key: "trauma", Title: "Trauma from one resistance roll", Corner: "At stress"},
		viceTable:    {Key: "overindulge", Title: "Overindulging a vice", Corner: "At stress"},
	}}
	add := func(table int, label string, from []tracker.Odds, cell func(tracker.Odds) odds.Fraction) {
		row := TableRow{Label: label, Mean: label == meanLabel}
		for _, o := range from {
			row.Cells = append(row.Cells, cell(o))
		}
		page.Tables[table].Rows = append(page.Tables[table].Rows, row)
	}
	for pool := range largestTablePool + 1 {
		page.Columns = append(page.Columns, pool.String())
	}

	resist := func(pool roller.Pool) tracker.Move { return tracker.Resist{Base: tracker.Base{Pool: pool}} }
	vice := func(pool roller.Pool) tracker.Move { return tracker.Vice{Pool: &pool} }
	var resists []tracker.Odds
	for stress := range max(game.MostStress(boxes), 0) + 1 {
		c, err := tracker.NewCampaign(game).Suppose("", stress, boxes)
		if err != nil {
			return Page{}, err
		}
		if resists, err = everyPool(c, resist); err != nil {
			return Page{}, err
		}
		vices, err := everyPool(c, vice)
		if err != nil {
			return Page{}, err
		}
		add(traumaTable, fmt.Sprint(stress), resists, func(o tracker.Odds) odds.Fraction { return o.Trauma })
		add(viceTable, fmt.Sprint(stress), vices, func(o tracker.Odds) odds.Fraction { return o.Overindulge })
	}

	// What the dice show, and what that costs, is the same at any stress.
	for _, outcome := range roller.Outcomes() {
		add(resultsTable, Title(outcome), resists, func(o tracker.Odds) odds.Fraction { return o.Of(outcome) })
	}
	add(resultsTable, fourPlusLabel, resists, tracker.Odds.FourPlus)
	add(resultsTable, "6 or better", resists, tracker.Odds.SixPlus)
	for _, cost := range slices.Compact(slices.Sorted(maps.Values(game.ResistCost))) {
		add(costTable, Price(cost), resists, func(o tracker.Odds) odds.Fraction { return o.Cost[cost] })
	}
	add(costTable, meanLabel, resists, func(o tracker.Odds) odds.Fraction { return o.MeanCost })
	return page, nil
}

func everyPool(c tracker.Campaign, move func(roller.Pool) tracker.Move) ([]tracker.Odds, error) {
	var all []tracker.Odds
	for pool := range largestTablePool + 1 {
		preview, err := c.Preview(move(pool))
		if err != nil {
			return nil, err
		}
		all = append(all, preview.Odds)
	}
	return all, nil
}

// D20Reference tabulates success for targets 2 to 20, within each of the
// numbers of attempts. The check's own target is ignored.
func D20Reference(check d20.Check, attempts []int) (Page, error) {
	page := Page{Title: Join(", ", "d20 retries", d20Rules(check))}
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
