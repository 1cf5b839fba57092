package term

import (
	"fmt"
	"strings"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/style"
	"github.com/fitd-cli/fitd/ui/words"
)

// A plain answer has the parts of a drawn one. Those that are only words are laid
// out as usual, unwrapped, and each line is made a sentence. The rest are read out here.

// room returns the width to lay words out in. A screen reader pauses at the end of a line, so plain ones do not wrap.
func (t Theme) room(width int) int {
	const unwrapped = 2000
	if t.Plain {
		return unwrapped
	}
	return width
}

// sentence gives a line commas for its gaps, a word for its arrows, and a full stop.
func sentence(line string) string {
	clauses := strings.Split(strings.ReplaceAll(line, " → ", " to "), "  ")
	for i, clause := range clauses {
		clauses[i] = strings.TrimSpace(clause)
	}
	line = words.Join(", ", clauses...)
	if line == "" || strings.ContainsAny(line[len(line)-1:], ".!?") {
		return line
	}
	return line + "."
}

// outOf writes "4/9", which a screen reader would take for a fraction or a date.
func (t Theme) outOf(part, whole int) string {
	if t.Plain {
		return fmt.Sprint(part, " of ", whole)
	}
	return fmt.Sprint(part, "/", whole)
}

// readTable reads a table row by row, and each cell after its heading.
func readTable(headings []string, rows [][]string) string {
	var lines []string
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = words.Join(" ", headings[i], cell)
		}
		lines = append(lines, cells[0]+": "+words.Join("; ", cells[1:]...))
	}
	return style.Stack(lines...)
}

func readGrid(grid words.Grid, columnLead string) string {
	headings := []string{grid.Corner}
	for _, heading := range grid.Cells[0][1:] {
		headings = append(headings, words.Join(" ", columnLead, heading)+",")
	}
	return readTable(headings, grid.Cells[1:])
}

func readSeries(s words.Series) string {
	rows := make([][]string, len(s.Rows))
	for i, row := range s.Rows {
		for _, cell := range row {
			rows[i] = append(rows[i], cell.String())
		}
	}
	return readTable(s.Columns, rows)
}

// readChances reads a chart. It leaves out the faces of an outcome, which would sound like more figures.
func readChances(rows []words.ChanceRow) string {
	var lines []string
	for _, row := range rows {
		lines = append(lines, words.Join(" ", row.Label, row.Warning())+": "+words.Percent(row.Chance))
	}
	return style.Stack(lines...)
}

// readEntry tells an entry, in full or on one line. The verdict comes before the dice, since it is heard in order.
func readEntry(e tracker.Entry, inFull bool) string {
	s := words.Tell(e.Event)
	opening := words.Join(" ", s.Who, s.Deed.String())
	if withdrawn := words.Withdrawn(e); withdrawn != "" {
		opening = words.Title(withdrawn) + ": " + opening
	}
	after := words.JoinText("; ", s.After...).String()
	if s.Note != nil {
		after = words.Join("; ", after, "Note: "+s.Note.String())
	}
	if !s.Rolled() {
		return words.Join("; ", opening, after)
	}
	opening += ": " + s.Verdict
	followed := words.Join("; ", words.Title(s.StressTold().String()), after)
	before := "Odds before: " + s.Before().String()
	if inFull {
		return style.Stack(opening, s.Meaning, readDice(s), followed, before)
	}
	return words.Join(". ", opening, readDice(s), followed, before)
}

// readDice writes "Dice: 2, 5, 3, counting 5".
func readDice(s words.Story) string {
	var throws []string
	for _, thrown := range s.Throws {
		var faces, counted []string
		for _, die := range thrown.Dice {
			faces = append(faces, fmt.Sprint(die.Face))
			if die.Counts {
				counted = append(counted, fmt.Sprint(die.Face))
			}
		}
		text := words.Join(", ", faces...)
		if len(counted) < len(faces) {
			text += ", counting " + words.Join(" and ", counted...)
		}
		if s.IsGroup() {
			text = thrown.Owner + " " + text
		}
		throws = append(throws, text)
	}
	return "Dice: " + words.Join("; ", throws...)
}
