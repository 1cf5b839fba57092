package form

import (
	"cmp"
	"errors"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/words"
)

// viceDraft is a vice roll being set up, or the choice to go without.
type viceDraft struct {
	// pool is nil for the lowest attribute.
	pool       *roller.Pool
	bonus      int
	push, skip bool
	boxes      boxes
	extras     activityExtras
}

// fill adds the roll's fields and its forecast to a form.
func (v *viceDraft) fill(d *Draft, s State, then func(State, tracker.Entry) Step) {
	ch := s.Character
	move, forecast, err := v.boxes.foresee(s, tracker.Vice{
		Who: ch.Name, Pool: v.pool, Bonus: v.bonus, Push: v.push, Friend: v.extras.friend, Pay: v.extras.payment(s, indulging),
	})

	d.add(toggle(SkipVice, "Skip vice", &v.skip))
	if !s.Campaign.Game.NoPush {
		d.add(pushField(s, v.push, assign(&v.push)).tuckedIf(s.IsBare() && !v.push))
	}
	v.boxes.add(d, s, ch.Name, func() { v.push = true })
	if !v.skip {
		v.extras.add(d, s, indulging)
	}
	d.add(otherDice(&v.bonus))
	if v.pool != nil {
		useLowest := func() (Step, error) { return assign(&v.pool)(nil) }
		d.add(button(Lowest, "Roll the lowest attribute", useLowest).tuckedIf(s.IsBare()))
	}
	if err != nil {
		d.refuse(err)
		return
	}
	pool := poolField(roller.Pool(forecast.Sources[0].Dice), func(pool roller.Pool) (Step, error) {
		v.pool, v.bonus = &pool, 0
		return Step{}, nil
	})
	d.add(pool.refining(Activity))

	if !v.skip {
		d.Forecast.Chances = forecast.Costs
		d.addFigures(forecast.Facts)
		d.offerRoll(s, forecast, rollOf(move, then))
		return
	}
	d.note(words.Vital, words.Skipping(s.Words(), *forecast.Skip))
	d.Forecast.Pending = []tracker.Mark{*forecast.Skip}
	if forecast.Skip.Trauma {
		d.Forecast.Alarms = []string{skippingAlarm(s, ch)}
	}
	d.offerChange(s, "skip vice", skippingVice(ch, then))
}

func skippingVice(ch tracker.Character, then func(State, tracker.Entry) Step) commit {
	return changeOf("skipping vice", onCharacter(ch.ID, (*tracker.Campaign).SkipVice), then)
}

func skippingAlarm(s State, ch tracker.Character) string {
	return s.Words().Sayf("%s takes TRAUMA by skipping", ch.Name)
}

// addOverindulgence adds a button for each thing that can come of overindulging.
func addOverindulgence(d *Draft, s State) {
	d.Guide, d.commit.refusal = "Choose what comes of it", errors.New("first choose what comes of overindulging")
	for _, option := range s.Campaign.Game.Overindulgence {
		choose := func(c *tracker.Campaign, who tracker.Name) (tracker.Event, error) {
			return c.Overindulge(who, option.Name)
		}
		label := words.Title(cmp.Or(string(option.Text), string(option.Name)))
		d.add(button(Keyed(Overindulge, option.Name), label, func() (Step, error) {
			return saveFor(s.Character, "overindulging", choose), nil
		}))
	}
}

// priceOfSkipping tries going without vice on a copy of the campaign. Someone who has no vice to skip pays nothing.
func priceOfSkipping(c tracker.Campaign, ch tracker.Character) tracker.Mark {
	skip, err := c.SkipVice(ch.Name)
	if err != nil {
		return tracker.Mark{}
	}
	return skip.Marks[0]
}
