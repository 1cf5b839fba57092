package canvas

// PrintPixels is [Area.Pixels] for a picture that a camera must read: black on
// white in any theme. A terminal with few colours gets its own two, and is
// taken to be dark unless it has said otherwise.
func (a Area) PrintPixels(x, y int, topIsBlack, bottomIsBlack bool) {
	if x >= a.Width || y >= a.Height {
		return
	}
	if !a.Theme().CanPaint() {
		// Bold is no colour, and so draws in that of the text.
		inks := map[bool]Ink{a.Theme().Background == Light: Bold}
		if topIsBlack != bottomIsBlack && inks[topIsBlack] == Bold {
			a.set(x, y, 1, cell{char: '▀', ink: Bold})
		} else {
			a.Pixels(x, y, inks[topIsBlack], inks[bottomIsBlack])
		}
		return
	}
	// A background fills its cell even in a font whose blocks do not.
	inks := map[bool]Ink{true: black, false: white}
	a.set(x, y, 1, cell{char: '▀', ink: inks[topIsBlack], back: inks[bottomIsBlack]})
}
