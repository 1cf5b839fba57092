package tabs

import (
	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/layout"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// tablesTab shows the reference page, with the character's place marked.
type tablesTab struct {
	panel
	// first is the table at the top, and scroll the lines moved from the marked row.
	first, scroll int
	reference     background[tablesQuestion, tablesAnswer]

	page     *tablesAnswer
	standing view.Standing
}

type tablesQuestion struct {
	game  tracker.Game
	boxes tracker.Stress
}

type tablesAnswer struct {
	view.Page
	// grids has every table with all its columns printed.
	grids []view.Grid
	err   error
}

func newTablesTab(base panel) *tablesTab { return &tablesTab{panel: base} }

func (*tablesTab) Name() string { return "Tables" }

func (*tablesTab) Rolls() []tracker.Kind { return nil }

func (*tablesTab) reset() {}

func (*tablesTab) Cover() layout.Cover { return layout.RollAndLog }

func (t *tablesTab) Rule() string {
	return t.say(`Columns are pools. ` +
		`The pointer marks the character's stress and pool, as the other tabs have them. ` +
		`Left and right change table; up and down scroll. "fitd table --format html" gives the page for printing.`)
}

func (t *tablesTab) Refresh() {
	table := t.table()
	c, who := table.ForOdds(), table.Character.Name
	q := tablesQuestion{c.Game, table.Character.StressBoxes}
	t.page = t.reference.answer(t.screen, q, func() (answer tablesAnswer) {
		if answer.Page, answer.err = view.Reference(q.game, q.boxes); answer.err == nil {
			answer.grids = answer.Grids(len(answer.Columns))
		}
		return answer
	})
	// A roll that they cannot make has no cell of theirs.
	poolOf := func(move tracker.Move) roller.Pool {
		pool, err := c.Pool(move)
		if err != nil {
			return -1
		}
		return pool
	}
	t.standing = view.Standing{
		Stress: table.Character.Stress,
		Action: poolOf(t.set.action.plain()),
		Resist: poolOf(tracker.Resist{Who: who, Base: t.set.resist.base()}),
		Vice:   poolOf(tracker.Vice{Who: who}),
	}
	if base := t.set.approach.base; !c.Game.Has(tracker.ActionRoll) {
		t.standing.Action = base.Pool
		if base.Trait != "" {
			t.standing.Action = roller.Pool(rating(table, base.Trait))
		}
	}
	if table.WhatIf != nil {
		t.standing.Stress = *table.WhatIf
	}
}

func (t *tablesTab) Bindings() []pane.Binding {
	return []pane.Binding{
		pane.Bind("Next table", func() error { return t.turn(+1) }, "right", "l").WithHint("next table"),
		pane.Bind("", func() error { return t.turn(-1) }, "left", "h"),
		pane.Bind("", func() error { return t.scrollBy(+1) }, "down", "j"),
		pane.Bind("", func() error { return t.scrollBy(-1) }, "up", "k"),
		pane.Bind("", func() error { return errNoRoll }, "enter", "d"),
	}
}

func (t *tablesTab) turn(by int) error {
	if t.page != nil && len(t.page.grids) > 0 {
		count := len(t.page.grids)
		t.first, t.scroll = (t.first+by+count)%count, 0
	}
	return nil
}

// scrollBy moves the row that is kept in view, within the top table.
func (t *tablesTab) scrollBy(by int) error {
	if t.page == nil || t.first >= len(t.page.grids) {
		return nil
	}
	marked, _ := t.page.Locate(t.first, t.standing)
	row := max(marked, 0) + t.scroll + by
	if row < 0 || row >= len(t.page.Tables[t.first].Rows) {
		return t.turn(by)
	}
	t.scroll += by
	return nil
}

func (t *tablesTab) Draw(area canvas.Area, stacked bool) {
	frame := widget.Frame{Title: canvas.Say(canvas.Bold, "Tables"), Ink: canvas.Accent, Ruled: stacked}
	frame.Asides = []canvas.Text{widget.Hint("← →", "more")}
	inside := frame.Draw(area).RightOf(1)
	area.OnScroll(t.scrollBy)
	switch {
	case t.page == nil:
	case t.page.err != nil:
		inside.Lines(canvas.Say(canvas.Bad, Explain(t.page.err)).Wrap(inside.Width))
	default:
		for i := range t.page.grids {
			inside = inside.Below(t.drawTable(inside, (t.first+i)%len(t.page.grids), i == 0) + 1)
		}
	}
}

// drawTable draws the columns and rows around the character's cell, and returns the lines that it took.
func (t *tablesTab) drawTable(area canvas.Area, index int, isFirst bool) int {
	const labelWidth, headings = len("4 or better "), 2
	if area.Height <= headings {
		return area.Height
	}
	grid := t.page.grids[index]
	markedRow, markedColumn := t.page.Locate(index, t.standing)
	columns := min((area.Width-labelWidth)/widget.PercentWidth, len(t.page.Columns))
	from := min(max(markedColumn-columns/2, 0), len(t.page.Columns)-columns)
	rows, kept := len(grid.Cells)-1, max(markedRow, 0)
	if isFirst {
		kept += t.scroll
	}
	top := widget.Window(kept, rows, area.Height-headings)

	area.Write(0, 0, canvas.Say(canvas.Bold, grid.Title))
	for y := range min(rows+1, area.Height-1) {
		row := top + y
		if y == 0 {
			row = 0
		}
		area.Write(0, 1+y, canvas.Say(canvas.Faint, grid.Cells[row][0]).Clip(labelWidth))
		for x, cell := range grid.Cells[row][1+from : 1+from+columns] {
			text := canvas.Say(canvas.Plain, cell)
			switch {
			case row == 1+markedRow && from+x == markedColumn && y > 0:
				text = canvas.Say(canvas.Accent|canvas.Bold|canvas.Reverse, "›"+cell)
			case y == 0 || cell == "0%":
				text = canvas.Say(canvas.Faint, cell)
			}
			area.Write(labelWidth+(x+1)*widget.PercentWidth-text.Width(), 1+y, text)
		}
	}
	return rows + headings
}
