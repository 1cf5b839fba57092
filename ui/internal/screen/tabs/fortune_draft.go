package tabs

import (
	"slices"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/live"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/pages"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// fortuneDraft is a fortune roll being set up, on the Fortune tab or as a downtime activity.
type fortuneDraft struct {
	reading tracker.FortuneReading
	// trait is nil for the reading's usual one, and "" for a bare pool.
	trait *tracker.Trait
	pool  roller.Pool
	bonus int
	clock tracker.ID
	// care is nil for the best that the crew has.
	care  *care
	push  bool
	boxes boxes
	run   background[runQuestion, runAnswer]

	move tracker.Move
}

func (d *fortuneDraft) setReading(reading tracker.FortuneReading) {
	d.reading, d.trait, d.bonus, d.clock, d.care = reading, nil, 0, 0, nil
	d.dropExtras()
}

func (d *fortuneDraft) dropExtras() { d.push, d.boxes = false, boxes{} }

func (d *fortuneDraft) setPool(dice int) error {
	d.trait, d.pool, d.bonus = new(tracker.Trait), roller.Pool(dice), 0
	if d.care == nil || d.care.treatment != tracker.SelfTreatment {
		d.care = &care{}
	}
	return nil
}

// chosenTrait returns what is rolled, or "" for the bare pool.
func (d *fortuneDraft) chosenTrait(table *pane.Table) tracker.Trait {
	game := table.Campaign.Game
	switch {
	case d.trait != nil && (*d.trait == "" || slices.Contains(game.FortuneTraits(), *d.trait)):
		return *d.trait
	case d.reading == tracker.Recovery && d.chosenCare(table) == care{}:
		return "" // an outsider's quality is not on any sheet
	case len(table.Character.Ratings) == 0 && view.CrewCounts(table.Campaign) == nil:
		return ""
	case d.reading == tracker.Project || d.reading == tracker.Heat || d.reading == tracker.Gather:
		return bestAction(table)
	default:
		return game.UsualTrait(d.reading)
	}
}

func (d *fortuneDraft) fortune(table *pane.Table) tracker.Fortune {
	forgetClosedClock(table.Campaign, &d.clock)
	f := tracker.Fortune{
		Who: table.Character.Name, Reading: d.reading, Trait: d.chosenTrait(table), Pool: d.pool, Bonus: d.bonus,
	}
	if clock, found := live.FindClock(table.Campaign, d.clock); found {
		f.Clock = clock.Name
	}
	if d.reading == tracker.Recovery {
		care := d.chosenCare(table)
		healer, _ := live.Find(table.Campaign, care.healer)
		f.Healer, f.Treatment = healer.Name, care.treatment
	}
	return f
}

// refresh shows the roll's odds in a panel, and returns its fields.
func (d *fortuneDraft) refresh(p *panel) []widget.Field {
	table := p.table()
	c, fortune := table.ForOdds(), d.fortune(table)
	// The rules know which rolls can be pushed. Someone with no sheet is not asked.
	fortune.Push = true
	_, cannotPush := c.Pool(fortune)
	canPush := cannotPush == nil && !c.Blank()
	d.push = d.push && canPush
	fortune.Push = d.push

	move, forecast, err := foresee(c, fortune, &d.boxes)
	d.move = move
	if err != nil {
		p.showRefusal(err)
	} else {
		p.showForecast(forecast)
		d.showAnswer(p, forecast, fortune)
	}
	return d.fields(p.screen, fortune, canPush)
}

func (d *fortuneDraft) fields(screen pane.Screen, f tracker.Fortune, canPush bool) []widget.Field {
	table := screen.Table()
	var fields []widget.Field
	if f.Treatment != tracker.NoTreatment {
		fields = append(fields, d.traitField(screen, f.Trait))
	}
	switch d.reading {
	case tracker.Project:
		fields = append(fields, clockField("w", "Clock to tick", table.OpenClocks(isProgress), &d.clock)...)
	case tracker.Recovery:
		fields = append(fields, d.careField(table, f))
	}
	if canPush && !table.Campaign.Game.NoPush {
		push := pushField(table, d.push, pane.Always(func() { d.push = !d.push }))
		push.Pinned = true
		fields = append(fields, push)
	}
	fields = append(fields, d.boxes.fields(screen, f.Who, nil, func() { d.push = true })...)
	return append(fields, otherDice(&d.bonus))
}

func (d *fortuneDraft) traitField(screen pane.Screen, trait tracker.Trait) widget.Field {
	traits := screen.Table().Campaign.Game.FortuneTraits()
	field := widget.Field{Key: "f", Name: "Pick what to roll", Place: widget.InLine, Pinned: true}
	field.Text = widget.Labelled("Roll", view.Title(trait))
	field.Press = pane.Always(func() {
		screen.Open(pages.NewTraitMenu(screen, traits, trait, func(chosen tracker.Trait) { d.trait = &chosen }))
	})
	field.Change = func(by int) error {
		d.trait = new(widget.Cycle(traits, trait, by))
		return nil
	}
	if trait == "" {
		field.Text = widget.Labelled("Roll", d.pool).Add(canvas.Faint, " (0-9 sets it)")
		field.Change = widget.Number("", "Dice", &d.pool, 0, roller.MaxPool).Change
	}
	return field
}
