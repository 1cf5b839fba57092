package widget

import (
	"slices"

	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
)

// spot is where a field, or a heading, is drawn on a line of the form.
type spot struct {
	// field is its index, or -1 for a heading.
	field    int
	text     canvas.Text
	x, width int
}

type formLine []spot

// Height returns how many lines the form takes at a width.
func (f *Form) Height(width int) int { return len(f.arrange(width)) }

// PinnedHeight returns how many of those lines must stay in view.
func (f *Form) PinnedHeight(width int) int {
	return len(slices.DeleteFunc(f.arrange(width), func(line formLine) bool { return !f.isPinned(line) }))
}

func (f *Form) isPinned(line formLine) bool {
	return slices.ContainsFunc(line, func(s spot) bool { return s.field >= 0 && f.fields[s.field].Pinned })
}

func (f *Form) arrange(width int) []formLine {
	if len(f.fields) > 0 && f.fields[0].Group != "" {
		return f.arrangeGroups(width)
	}
	const widestColumn = 34
	column := min(width/2, widestColumn)
	var lines []formLine
	end, last := 0, OnOwnLine
	for i, field := range f.fields {
		if field.Place == InTitle || field.Place == InDivider {
			continue
		}
		s := spot{field: i, text: field.Draw()}
		s.width = s.text.Width() + 1
		switch {
		case field.Place == InLine && (last == InLine || last == StartsLine) && end+1+s.width <= width:
			s.x = end + 1
		case field.Place == InColumn && last == InColumn && end <= column && s.width <= width-column+3:
			s.x = column
		default:
			lines = append(lines, nil)
		}
		lines[len(lines)-1] = append(lines[len(lines)-1], s)
		end, last = s.x+s.width, field.Place
	}
	return lines
}

// arrangeGroups puts groups of fields side by side, each under its heading.
func (f *Form) arrangeGroups(width int) []formLine {
	const narrowest, widest = 16, 30
	var groups [][]spot
	for i, field := range f.fields {
		if i == 0 || field.Group != f.fields[i-1].Group {
			groups = append(groups, []spot{{field: -1, text: canvas.Say(canvas.Faint|canvas.Bold, field.Group)}})
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], spot{field: i, text: field.Draw()})
	}
	var lines []formLine
	for len(groups) > 0 {
		// Three across if they fit, but fewer sooner than cut their words.
		across := max(min(width/narrowest, len(groups), 3), 1)
		for across > 1 && widestSpot(groups[:across]) > width/across {
			across--
		}
		column := width
		if across > 1 {
			column = min(width/across, max(widest, widestSpot(groups[:across])))
		}
		if len(lines) > 0 {
			lines = append(lines, nil)
		}
		top := len(lines)
		for i, group := range groups[:across] {
			for y, s := range group {
				if top+y == len(lines) {
					lines = append(lines, nil)
				}
				s.x, s.width = i*column, column
				lines[top+y] = append(lines[top+y], s)
			}
		}
		groups = groups[across:]
	}
	return lines
}

func widestSpot(groups [][]spot) int {
	width := 0
	for _, s := range slices.Concat(groups...) {
		width = max(width, s.text.Width()+1)
	}
	return width
}

// Draw draws as many lines as fit: the pinned ones, and those around the
// cursor. It returns how many fields were left out.
func (f *Form) Draw(area canvas.Area) (hidden int) {
	area.OnScroll(f.Move)
	lines := f.arrange(area.Width)
	loose, focused := 0, 0
	for _, line := range lines {
		if slices.ContainsFunc(line, func(s spot) bool { return s.field == f.cursor }) {
			focused = loose
		}
		if !f.isPinned(line) {
			loose++
		}
	}
	room := max(area.Height-(len(lines)-loose), 0)
	skip, y := Window(focused, loose, room), 0
	for _, line := range lines {
		if !f.isPinned(line) {
			if skip--; skip >= 0 || room == 0 {
				hidden += len(line)
				continue
			}
			room--
		}
		for _, s := range line {
			f.drawSpot(area.Part(s.x, y, s.width, 1), s)
		}
		y++
	}
	return hidden
}

func (f *Form) drawSpot(area canvas.Area, s spot) {
	area.Write(0, 0, Pointer(f.pointing && s.field == f.cursor).Then(s.text))
	if s.field >= 0 {
		area.OnClick(func() error { return f.click(s.field) })
	}
}

func (f *Form) click(i int) error {
	field := f.fields[i]
	// A number only takes the cursor, so that a stray click marks nothing.
	if field.Key == "" && !field.Box && field.Press == nil || field.Focus != nil && !field.Box {
		f.focus(i)
		return nil
	}
	return field.Use()
}

// InRule returns the field that sits in one of the panel's rules, after some
// words, and a click on it. The text is just those words if there is none.
func (f *Form) InRule(place Place, words canvas.Text) (text canvas.Text, click func() error) {
	i := slices.IndexFunc(f.fields, func(field Field) bool { return field.Place == place })
	if i < 0 {
		return words, nil
	}
	if len(words) > 0 || f.pointing && f.cursor == i {
		words = words.Then(Pointer(f.pointing && f.cursor == i))
	}
	return words.Then(f.fields[i].Draw()), f.fields[i].Use
}
