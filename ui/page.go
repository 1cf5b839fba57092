package ui

import (
	"slices"

	"github.com/fitd-cli/fitd/ui/internal/cols"
)

// page covers the tabs until it is closed.
type page interface {
	// draw returns at most height lines.
	draw(m *model, width, height int) (title string, lines []string)
	// move moves the cursor, or scrolls.
	move(m *model, by int)
	hints() string
}

// textPage scrolls through text.
type textPage struct {
	title string
	text  func(width int) []string
	top   int
}

func (p *textPage) draw(_ *model, width, height int) (string, []string) {
	lines := p.text(width)
	p.top = max(min(p.top, len(lines)-height), 0)
	title := p.title
	if len(lines) > p.top+height {
		title += ": ↓ for more"
	}
	return title, lines[p.top:min(p.top+height, len(lines))]
}

func (p *textPage) move(_ *model, by int) { p.top = max(p.top+by, 0) }

func (*textPage) hints() string { return "↑↓ scroll" }

// group is fields under a heading.
type group struct {
	heading string
	fields  []field
}

// formPage shows groups of fields side by side.
type formPage struct {
	title  func() string
	groups func() []group
	hint   string
	// menu gives the fields' keys precedence over every other key.
	menu   bool
	cursor int
}

func (p *formPage) fields() []field {
	var fields []field
	for _, g := range p.groups() {
		fields = append(fields, g.fields...)
	}
	return fields
}

func (p *formPage) move(_ *model, by int) { p.cursor = step(p.cursor, by, len(p.fields())) }

func (p *formPage) hints() string { return p.hint }

// step moves a cursor round a list.
func step(cursor, by, count int) int {
	if count == 0 {
		return 0
	}
	return ((min(cursor, count-1)+by)%count + count) % count
}

func (p *formPage) draw(m *model, width, height int) (string, []string) {
	const narrowest = 24
	groups := p.groups()
	across := max(min(width/narrowest, len(groups), 3), 1)
	column := width / across
	var lines []string
	first, focused := 0, 0
	p.move(m, 0)
	for band := range slices.Chunk(groups, across) {
		if len(lines) > 0 {
			lines = append(lines, "")
		}
		top := len(lines)
		for i, g := range band {
			cells := m.drawFields(g.fields, p.cursor-first, column-min(across-1, 1))
			if g.heading != "" {
				cells = slices.Insert(cells, 0, "  "+m.theme.Strong.Paint(g.heading))
			}
			if at := p.cursor - first; at >= 0 && at < len(g.fields) {
				focused = top + len(cells) - len(g.fields) + at
			}
			first += len(g.fields)
			for row, cell := range cells {
				cells[row] = cols.Clip(cell, column)
			}
			lines = cols.Place(lines, top, i*column, cells)
		}
	}
	lines, _ = window(lines, focused, height)
	return p.title(), lines
}

// window returns the lines around the focused one, and how many are left below.
func window(lines []string, focused, height int) (shown []string, below int) {
	top := max(min(focused+2-height, focused, len(lines)-height), 0)
	end := min(top+max(height, 0), len(lines))
	return lines[top:end], len(lines) - end
}
