package report

import (
	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// Crew lists the characters and their stress in at most so many lines, in more
// columns and less detail as it must; a negative height is no limit. Pending
// marks show as boxes about to be spent.
//
// Deprecated: Use [Status].
func (t Theme) Crew(c tracker.Campaign, pending []tracker.Mark, width, height int) []string {
	return t.term().Crew(c, pending, width, height)
}

// Clock draws a clock's segments and its count.
//
// Deprecated: Use [Status].
func (t Theme) Clock(k tracker.Clock) string { return t.term().Clock(k) }

// Clocks lists the clocks, and the active character's healing, in at most so
// many lines; a negative height is no limit.
//
// Deprecated: Use [Status].
func (t Theme) Clocks(c tracker.Campaign, width, height int) []string {
	return t.term().Clocks(c, width, height)
}

// Rating draws an action's dots: four, or five for those who have them.
//
// Deprecated: Use [Status].
func (t Theme) Rating(rating tracker.Rating) string { return t.term().Rating(rating) }

// Sheet draws a whole character, with the attributes side by side if they fit.
//
// Deprecated: Use [Status].
func (t Theme) Sheet(g tracker.Game, ch tracker.Character, width int) []string {
	return t.term().Sheet(tracker.Campaign{Game: g}, ch, width)
}

// Standing is where a character is on the [Reference] page.
//
// Deprecated: It serves only [Theme.Tables].
type Standing struct {
	Stress               tracker.Stress
	Action, Resist, Vice roller.Pool
}

// Tables draws each table of a [Reference] page with a character's cell
// marked. Where the width is short, it keeps the columns around that cell.
//
// Deprecated: Use [Theme.Page].
func (t Theme) Tables(p Page, at Standing, width int) [][]string {
	return t.term().Tables(p.page, view.Standing(at), width)
}

// Count writes "1 roll" or "3 rolls".
//
// Deprecated: It is a detail of fitd's own wording.
func Count(n int, noun string) string { return view.Count(n, noun) }

// Title capitalises one of the game's words.
//
// Deprecated: It is a detail of fitd's own wording.
func Title[T ~string](word T) string { return view.Title(word) }

// HarmPenalty says what a row of harm does.
//
// Deprecated: It knows nothing of the abilities that change the penalty.
func HarmPenalty(level tracker.HarmLevel) string { return view.HarmPenalty(level) }

// ArmorName names an armor box.
//
// Deprecated: It is a detail of fitd's own wording.
func ArmorName(box tracker.Armor) string { return view.ArmorName(box) }

// SettingName names the number that a setting changes.
//
// Deprecated: It is a detail of fitd's own wording.
func SettingName(s tracker.Setting) string { return view.SettingName(tracker.Words{}, s) }
