package view

import (
	"fmt"
	"maps"
	"slices"

	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
)

const (
	largestTablePool roller.Pool = 8

	fourPlusLabel = "4 or better"
	meanLabel     = "Mean"

	resultsKey = "results"
	costKey    = "resist_cost"
	traumaKey  = "trauma"
	viceKey    = "overindulge"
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
	switch p.Tables[table].Key {
	case resultsKey:
		label, pool = fourPlusLabel, at.Action
	case costKey:
		label = meanLabel
	case traumaKey:
	case viceKey:
		pool = at.Vice
	default:
		return 0, int(at.Action)
	}
	return slices.IndexFunc(p.Tables[table].Rows, func(r TableRow) bool { return r.Label == label }), int(pool)
}

// Reference works out the printable page for a game and a number of stress
// boxes. It has the tables of those rolls that the game has.
func Reference(game tracker.Game, boxes tracker.Stress) (Page, error) {
	if _, err := tracker.NewCampaign(game).Suppose("", 0, boxes); err != nil {
		return Page{}, err
	}
	page := Page{
		Title:  game.Words.Sayf("%s: odds with %d stress boxes", game.Name, boxes),
		Tables: []Table{resultsTable()},
	}
	for pool := range largestTablePool + 1 {
		page.Columns = append(page.Columns, pool.String())
	}
	for _, w := range wordings {
		if w.tables == nil || !game.Has(w.kind) {
			continue
		}
		tables, err := w.tables(game, boxes)
		if err != nil {
			return Page{}, err
		}
		page.Tables = append(page.Tables, tables...)
	}
	return page, nil
}

// addRow adds a row with a cell for the odds of each pool.
func (t *Table) addRow(label string, pools []tracker.Odds, cell func(tracker.Odds) odds.Fraction) {
	row := TableRow{Label: label, Mean: label == meanLabel}
	for _, o := range pools {
		row.Cells = append(row.Cells, cell(o))
	}
	t.Rows = append(t.Rows, row)
}

func resultsTable() Table {
	var pools []tracker.Odds
	for pool := range largestTablePool + 1 {
		shown := odds.Map(odds.Readings(pool), roller.Reading.Outcome)
		pools = append(pools, tracker.Odds{
			Critical: shown.Of(roller.Critical), Success: shown.Of(roller.Success),
			Partial: shown.Of(roller.Partial), Bad: shown.Of(roller.Bad),
		})
	}
	table := Table{Key: resultsKey, Title: "What the dice show", Corner: "Result"}
	for _, outcome := range roller.Outcomes() {
		table.addRow(Title(outcome), pools, func(o tracker.Odds) odds.Fraction { return o.Of(outcome) })
	}
	table.addRow(fourPlusLabel, pools, tracker.Odds.FourPlus)
	table.addRow("6 or better", pools, tracker.Odds.SixPlus)
	return table
}

func resistTables(game tracker.Game, boxes tracker.Stress) ([]Table, error) {
	levels, err := everyStress(game, boxes, func(pool roller.Pool) tracker.Move {
		return tracker.Resist{Base: tracker.Base{Pool: pool}}
	})
	if err != nil {
		return nil, err
	}
	say := game.Words.Say
	trauma := Table{Key: traumaKey, Title: say("Trauma from one resistance roll"), Corner: say("At stress")}
	for stress, pools := range levels {
		trauma.addRow(fmt.Sprint(stress), pools, func(o tracker.Odds) odds.Fraction { return o.Trauma })
	}
	// What the dice cost is the same at any stress.
	costs := Table{Key: costKey, Title: say("What resisting costs"), Corner: say("Stress")}
	for _, cost := range slices.Compact(slices.Sorted(maps.Values(game.ResistCost))) {
		costs.addRow(Price(game.Words, cost), levels[0], func(o tracker.Odds) odds.Fraction { return o.Cost[cost] })
	}
	costs.addRow(meanLabel, levels[0], func(o tracker.Odds) odds.Fraction { return o.MeanCost })
	return []Table{costs, trauma}, nil
}

func viceTables(game tracker.Game, boxes tracker.Stress) ([]Table, error) {
	levels, err := everyStress(game, boxes, func(pool roller.Pool) tracker.Move { return tracker.Vice{Pool: &pool} })
	table := Table{Key: viceKey, Title: "Overindulging a vice", Corner: game.Words.Say("At stress")}
	for stress, pools := range levels {
		table.addRow(fmt.Sprint(stress), pools, func(o tracker.Odds) odds.Fraction { return o.Overindulge })
	}
	return []Table{table}, err
}

// everyStress returns a move's odds at each level of stress, for each pool.
func everyStress(
	game tracker.Game, boxes tracker.Stress, move func(roller.Pool) tracker.Move,
) ([][]tracker.Odds, error) {
	var levels [][]tracker.Odds
	for stress := range game.MostStress(boxes) + 1 {
		c, err := tracker.NewCampaign(game).Suppose("", stress, boxes)
		if err != nil {
			return nil, err
		}
		pools, err := everyPool(c, move)
		if err != nil {
			return nil, err
		}
		levels = append(levels, pools)
	}
	return levels, nil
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
