package canvas

import "unicode/utf8"

// Area is a rectangle of a canvas. Its methods count from its own top left corner.
type Area struct {
	Rect
	canvas *Canvas
}

// Theme returns how the canvas will be shown.
func (a Area) Theme() *Theme { return a.canvas.theme }

// Part returns a rectangle inside the area, cut down to fit.
func (a Area) Part(x, y, width, height int) Area {
	x, y = min(max(x, 0), a.Width), min(max(y, 0), a.Height)
	width, height = max(min(width, a.Width-x), 0), max(min(height, a.Height-y), 0)
	return Area{Rect{a.X + x, a.Y + y, width, height}, a.canvas}
}

// Line returns one line of the area.
func (a Area) Line(y int) Area { return a.Part(0, y, a.Width, 1) }

// Below returns the area from a line down.
func (a Area) Below(y int) Area { return a.Part(0, y, a.Width, a.Height) }

// RightOf returns the area from a column on.
func (a Area) RightOf(x int) Area { return a.Part(x, 0, a.Width, a.Height) }

// OnClick says what a click on the area does.
func (a Area) OnClick(click func() error) {
	a.canvas.zones = append(a.canvas.zones, zone{Rect: a.Rect, click: click})
}

// OnScroll says what the wheel does over the area. By is negative for up.
func (a Area) OnScroll(scroll func(by int) error) {
	a.canvas.zones = append(a.canvas.zones, zone{Rect: a.Rect, scroll: scroll})
}

// Clear blanks the area, and keeps the mouse from whatever was there.
func (a Area) Clear() {
	for y := range a.Height {
		for x := range a.Width {
			a.set(x, y, 1, cell{})
		}
	}
	a.OnClick(func() error { return nil })
}

// Dim fades what has been drawn, so that something can stand in front of it.
func (a Area) Dim() {
	for y := range a.Height {
		start := (a.Y+y)*a.canvas.width + a.X
		for i := start; i < start+a.Width; i++ {
			a.canvas.cells[i].ink, a.canvas.cells[i].back = Line, Plain
		}
	}
}

// Write draws text on one line. What does not fit ends in an ellipsis.
func (a Area) Write(x, y int, text Text) {
	if y < 0 || y >= a.Height || x < 0 {
		return
	}
	for _, span := range text.Clip(a.Width - x) {
		for rest := span.Words; rest != ""; {
			cluster, width := firstCluster(rest)
			rest = rest[len(cluster):]
			if width > 0 && x+width <= a.Width {
				a.set(x, y, width, cell{char: a.canvas.charOf(cluster), ink: span.Ink})
			}
			x += width
		}
	}
}

// WriteRight draws text that ends at the right edge.
func (a Area) WriteRight(y int, text Text) { a.Write(max(a.Width-text.Width(), 0), y, text) }

// Lines draws texts one below the other.
func (a Area) Lines(lines []Text) {
	for y, line := range lines {
		a.Write(0, y, line)
	}
}

// Fill draws one narrow character in every cell.
func (a Area) Fill(char rune, ink Ink) {
	for y := range a.Height {
		for x := range a.Width {
			a.set(x, y, 1, cell{char: char, ink: ink})
		}
	}
}

// Pixels draws a cell as two square pixels, one above the other. Plain is no pixel.
func (a Area) Pixels(x, y int, top, bottom Ink) {
	switch {
	case x >= a.Width || y >= a.Height || top == Plain && bottom == Plain:
	case top == bottom:
		a.set(x, y, 1, cell{char: '█', ink: top})
	case top == Plain:
		a.set(x, y, 1, cell{char: '▄', ink: bottom})
	default:
		a.set(x, y, 1, cell{char: '▀', ink: top, back: bottom})
	}
}

// set puts something so many columns wide in place, and blanks what is left of
// anything wide that it partly covers.
func (a Area) set(x, y, width int, with cell) {
	c := a.canvas
	line := c.cells[(a.Y+y)*c.width : (a.Y+y+1)*c.width]
	x += a.X
	for left := x; left > 0 && line[left].char == covered; left-- {
		line[left] = cell{}
		if line[left-1].char != covered {
			line[left-1] = cell{}
			break
		}
	}
	for right := x + width; right < len(line) && line[right].char == covered; right++ {
		line[right] = cell{}
	}
	line[x] = with
	for i := 1; i < width; i++ {
		line[x+i] = cell{char: covered, ink: with.ink}
	}
}

// charOf returns what a cell holds for a cluster.
func (c *Canvas) charOf(cluster string) rune {
	char, size := utf8.DecodeRuneInString(cluster)
	switch {
	case cluster == " ":
		return 0
	case size == len(cluster):
		return char
	default:
		c.clusters = append(c.clusters, cluster)
		return covered - rune(len(c.clusters))
	}
}
