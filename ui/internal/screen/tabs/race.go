package tabs

import (
	"slices"

	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// raceDraft asks how a clock fills, alone or against a danger clock.
type raceDraft struct {
	tracker.Race
	// progress and danger are real clocks that the sizes come from: nil for the
	// newest, or 0 for a size that was set by hand.
	progress, danger *tracker.ID
	answer           background[tracker.Race, raceOdds]
}

type raceOdds struct {
	tracker.RaceOdds
	err error
}

func newRaceDraft() raceDraft {
	return raceDraft{Race: tracker.Race{Stakes: usualStakes(), Pool: usualPool, Segments: 4}}
}

// follow makes a clock one side of the race.
func (d *raceDraft) follow(clock tracker.Clock) {
	if clock.Danger {
		d.danger = &clock.ID
	} else {
		d.progress = &clock.ID
	}
}

// side returns the field for one side of the race, and the segments that it has left.
func side(key, name string, open []tracker.Clock, chosen **tracker.ID, byHand *int, least int) (widget.Field, int) {
	var clock tracker.Clock
	for _, candidate := range open {
		if *chosen == nil || candidate.ID == **chosen {
			clock = candidate
		}
	}
	left, text := *byHand, widget.Labelled(name, *byHand)
	switch {
	case clock.ID != 0:
		left, text = clock.Left(), clockName(clock).Then(canvas.Sayf(canvas.Faint, " %d left", clock.Left()))
	case left == 0:
		text = canvas.Say(canvas.Plain, "No danger")
	}
	field := widget.Field{Key: key, Name: name, Text: text, Place: widget.InLine}
	// Changing a size by hand lets go of the real clock that it came from.
	field.Change = func(by int) error {
		*byHand, *chosen = left, new(tracker.ID)
		return widget.Number("", name, byHand, least, tracker.MaxSegments).Change(by)
	}
	field.Press = func() error {
		if len(open) == 0 {
			*byHand = max((left+1)%(tracker.MaxSegments/2+1), least)
			return nil
		}
		*chosen = new(widget.Cycle(clockIDs(open), clock.ID, 1))
		return nil
	}
	return field, left
}

// refresh shows the race's odds in a panel, and returns its fields.
func (d *raceDraft) refresh(p *panel) []widget.Field {
	table, race := p.table(), d.Race
	if game := &table.Campaign.Game; !game.Has(tracker.ActionRoll) {
		note := canvas.Sayf(canvas.Faint, "Races do not apply: they follow action rolls, and %s has none.", game.Name)
		p.divider, p.answer = nil, func(r room) (stack widget.Stack) {
			stack.Add(widget.Useful, canvas.Indent(1, note.Wrap(r.width-1))...)
			return stack
		}
		return nil
	}
	var progress, danger widget.Field
	progress, race.Segments = side("w", "Segments", table.OpenClocks(isProgress), &d.progress, &d.Segments, 1)
	danger, race.Danger = side("v", "Danger", table.OpenClocks(isDanger), &d.danger, &d.Danger, 0)
	dice := widget.Number("+", "Dice", &d.Pool, 0, roller.MaxPool)
	dice.Text = canvas.Say(canvas.Bold, d.Pool.String())
	position, effect := stakesFields(&d.Stakes)
	position.Pinned, effect.Pinned = false, false // the real clocks matter more
	d.showAnswer(p, race)
	return []widget.Field{progress.At(widget.StartsLine), danger, dice.At(widget.StartsLine), position, effect}
}

func (d *raceDraft) showAnswer(p *panel, race tracker.Race) {
	p.divider = canvas.Say(canvas.Bold, "Will it fill?")
	o := d.answer.answer(p.screen, race, func() (o raceOdds) {
		o.RaceOdds, o.err = race.Odds(max(20, 2*race.Segments))
		return o
	})
	switch {
	case o == nil: // it is still being worked out
	case o.err != nil:
		p.showRefusal(o.err)
	default:
		words := view.DescribeRace(o.RaceOdds)
		words.Assumes = p.say(words.Assumes)
		p.divider = p.divider.Add(canvas.Faint, " "+words.Mean)
		p.answer = func(r room) widget.Stack { return raceAnswer(words, o.Filled, r) }
	}
}

func raceAnswer(race view.Race, filled []odds.Fraction, r room) (stack widget.Stack) {
	rows := r.height - 1
	if race.Ends != nil {
		stack.Add(widget.Useful, indented(widget.SplitBar(race.Ends, r.width-1, r.theme)))
		stack.Add(widget.Vital, canvas.Indent(1, widget.Legend(race.Ends, r.width-1))...)
		stack.Space()
		rows -= 2
	}
	// Only the rolls where the chance moves are worth a line.
	first := max(slices.IndexFunc(filled, func(f odds.Fraction) bool { return !f.IsZero() }), 0)
	last := slices.IndexFunc(filled, func(f odds.Fraction) bool { return f.Round(1000) >= 950 })
	if last < 0 {
		last = len(filled) - 1
	}
	var shown []view.Row
	for _, i := range spread(last-first+1, max(min(rows, 10), 2)) {
		row := race.Filled[first+i]
		row.Label = "Full in " + row.Label
		shown = append(shown, row)
	}
	stack.Add(widget.Useful, canvas.Indent(1, widget.Chart(shown, r.width-1))...)
	stack.Add(widget.Detail, indented(canvas.Say(canvas.Faint, race.Assumes)))
	return stack
}
