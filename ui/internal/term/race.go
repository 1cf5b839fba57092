package term

import (
	"slices"

	"github.com/fitd-cli/fitd/ui/internal/cols"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// Race draws how a clock fills, and who wins against a danger clock. Given a
// limit of rows, it spends them on the rolls where the chance moves.
func (t Theme) Race(r view.Race, width, rows int) Panel {
	const labels = len("100 rolls")
	filled := r.Filled
	if rows >= 0 {
		filled = whereItMoves(filled)
	}
	header := cols.Spread(t.Faint.Paint("Filled within"), t.Strong.Paint(r.Mean), width)
	p := Panel{Title: r.Title}
	p.addBlock(series(header, len(filled), func(i int) string { return t.bars(filled[i:i+1], labels, width)[0] }, rows))
	if r.Ends != nil {
		p.add(spacing, "")
		p.add(useful, t.Faint.Paint(r.Against))
		ends := t.chart(useful, r.Ends, labels, width)
		ends[len(ends)-1].worth = vital
		p.addBlock(ends)
	}
	p.add(vital, t.Faint.Paint(r.Assumes))
	return p
}

// whereItMoves drops the rows before a rising chance leaves 0, and after it reaches 99%.
func whereItMoves(rows []view.Row) []view.Row {
	if sure := slices.IndexFunc(rows, func(row view.Row) bool { return row.Chance.Round(1000) >= 990 }); sure >= 0 {
		rows = rows[:sure+1]
	}
	possible := slices.IndexFunc(rows, func(row view.Row) bool { return !row.Chance.IsZero() })
	return rows[max(possible, 0):]
}
