package widget

import (
	qrcode "github.com/skip2/go-qrcode"

	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
)

// QR is a QR code without its margin: rows of modules, true for black.
type QR [][]bool

// NewQR encodes text in as few modules as it can, since a screen has no smudges to correct.
func NewQR(text string) (QR, error) {
	code, err := qrcode.New(text, qrcode.Low)
	if err != nil {
		return nil, err
	}
	code.DisableBorder = true
	return code.Bitmap(), nil
}

// Size returns the cells that the code takes with the widest margin that fits, or zeros if none does.
func (q QR) Size(width, height int) (columns, lines int) {
	const standardMargin = 4
	for margin := standardMargin; margin >= 1 && len(q) > 0; margin-- {
		columns = len(q) + 2*margin
		if lines = (columns + 1) / 2; columns <= width && lines <= height {
			return columns, lines
		}
	}
	return 0, 0
}

// Draw fills an area that has the code's [QR.Size].
func (q QR) Draw(area canvas.Area) {
	margin := (area.Width - len(q)) / 2
	isBlack := func(x, y int) bool {
		x, y = x-margin, y-margin
		return x >= 0 && y >= 0 && x < len(q) && y < len(q) && q[y][x]
	}
	for y := range area.Height {
		for x := range area.Width {
			area.PrintPixels(x, y, isBlack(x, 2*y), isBlack(x, 2*y+1))
		}
	}
}
