package style

import (
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/fitd-cli/fitd/ui/words"
)

// Table lines cells up under faint headings. Figures go to the right; the
// first column, and any that has no heading, hold words and go to the left.
// It joins columns, since Lip Gloss's own table would double the time of a long answer.
func (p Palette) Table(headings []string, rows [][]string) string {
	var columns []string
	for i, heading := range headings {
		cells := []string{Paint(p.Faint, heading)}
		for _, row := range rows {
			cells = append(cells, row[i])
		}
		align := lipgloss.Right
		if i == 0 || heading == "" {
			align = lipgloss.Left
		}
		columns = append(columns, indent, lipgloss.JoinVertical(align, cells...))
	}
	return lipgloss.JoinHorizontal(lipgloss.Top, columns[1:]...)
}

// Series draws a table of figures.
func (p Palette) Series(s words.Series) string { return p.seriesWithBars(s, nil, 0) }

// seriesWithBars ends each row with a bar, if there is room for one.
func (p Palette) seriesWithBars(s words.Series, bar func(row, width int) string, width int) string {
	const longestBar, shortestBar = 40, 6
	rows := make([][]string, len(s.Rows))
	for i, row := range s.Rows {
		rows[i] = p.texts(row...)
	}
	figures := p.Table(s.Columns, rows)
	room := min(width-lipgloss.Width(figures)-len(indent), longestBar)
	if room < shortestBar {
		return figures
	}
	lines := strings.Split(figures, "\n")
	for i := range rows {
		lines[i+1] += indent + bar(i, room)
	}
	return strings.Join(lines, "\n")
}

// Parts draws a row for each part of a roll, such as each threat, and a column for each grade.
func (p Palette) Parts(parts []words.PartRow, width int) string {
	bar := func(row, width int) string { return p.SplitBar(parts[row].Grades, width) }
	return p.seriesWithBars(words.PartsSeries(parts), bar, width)
}

// Attempts draws a d20 check attempt by attempt. For fewer rows, thin the attempts with [words.Sample].
func (p Palette) Attempts(f words.D20Forecast, width int) string {
	bar := func(row, width int) string { return Bar(p.Success, f.Attempts[row].Success, width) }
	return p.seriesWithBars(f.Series(), bar, width)
}

// Race draws how a clock fills, and who wins against a danger clock. For fewer rows, use [words.Race.Within].
func (p Palette) Race(r words.Race, width int) string {
	drawn := Stack(Spread(p.Faint.Render("Filled within"), p.Strong.Render(r.Mean), width), p.Chart(r.Filled, width))
	if r.Ends != nil {
		drawn += "\n\n" + Stack(Wrap(p.Faint.Render(r.Against), width), p.SplitBar(r.Ends, width), p.Legend(r.Ends, width))
	}
	return Stack(drawn, Wrap(p.Faint.Render(r.Assumes), width))
}

// Facts draws a line for each fact, with its figure at the far end.
func (p Palette) Facts(facts []words.Fact, width int) string {
	var lines []string
	for _, fact := range facts {
		if fact.Figure == nil {
			lines = append(lines, Hang(p.Text(fact.Label), width))
		} else {
			lines = append(lines, Spread(p.Text(fact.Label), p.Text(fact.Figure), width))
		}
	}
	return Stack(lines...)
}

// Summary draws a title and its sections.
func (p Palette) Summary(s words.Summary, width int) string {
	paragraphs := []string{Wrap(Paint(p.Accent, s.Title), width)}
	for _, section := range s.Sections {
		lines := []string{Wrap(p.Strong.Render(section.Heading), width)}
		for _, point := range section.Points {
			lines = append(lines, Indent(Hang(point, width-len(indent))))
		}
		paragraphs = append(paragraphs, Stack(lines...))
	}
	return words.Join("\n\n", paragraphs...)
}

const rowLabelWidth = len("4 or better ")

// GridColumns returns how many columns of a reference table fit a width.
func GridColumns(width int) int { return max((width-rowLabelWidth)/PercentWidth, 1) }

// Reference draws one table of a reference page, with a character's cell
// marked. Where the width is short, it keeps the columns around that cell.
func (p Palette) Reference(page words.Page, index int, at words.OwnCells, width int) string {
	shown := min(GridColumns(width), len(page.Columns))
	row, column := page.Locate(index, at)
	from := min(max(column-shown/2, 0), len(page.Columns)-shown)
	return p.grid(page.Grid(page.Tables[index], from, from+shown), row, column-from, width)
}

// Grid draws some columns of a reference table under its title.
func (p Palette) Grid(grid words.Grid, width int) string { return p.grid(grid, -1, -1, width) }

// grid gives every column of figures one width, so that the tables of a page line up.
func (p Palette) grid(grid words.Grid, markedRow, markedColumn, width int) string {
	header := Pad(grid.Corner, rowLabelWidth)
	for _, heading := range grid.Cells[0][1:] {
		header += PadLeft(heading, PercentWidth)
	}
	lines := []string{Wrap(p.Strong.Render(grid.Title), width), p.Faint.Render(header)}
	for row, cells := range grid.Cells[1:] {
		line := Pad(cells[0], rowLabelWidth)
		for column, cell := range cells[1:] {
			switch {
			case row == markedRow && column == markedColumn:
				cell = p.Chosen.Render("›" + cell)
			case cell == "0%":
				cell = p.Faint.Render(cell)
			}
			line += PadLeft(cell, PercentWidth)
		}
		lines = append(lines, line)
	}
	return Stack(lines...)
}
