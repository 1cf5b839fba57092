// Package canvas is the grid of cells that the screen is drawn on. Whatever is
// drawn is clipped to its area, so nothing can overflow, and an area can say
// what a click on it does.
//
// Lip Gloss can compose layers too, but it measures styled strings again at
// every step, which would take most of the millisecond that a key is allowed.
package canvas

import (
	"slices"
	"strings"
)

// Rect is a rectangle of cells.
type Rect struct{ X, Y, Width, Height int }

// Contains reports whether a cell is inside the rectangle.
func (r Rect) Contains(x, y int) bool {
	return x >= r.X && x < r.X+r.Width && y >= r.Y && y < r.Y+r.Height
}

// Empty reports whether the rectangle has no cells.
func (r Rect) Empty() bool { return r.Width <= 0 || r.Height <= 0 }

// cell is one column of one line. The zero value is a space.
type cell struct {
	// char is 0 for a space, covered for the second half of something wide, and
	// below that for a cluster of several runes.
	char      rune
	ink, back Ink
}

const covered rune = -1

// Canvas is one frame.
type Canvas struct {
	width, height int
	cells         []cell
	// clusters holds what does not fit in a cell's rune.
	clusters []string
	zones    []zone
	theme    *Theme
}

// zone is a rectangle that answers the mouse.
type zone struct {
	Rect
	click  func() error
	scroll func(by int) error
}

// New returns a blank canvas.
func New(width, height int, theme *Theme) *Canvas {
	width, height = max(width, 0), max(height, 0)
	return &Canvas{width: width, height: height, cells: make([]cell, width*height), theme: theme}
}

// Area returns a part of the canvas to draw on.
func (c *Canvas) Area(r Rect) Area {
	return Area{Rect{0, 0, c.width, c.height}, c}.Part(r.X, r.Y, r.Width, r.Height)
}

// Click does what the topmost zone at a cell does. A click on nothing does nothing.
func (c *Canvas) Click(x, y int) error {
	for _, z := range slices.Backward(c.zones) {
		if z.click != nil && z.Contains(x, y) {
			return z.click()
		}
	}
	return nil
}

// Scroll turns the wheel over a cell.
func (c *Canvas) Scroll(x, y, by int) error {
	for _, z := range slices.Backward(c.zones) {
		if z.scroll != nil && z.Contains(x, y) {
			return z.scroll(by)
		}
	}
	return nil
}

// String returns the frame as lines of text with escapes for its colours.
func (c *Canvas) String() string {
	var out strings.Builder
	out.Grow(3 * len(c.cells))
	for y := range c.height {
		if y > 0 {
			out.WriteByte('\n')
		}
		c.writeLine(&out, c.cells[y*c.width:(y+1)*c.width])
	}
	return out.String()
}

func (c *Canvas) writeLine(out *strings.Builder, line []cell) {
	for len(line) > 0 && line[len(line)-1] == (cell{}) {
		line = line[:len(line)-1]
	}
	var pen cell
	for _, next := range line {
		isBlank := next.char == 0 && next.back == Plain && (next.ink|pen.ink)&Reverse == 0 && pen.back == Plain
		if !isBlank && (next.ink != pen.ink || next.back != pen.back) {
			c.theme.writeStyle(out, next.ink, next.back)
			pen = next
		}
		switch {
		case next.char == 0:
			out.WriteByte(' ')
		case next.char == covered:
		case next.char < covered:
			out.WriteString(c.theme.cluster(c.clusters[covered-1-next.char]))
		default:
			out.WriteRune(c.theme.glyph(next.char))
		}
	}
	if pen.ink != Plain || pen.back != Plain {
		c.theme.writeStyle(out, Plain, Plain)
	}
}
