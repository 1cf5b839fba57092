package ui

import (
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/report"
)

// tablesView is the reference page, kept until the game or the track changes.
type tablesView struct {
	page  report.Page
	game  tracker.Game
	boxes tracker.Stress
	// first is the table at the top, and scroll the lines moved from there.
	first, scroll int
}

func tablesForm() tab {
	return tab{
		name: "Tables",
		rule: func(tracker.Game) string {
			return "Columns are pools. The pointer marks the active character's stress and pool, as the other tabs have them. " +
				"Left and right change table; up and down scroll. \"fitd table --format html\" gives the page for printing."
		},
		fields: func(*model) []field { return nil },
	}
}

func (m *model) drawTables(width, height int) ([]string, error) {
	ch, v := m.sheet(), &m.tables
	if v.boxes != ch.StressBoxes || !reflect.DeepEqual(v.game, m.campaign.Game) {
		page, err := report.Reference(m.campaign.Game, ch.StressBoxes)
		if err != nil {
			return nil, err
		}
		v.page, v.game, v.boxes = page, m.campaign.Game, ch.StressBoxes
	}
	action, noAction := m.campaign.Pool(m.actionMove())
	resist, noResist := m.campaign.Pool(m.resistMove())
	vice, noVice := m.campaign.Pool(m.vice)
	at := report.Standing{Stress: ch.Stress, Action: action, Resist: resist, Vice: vice}
	if errors.Join(noAction, noResist, noVice) != nil {
		at = report.Standing{Action: -1, Resist: -1, Vice: -1} // they cannot roll, so no cell is theirs
	}
	tables := m.theme.Tables(v.page, at, width)
	v.first = (v.first + len(tables)) % len(tables)

	// A table taller than the screen keeps its heading, and starts with the marked row in view.
	var heading, rows []string
	for _, table := range slices.Concat(tables[v.first:], tables[:v.first]) {
		rows = append(append(rows, table...), "")
	}
	if first := tables[v.first]; len(first) > height && height > 2 {
		heading, rows = first[:2:2], first[2:]
	}
	room := height - len(heading)
	start := max(slices.IndexFunc(rows, func(line string) bool { return strings.Contains(line, "›") })-room+1, 0)
	top := max(min(start+v.scroll, len(rows)-room), 0)
	v.scroll = top - start
	return append(heading, rows[top:]...), nil
}
