package ui

const (
	minWidth, minHeight = 50, 16
	// sideBySide is the width from which the form and the odds share their lines.
	sideBySide = 78
	// withSheet is the width from which the whole sheet has a column.
	withSheet  = 116
	sheetWidth = 30
)

func (m *model) tooSmall() bool { return m.width < minWidth || m.height < minHeight }

// layout is the room for each panel, frames included. The log takes the rest.
type layout struct {
	stacked                bool
	formWidth, oddsWidth   int
	formHeight, oddsHeight int
}

// arrange shares out the lines that the crew and the notices have left.
func arrange(width, screenHeight, lines, fields int) layout {
	if width >= sideBySide {
		const leastLog = 3
		top := min(12+max(screenHeight-24, 0)/3, 16, lines-leastLog)
		form := min(35+(width-80)/4, 42)
		return layout{formWidth: form, oddsWidth: width - form, formHeight: top, oddsHeight: top}
	}
	log := max(lines/4, 2)
	form := min(fields+1, (lines-log)*2/5)
	odds := min(lines-log-form, 12)
	return layout{true, width, width, form, odds}
}

// crewLines is how many lines the crew and the clocks may take between them.
func crewLines(screenHeight int) int { return max(screenHeight/5, 3) }
