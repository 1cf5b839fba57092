// Package panels draws what is always in view: the crew, the clocks and the
// latest rolls. Each says as much as its room allows.
package panels

import (
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// Crew is everyone's stress, and as much else of their sheets as fits.
type Crew struct {
	Table *pane.Table
	// Pending is what the roll being set up would cost.
	Pending []tracker.Mark
	Choose  func(tracker.ID) error
}

// detail is how much is said of each character.
type detail int

const (
	tracksOnly detail = iota
	harmOnly          // and one line for each who is hurt or out
	oneLine           // and one line for each who has harm, trauma or spent armor
	allConditions
	ownSheet // and the ratings of the screen's own character
	allSheets
)

// block is one character's lines.
type block struct {
	id    tracker.ID
	lines []canvas.Text
}

// Height returns the lines that the panel would like, with no room to spare or with plenty.
func (c Crew) Height(width int, roomy bool) int {
	if roomy {
		return heightOf(c.blocks(width, ownSheet))
	}
	return heightOf(c.blocks(width, oneLine))
}

func heightOf(blocks []block) int {
	height := 0
	for _, b := range blocks {
		height += len(b.lines)
	}
	return height
}

// Draw draws the panel in its frame, with the crew's counters in the title if they are wanted there.
func (c Crew) Draw(area canvas.Area, withCounters bool) {
	frame := widget.Frame{Title: canvas.Say(canvas.Bold, "Crew"), Ink: canvas.Line}
	if withCounters {
		frame.Asides = Counters(c.Table.Campaign)
	}
	inside := frame.DrawTight(area)
	var blocks []block
	for level := allSheets; level >= tracksOnly; level-- {
		if level >= ownSheet && inside.Width < sheetWidth {
			continue
		}
		if blocks = c.blocks(inside.Width, level); heightOf(blocks) <= inside.Height {
			break
		}
	}
	if heightOf(blocks) > inside.Height {
		c.DrawPacked(inside)
		return
	}
	y := 0
	for _, b := range blocks {
		inside.Below(y).Lines(b.lines)
		inside.Part(0, y, inside.Width, len(b.lines)).OnClick(func() error { return c.Choose(b.id) })
		y += len(b.lines)
	}
	if c.Table.Campaign.Blank() {
		inside.Write(1, min(y+1, max(inside.Height-1, y)), widget.Hint("A", "adds your character"))
	}
}

func (c Crew) blocks(width int, level detail) []block {
	crew := c.Table.Campaign.Characters
	heading := c.headings(crew, width, level >= ownSheet)
	blocks := make([]block, len(crew))
	for i, ch := range crew {
		lines := []canvas.Text{heading(ch)}
		conditions := conditionLines(c.Table.Campaign, ch, width-2, level)
		lines = append(lines, canvas.Indent(2, conditions)...)
		if level == allSheets || level == ownSheet && ch.ID == c.Table.Character.ID {
			lines = append(lines, canvas.Indent(2, sheetLines(c.Table.Campaign, ch, width-2))...)
		}
		if level >= ownSheet && i < len(crew)-1 {
			lines = append(lines, nil)
		}
		blocks[i] = block{ch.ID, lines}
	}
	if abilities := c.Table.Campaign.Abilities; level >= ownSheet && len(abilities) > 0 {
		label := canvas.Say(canvas.Faint, c.Table.Words().Say("The crew:"))
		list := append([]canvas.Text{label}, abilityNames(abilities, canvas.Plain)...)
		lines := canvas.Flow(width-1, " ", list...)
		blocks = append(blocks, block{c.Table.Character.ID, canvas.Indent(1, append([]canvas.Text{nil}, lines...))})
	}
	return blocks
}

// headings returns what draws a name, a track and a figure, lined up for all of the crew in a width.
func (c Crew) headings(crew []tracker.Character, width int, spaced bool) func(tracker.Character) canvas.Text {
	names, boxes := 0, 0
	for _, ch := range crew {
		names, boxes = max(names, canvas.Say(canvas.Plain, string(ch.Name)).Width()), max(boxes, int(ch.StressBoxes))
	}
	// The figure gives up its spaces sooner than a name its last letter.
	room, arrow := width-len("> 4 > 6"), " → "
	if names+1+boxes > room && boxes < 10 {
		room, arrow = width-len("> 8>10"), "→"
	}
	gap := ""
	switch {
	case spaced && min(names, 12)+1+2*boxes <= room:
		gap, boxes = " ", 2*boxes-1
	case min(names, 5)+1+boxes > room:
		boxes = -1 // the figure alone must do
	}
	names = max(min(names, room-boxes-1), 1)
	return func(ch tracker.Character) canvas.Text {
		track := widget.StressTrack{Marked: ch.Stress, Boxes: ch.StressBoxes}
		if i := slices.IndexFunc(c.Pending, func(m tracker.Mark) bool { return m.Who == ch.Name }); i >= 0 {
			track.Pending = c.Pending[i]
		}
		isOwn, ink := ch.ID == c.Table.Character.ID, canvas.Plain
		if isOwn {
			ink = canvas.Bold
			if c.Table.WhatIf != nil && track.Pending.Cost > 0 {
				track.Pending = tracker.Mark{} // it was worked out for another stress
			}
		}
		line := widget.Pointer(isOwn).Then(canvas.Say(ink, string(ch.Name)).Fit(names))
		if !ch.CanAct() {
			return line.Add(canvas.Danger, " "+view.Fate(c.Table.Words(), ch))
		}
		if boxes > 0 {
			line = line.Add(canvas.Plain, " ").Then(track.Draw(gap)).Pad(1 + names + 1 + boxes)
		}
		if gap == "" || int(ch.StressBoxes) < (boxes+1)/2 {
			line = line.Add(canvas.Plain, " ")
		}
		return line.Then(track.Figure(arrow))
	}
}

const narrowestCell = 12

// PackedHeight returns the lines that the crew takes with a track each, two to a line.
func (c Crew) PackedHeight() int { return (len(c.Table.Campaign.Characters) + 1) / 2 }

// DrawPacked draws only the tracks, in as many columns as it takes. If even
// that is too few, it shows the page that has the screen's own character.
func (c Crew) DrawPacked(area canvas.Area) {
	if area.Empty() {
		return
	}
	crew := c.Table.Campaign.Characters
	columns := max(min((len(crew)+area.Height-1)/area.Height, area.Width/narrowestCell), 1)
	width, hidden := area.Width/columns, 0
	if page := columns*area.Height - 1; len(crew) > page+1 {
		page = max(page, 1)
		own := slices.IndexFunc(crew, func(ch tracker.Character) bool { return ch.ID == c.Table.Character.ID })
		first := max(own, 0) / page * page
		shown := crew[first:min(first+page, len(crew))]
		crew, hidden = shown, len(crew)-len(shown)
	}
	heading := c.headings(crew, width, false)
	cell := func(i int) canvas.Area { return area.Part(i%columns*width, i/columns, width, 1) }
	for i, ch := range crew {
		line := heading(ch)
		room := width - line.Width() - 2
		if more := conditionLines(c.Table.Campaign, ch, room, oneLine); len(more) > 0 && room >= len("Harm 2") {
			line = canvas.Join(" ", line, more[0])
		}
		if c.Table.Campaign.Blank() {
			line = canvas.Join("  ", line, widget.Hint("A", "adds your character"))
		}
		cell(i).Write(0, 0, line)
		cell(i).OnClick(func() error { return c.Choose(ch.ID) })
	}
	if hidden > 0 {
		cell(len(crew)).Write(1, 0, canvas.Sayf(canvas.Faint, "+%d more", hidden))
	}
}

// Counters returns wordings of the crew's counters, from all of them down to
// the most pressing. A table that keeps none gets none.
func Counters(c tracker.Campaign) []canvas.Text {
	var all, spendable, marked, steady []canvas.Text
	for _, count := range view.CrewCounts(c) {
		label := canvas.Say(canvas.Faint, view.CounterName(count.Name)+" ")
		all = append(all, label.Add(canvas.Plain, view.CountValue(count)))
		brief := label.Then(canvas.Sayf(canvas.Plain, "%d", count.Value))
		switch {
		case c.Game.IsSpendable(count.Name):
			spendable = append(spendable, brief)
		case count.Value > 0 && count.ClearsAt > 0:
			marked = slices.Insert(marked, 0, brief) // it moves during a score
		case count.Value > 0 && count.Name == tracker.TierCounter:
			steady = append(steady, brief)
		case count.Value > 0:
			marked = append(marked, brief)
		}
	}
	marked = slices.Concat(spendable, marked, steady)
	wordings := []canvas.Text{canvas.Join("  ", all...)}
	for n := len(marked); n > 0; n-- {
		wordings = append(wordings, canvas.Join(" ", marked[:n]...))
	}
	return wordings
}
