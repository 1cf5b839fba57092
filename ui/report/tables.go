package report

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
	title   string
	columns []string
	tables  []table
}

type table struct {
	key, title, corner string
	rows               []row
}

type row struct {
	label string
	cells []odds.Fraction
	// mean is set when the cells are not chances.
	mean bool
}

func (r row) text(column int) string {
	if r.mean {
		return decimal(r.cells[column])
	}
	return percent(r.cells[column])
}

// The tables of [Reference], in order.
const (
	resultsTable = iota
	costTable
	traumaTable
	viceTable
)

const largestTablePool roller.Pool = 8

// Reference works out the printable page for a game and a number of stress boxes.
func Reference(game tracker.Game, boxes tracker.Stress) (Page, error) {
	page := Page{title: fmt.Sprintf("%s: odds with %d stress boxes", game.Name, boxes), tables: []table{
		resultsTable: {key: "results", title: "What the dice show", corner: "Result"},
		costTable:    {key: "resist_cost", title: "What resisting costs", corner: "Stress"},
		traumaTable:  {key: "trauma", title: "Trauma from one resistance roll", corner: "At stress"},
		viceTable:    {key: "overindulge", title: "Overindulging a vice", corner: "At stress"},
	}}
	add := func(table int, label string, from []tracker.Odds, cell func(tracker.Odds) odds.Fraction) {
		r := row{label: label, mean: label == "Mean"}
		for _, o := range from {
			r.cells = append(r.cells, cell(o))
		}
		page.tables[table].rows = append(page.tables[table].rows, r)
	}
	for pool := range largestTablePool + 1 {
		page.columns = append(page.columns, pool.String())
	}

	var resists []tracker.Odds
	for stress := range max(game.MostStress(boxes), 0) + 1 {
		c, err := tracker.NewCampaign(game).Suppose("", stress, boxes)
		if err != nil {
			return Page{}, err
		}
		if resists, err = everyPool(c, func(p roller.Pool) tracker.Move { return tracker.Resist{Base: tracker.Base{Pool: p}} }); err != nil {
			return Page{}, err
		}
		vices, err := everyPool(c, func(p roller.Pool) tracker.Move { return tracker.Vice{Pool: &p} })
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
	add(resultsTable, "4 or better", resists, tracker.Odds.FourPlus)
	add(resultsTable, "6 or better", resists, tracker.Odds.SixPlus)
	for _, cost := range slices.Compact(slices.Sorted(maps.Values(game.ResistCost))) {
		add(costTable, price(cost), resists, func(o tracker.Odds) odds.Fraction { return o.Cost[cost] })
	}
	add(costTable, "Mean", resists, func(o tracker.Odds) odds.Fraction { return o.MeanCost })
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
	page := Page{title: join(", ", "d20 retries", d20Rules(check))}
	for _, n := range attempts {
		if err := check.Validate(n); err != nil {
			return Page{}, err
		}
		page.columns = append(page.columns, fmt.Sprint(n))
	}
	success := table{key: "d20", title: "Success within so many attempts", corner: "Target"}
	for check.Target = 2; check.Target <= int(roller.D20); check.Target++ {
		o, err := check.Odds(slices.Max(append(slices.Clip(attempts), 1)))
		if err != nil {
			return Page{}, err
		}
		r := row{label: fmt.Sprint(check.Target)}
		for _, n := range attempts {
			r.cells = append(r.cells, o.Success[n-1])
		}
		success.rows = append(success.rows, r)
	}
	page.tables = []table{success}
	return page, nil
}
