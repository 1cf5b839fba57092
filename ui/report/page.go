package report

import (
	"github.com/fitd-cli/fitd/odds/d20"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/jsonout"
	"github.com/fitd-cli/fitd/ui/internal/markup"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// Page is a set of reference tables with the same columns.
type Page struct{ page view.Page }

// Reference works out the printable page for a game and a number of stress boxes.
func Reference(game tracker.Game, boxes tracker.Stress) (Page, error) {
	page, err := view.Reference(game, boxes)
	return Page{page}, err
}

// D20Reference tabulates success for targets 2 to 20, within each of the
// numbers of attempts. The check's own target is ignored.
func D20Reference(check d20.Check, attempts []int) (Page, error) {
	page, err := view.D20Reference(check, attempts)
	return Page{page}, err
}

// Page draws the tables to fit 80 columns.
func (t Theme) Page(p Page) []string { return t.term().Page(p.page, textWidth) }

// Markdown writes the page as pipe tables.
func (p Page) Markdown() string { return markup.PageMarkdown(p.page) }

// CSV writes the page as one sheet, in which no cell can be a formula.
func (p Page) CSV() (string, error) { return markup.PageCSV(p.page) }

// HTML writes the page as one self-contained file, made to be printed.
func (p Page) HTML() string { return markup.PageHTML(p.page) }

// JSON returns the page's tables with exact cells.
func (p Page) JSON() JSON { return jsonout.Page(p.page) }
