package screen

import (
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/pages"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
)

// notices are what the screen has to tell the player.
type notices struct {
	// flash lasts until the next key, and unsaved until a save works.
	flash, unsaved string
	// warned lists the campaign's warnings that have been shown.
	warned []string
}

// noteWarnings shows each of the campaign's warnings once.
func (n *notices) noteWarnings(warnings []string) {
	for _, warning := range warnings {
		if !slices.Contains(n.warned, warning) {
			n.warned, n.flash = append(n.warned, warning), tracker.Printable(warning)
		}
	}
}

// bottomLines returns the footer, or what takes its place, under any lasting
// notices. They lie over the panels, so that nothing moves when one comes.
func (m *Model) bottomLines(width int) (lines []canvas.Text, cursor int) {
	for _, line := range canvas.Say(canvas.Plain, m.trouble()).Wrap(width - 1) {
		if len(lines) < m.height/4 {
			lines = append(lines, canvas.Say(canvas.Plain, " ").Then(line).Fit(width).In(canvas.Alarm))
		}
	}
	switch ch, hasUnnamed := pages.WithUnnamedTrauma(&m.table); {
	case m.prompt != nil && m.prompt.Choices != nil:
		return append(lines, nil), -1
	case m.prompt != nil:
		prompt, cursor := m.prompt.lines(width)
		return append(lines, prompt...), cursor
	case m.notices.flash != "":
		flash := canvas.Say(canvas.Accent, m.notices.flash).Wrap(width)
		return append(lines, flash[:min(len(flash), 3)]...), -1
	case hasUnnamed && m.page == nil && m.tumble == 0:
		name := canvas.Say(canvas.Danger, string(ch.Name)).Clip(12)
		reminder := name.Add(canvas.Danger, m.table.Words().Say(" has a new trauma: "))
		reminder = reminder.Then(widget.Hint("t", "names it"))
		return append(lines, canvas.Join("  ", reminder, m.footer(width-reminder.Width()-2))), -1
	default:
		return append(lines, m.footer(width)), -1
	}
}

// trouble says what is wrong with the campaign's file, or returns "".
func (m *Model) trouble() string {
	switch {
	case m.requests.waiting && m.requests.saves:
		return "Waiting to save " + m.requests.what + ": the campaign's file is busy. q quits without it."
	case m.requests.waiting:
		return "Waiting for " + m.requests.what + "."
	case m.notices.unsaved != "":
		return m.notices.unsaved
	case m.table.Unreadable != nil:
		return tracker.Printable(m.table.Unreadable.Error())
	default:
		return ""
	}
}

// footer lists the commonest keys that work now. The last, help, always stays.
func (m *Model) footer(width int) canvas.Text {
	var hints []canvas.Text
	var taken []string
	for _, b := range m.bindings() {
		key := b.Keys()[0]
		if b.Hint != "" && !slices.Contains(taken, key) {
			hints = append(hints, widget.Hint(keyGlyph(key), b.Hint))
		}
		taken = append(taken, key)
	}
	for len(hints) > 1 && canvas.Join("  ", hints...).Width() > width {
		// The finder goes last but for help, since it reaches all the rest.
		drop := max(len(hints)-3, 0)
		if len(hints) <= 4 {
			drop = len(hints) - 2
		}
		hints = slices.Delete(hints, drop, drop+1)
	}
	return canvas.Join("  ", hints...)
}

func keyGlyph(key string) string {
	switch key {
	case "down":
		return "↑↓"
	case "right":
		return "←→"
	default:
		return key
	}
}
