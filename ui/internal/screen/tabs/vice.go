package tabs

import (
	"errors"
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// viceDraft is a vice roll being set up, or the choice to go without.
type viceDraft struct {
	// pool is nil for the lowest attribute.
	pool       *roller.Pool
	bonus      int
	push, skip bool
	boxes      boxes

	move tracker.Move
}

func (d *viceDraft) setPool(dice int) error {
	d.pool, d.bonus = new(roller.Pool(dice)), 0
	return nil
}

// refresh shows the roll's odds in a panel, and returns its fields.
func (d *viceDraft) refresh(p *panel) []widget.Field {
	table := p.table()
	c := table.ForOdds()
	vice := tracker.Vice{Who: table.Character.Name, Pool: d.pool, Bonus: d.bonus, Push: d.push}
	move, forecast, err := foresee(c, vice, &d.boxes)
	d.move = move
	if err != nil {
		p.showRefusal(err)
	} else {
		d.showAnswer(p, forecast)
	}

	fields := []widget.Field{widget.Toggle("", "Skip vice", &d.skip), otherDice(&d.bonus)}
	if !c.Blank() && !c.Game.NoPush {
		fields = append(fields, pushField(table, d.push, pane.Always(func() { d.push = !d.push })))
	}
	if d.pool != nil {
		fields = append(fields, widget.Button("f", "Lowest attribute", pane.Always(func() { d.pool = nil })))
	}
	return append(fields, d.boxes.fields(p.screen, table.Character.Name, nil, func() { d.push = true })...)
}

func (d *viceDraft) showAnswer(p *panel, f view.Forecast) {
	p.showForecast(f)
	if d.skip {
		p.alarms, p.pending = nil, []tracker.Mark{*f.Skip}
		if f.Skip.Trauma {
			p.alarms = []string{skippingAlarm(p.table().Words(), f.Sheet.Name)}
		}
	}
	p.answer = func(r room) (stack widget.Stack) {
		addFacts(&stack, slices.DeleteFunc(slices.Clone(f.Facts), isSaidByTheForm), r.width)
		stack.Space()
		stack.Add(widget.Useful, indented(widget.SplitBar(f.Costs, r.width-1, r.theme)))
		lines := widget.Legend(f.Costs, r.width-1)
		if r.height >= 3+len(f.Costs) {
			lines = widget.Chart(f.Costs, r.width-1)
		}
		stack.Add(widget.Useful, canvas.Indent(1, lines)...)
		addSources(&stack, f, r)
		return stack
	}
}

// indulge rolls the vice, or skips it.
func (d *viceDraft) indulge(screen pane.Screen, realDice bool, then func(tracker.Entry)) error {
	if !d.skip {
		return screen.Roll(pane.Roll{Move: d.move, RealDice: realDice, Then: then})
	}
	if realDice {
		return fmt.Errorf("%w: press enter to skip vice", errNoDice)
	}
	if screen.Table().WhatIf != nil {
		return errors.New("this is only a what-if: esc shows what skipping really costs")
	}
	return skipVice(screen, screen.Table().Character, then)
}

func skipVice(screen pane.Screen, ch tracker.Character, then func(tracker.Entry)) error {
	change := pane.OnCharacter(ch.ID, func(c *tracker.Campaign, who tracker.Name) (tracker.Event, error) {
		// The price, and any trauma, must be the ones that were shown.
		now, err := c.Character(who)
		if err != nil || now.Stress != ch.Stress || len(now.Traumas) != len(ch.Traumas) {
			return tracker.Event{}, pane.ErrStale
		}
		return c.SkipVice(who)
	})
	return screen.Save(pane.Save{What: "skipping vice", Change: change, Then: then})
}

func skippingAlarm(words tracker.Words, who tracker.Name) string {
	return doer(who, words.Say("takes TRAUMA by skipping"))
}

// overindulgenceFields returns a button for each thing that can come of overindulging.
func overindulgenceFields(screen pane.Screen) []widget.Field {
	table := screen.Table()
	var fields []widget.Field
	for i, choice := range table.Campaign.Game.Overindulgence {
		field := widget.Button(widget.BoxKey(i), view.Title(choice.Name), func() error {
			change := func(c *tracker.Campaign, who tracker.Name) (tracker.Event, error) {
				return c.Overindulge(who, choice.Name)
			}
			return screen.Save(pane.Save{What: "overindulging", Change: pane.OnCharacter(table.Character.ID, change)})
		})
		if choice.Text != "" {
			field.Text = canvas.Say(canvas.Plain, view.Title(choice.Text))
		}
		field.Place, field.Pinned = widget.OnOwnLine, true
		fields = append(fields, field)
	}
	return fields
}

func hasSettledVice(ch tracker.Character) bool {
	return ch.SkippedVice || slices.Contains(ch.Activities, tracker.Activity(viceActivity))
}

// owesForVice reports whether going without vice would cost the character stress, and they have yet to choose.
func owesForVice(c tracker.Campaign, ch tracker.Character) bool {
	return priceOfSkipping(c, ch).Cost > 0 && !hasSettledVice(ch)
}

// priceOfSkipping tries going without vice on a copy of the campaign. Someone who has no vice to skip pays nothing.
func priceOfSkipping(c tracker.Campaign, ch tracker.Character) tracker.Mark {
	skip, err := c.SkipVice(ch.Name)
	if err != nil {
		return tracker.Mark{}
	}
	return skip.Marks[0]
}
