package markup

import (
	"encoding/csv"
	"strings"

	"github.com/fitd-cli/fitd/ui/words"
)

// PageCSV writes a page as one sheet. It leaves out the titles, and no
// other cell begins with a game's own words, so none can be a formula.
func PageCSV(p words.Page) (string, error) {
	var text strings.Builder
	err := csv.NewWriter(&text).WriteAll(sheet(p))
	return text.String(), err
}

// sheet is a lone table as it is, or else every table's rows under one header.
func sheet(p words.Page) [][]string {
	grids := p.Grids(len(p.Columns))
	switch len(grids) {
	case 0:
		return nil
	case 1:
		return grids[0].Cells
	}
	rows := [][]string{append([]string{"Table", "Row"}, p.Columns...)}
	for _, grid := range grids {
		for _, cells := range grid.Cells[1:] {
			rows = append(rows, append([]string{grid.Key}, cells...))
		}
	}
	return rows
}
