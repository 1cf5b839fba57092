//go:build unix

package main

import (
	"fmt"
	"html"
	"image/color"
	"os"
	"strings"
	"testing"

	uv "github.com/charmbracelet/ultraviolet"
)

// TestPicture plays the real program and compares its screen with the README's
// picture. With -update it draws the picture afresh.
func TestPicture(t *testing.T) {
	const path = "../../docs/screen.svg"
	h := newHome(t)
	for _, line := range []string{
		"campaign new Crows",
		"character add Vey sway=2 study=1 consort=1", "stress 1",
		"character add Silas prowl=2 skirmish=1 survey=1 command=1", "trauma Cold", "stress 2",
		"fortune 2 --reading engagement --dice 42", "roll sway --as Vey --dice 63", "roll prowl --dice 51", "resist prowess --dice 42",
	} {
		h.fitd(line)
	}
	s := h.screen(t).press("p").sees("Stress 4 → 6").sees("▪▪")
	s.await("the palette for a dark terminal", func() bool { return hex(s.emulator.CellAt(0, 1).Style.Fg, "") == "#585858" })
	if *update {
		s.mu.Lock()
		defer s.mu.Unlock()
		check(os.WriteFile(path, []byte(s.svg()), 0o600))
		return
	}
	picture := string(must(os.ReadFile(path)))
	s.await(path+" (go test ./cmd/fitd -run Picture -update)", func() bool { return s.svg() == picture })
}

func hex(c color.Color, otherwise string) string {
	if c == nil {
		return otherwise
	}
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}

// strokes draws the frames as lines, so that they join up in any font.
var strokes = map[string]string{
	"─": "m0 10h9", "│": "m4.5 0v20", "═": "m0 8.5h9m-9 3h9", "║": "m3 0v20m3-20v20",
	"╭": "m9 10q-4.5 0-4.5 5v5", "╮": "m0 10q4.5 0 4.5 5v5", "╰": "m9 10q-4.5 0-4.5-5v-5", "╯": "m0 10q4.5 0 4.5-5v-5",
	"┌": "m9 10h-4.5v10", "┐": "m0 10h4.5v10", "└": "m9 10h-4.5v-10", "┘": "m0 10h4.5v-10",
	"╔": "m9 8.5h-6v11.5m6-8.5h-3v8.5", "╗": "m0 8.5h6v11.5m-6-8.5h3v8.5", "╚": "m9 11.5h-6v-11.5m6 8.5h-3v-8.5", "╝": "m0 11.5h6v-11.5m-6 8.5h3v-8.5",
}

func (s *terminal) svg() string {
	const width, height, paper, plain = 9, 20, "#16171a", "#d6d6d6"
	var shapes strings.Builder
	for row := range 24 {
		for column := range 80 {
			cell, x, y := s.emulator.CellAt(column, row), column*width, row*height
			ink, glyph := hex(cell.Style.Fg, plain), []rune(cell.Content + " ")[0]
			if cell.Style.Attrs&uv.AttrReverse != 0 {
				fmt.Fprintf(&shapes, `<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`, x, y, width, height, ink)
				ink = paper
			}
			switch weight := map[bool]string{true: ` font-weight="bold"`}[cell.Style.Attrs&uv.AttrBold != 0]; {
			case glyph == ' ':
			case glyph >= '█' && glyph <= '▏':
				fmt.Fprintf(&shapes, `<rect x="%d" y="%d" width="%g" height="%d" fill="%s"/>`, x, y, float64('▏'-glyph+1)*width/8, height, ink)
			case strokes[cell.Content] != "":
				fmt.Fprintf(&shapes, `<path d="M%d %d%s" stroke="%s" fill="none"/>`, x, y, strokes[cell.Content], ink)
			default:
				fmt.Fprintf(&shapes, `<text x="%d" y="%d" fill="%s"%s>%s</text>`, x, y+15, ink, weight, html.EscapeString(cell.Content))
			}
		}
		shapes.WriteString("\n")
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="-10 -10 740 500" width="740" font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="15">
<style>rect{shape-rendering:crispEdges}</style><rect x="-10" y="-10" width="740" height="500" rx="6" fill="%s"/>
%s</svg>
`, paper, shapes.String())
}
