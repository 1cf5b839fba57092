package canvas

// PrintPixels is [Area.Pixels] for a picture that a camera must read: black on
// white in any theme. A terminal with few colours gets its own two, and is
// taken to be dark unless it has said otherwise.
func (a Area) PrintPixels(x, y int, topIsBlack, bottomIsBlack bool) {
	if x >= a.Width || y >= a.Height {
		return
	}
	theme := a.Theme()
	// The glyph is the white part, except in the dark text of a light terminal.
	glyphIsBlack := !theme.CanPaint() && theme.Background == Light
	var printed cell
	switch top, bottom := topIsBlack == glyphIsBlack, bottomIsBlack == glyphIsBlack; {
	case top && bottom:
		printed.char = '█'
	case top:
		printed.char = '▀'
	case bottom:
		printed.char = '▄'
	}
	if theme.CanPaint() {
		printed.ink, printed.back = white, black
		if printed.char == '█' {
			printed.back = white // in some fonts a block does not fill its cell
		}
	}
	a.set(x, y, 1, printed)
}
