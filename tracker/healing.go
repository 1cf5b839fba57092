package tracker

import "cmp"

// HealingSegments is the size of the healing clock in Blades, before any ability.
const HealingSegments = 4

// HealingRule is how a game heals harm. The zero value is the rule of Blades.
type HealingRule struct {
	Segments int `json:"segments,omitzero"`
	// ClearsAll makes a full clock clear every harm, instead of lowering each a level.
	ClearsAll bool `json:"clears_all,omitzero"`
	// TreatmentClears is the worst level of harm that treatment clears at once.
	TreatmentClears HarmLevel `json:"treatment_clears,omitzero"`
	// Action is what a healer rolls, if it is not Tinker.
	Action Trait `json:"action,omitzero"`
}

func (h HealingRule) segments() int { return cmp.Or(h.Segments, HealingSegments) }

func (h HealingRule) validate() error {
	return firstError(
		within("healing segments", h.segments(), 1, MaxSegments),
		within("treatment_clears", h.TreatmentClears, 0, Severe),
	)
}

// HealingClock returns a character's healing clock.
func (c Campaign) HealingClock(ch Character) Clock {
	segments := c.Game.Healing.segments()
	for _, ability := range c.alwaysOn(ch) {
		segments += ability.HealingSegments
	}
	return Clock{Name: "Healing", Filled: ch.Healing, Segments: min(max(segments, 1), MaxSegments)}
}

// healingTick returns what ticks do to a healing clock. Spare ticks carry over.
func healingTick(clock Clock, ticks int) Tick {
	total := max(clock.Filled+ticks, 0)
	return Tick{
		Ticks: ticks, Before: clock.Filled, Segments: clock.Segments,
		After: total % clock.Segments, Healed: total / clock.Segments,
	}
}

// tickHealing ticks a healing clock. Each time it fills, every harm drops a level.
type tickHealing struct {
	who   Name
	ticks int
}

func (t tickHealing) apply(c *Campaign, e *Event) {
	ch := c.sheetOf(t.who)
	e.Tick = healingTick(c.HealingClock(ch), t.ticks)
	if e.Tick.Healed > 0 && c.Game.Healing.ClearsAll {
		clearHarm{t.who, Severe}.apply(c, e)
		ch, e.Tick.Healed = c.sheetOf(t.who), 0
	}
	var left []Harm
	for _, harm := range ch.Harm {
		if harm.Level != Fatal {
			harm.Level -= HarmLevel(e.Tick.Healed)
		}
		if harm.Level >= Lesser {
			left = append(left, harm)
		}
	}
	ch.Harm, ch.Healing = left, e.Tick.After
	c.put(ch)
}

// clearHarm heals every harm up to a level.
type clearHarm struct {
	who   Name
	worst HarmLevel
}

func (h clearHarm) apply(c *Campaign, e *Event) {
	ch := c.sheetOf(h.who)
	for _, harm := range ch.Harm {
		if harm.Level <= h.worst {
			e.Changes = append(e.Changes, Change{
				Kind: HealChange, Who: h.who, Subject: harm.Text, Before: int(harm.Level),
			})
		}
	}
	ch.Harm = filtered(ch.Harm, func(harm Harm) bool { return harm.Level > h.worst })
	c.put(ch)
}

// TickHealing ticks a character's healing clock by hand, either way. Filling
// it heals, as a recovery roll would.
func (c *Campaign) TickHealing(who Name, ticks int) (Event, error) {
	ch, err := c.livingCharacter(who)
	if err = firstError(err, within("ticks", ticks, -maxChange, maxChange)); err != nil {
		return Event{}, err
	}
	return c.applyAll(Event{Kind: ClockTicked, Who: ch.Name}, tickHealing{ch.Name, ticks}), nil
}
