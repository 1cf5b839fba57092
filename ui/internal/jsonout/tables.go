package jsonout

import "github.com/fitd-cli/fitd/ui/internal/view"

// Page returns a page's tables with exact cells.
func Page(p view.Page) Value {
	type rowJSON struct {
		Label string   `json:"label"`
		Cells []number `json:"cells"`
	}
	type tableJSON struct {
		Name  string    `json:"name"`
		Title string    `json:"title"`
		Rows  []rowJSON `json:"rows"`
	}
	tables := make([]tableJSON, len(p.Tables))
	for i, t := range p.Tables {
		tables[i] = tableJSON{Name: t.Key, Title: t.Title}
		for _, r := range t.Rows {
			tables[i].Rows = append(tables[i].Rows, rowJSON{r.Label, numbers(r.Cells)})
		}
	}
	return struct {
		Title   string      `json:"title"`
		Columns []string    `json:"columns"`
		Tables  []tableJSON `json:"tables"`
	}{p.Title, p.Columns, tables}
}
