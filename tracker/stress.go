package tracker

// Stress is a number of stress boxes. As a cost, less than zero clears them.
type Stress int

// track is all that the stress rule needs to know of a character.
type track struct {
	stress, boxes Stress
	rule          TraumaRule
}

func (g Game) track(ch Character) track { return track{ch.Stress, ch.StressBoxes, g.TraumaOn} }

// at returns the same track with another amount marked.
func (t track) at(stress Stress) track { return track{stress, t.boxes, t.rule} }

// most is the highest stress that can be carried without trauma.
func (t track) most() Stress {
	if t.rule == Overflow {
		return t.boxes
	}
	return t.boxes - 1
}

// MostStress returns the highest stress that so many boxes hold without trauma.
func (g Game) MostStress(boxes Stress) Stress { return track{boxes: boxes, rule: g.TraumaOn}.most() }

func (t track) validate(words Words) error {
	if t.stress < 0 || t.stress > t.most() {
		return words.errorf("stress %d does not fit %d boxes: the limit is 0 to %d", t.stress, t.boxes, t.most())
	}
	return nil
}

// pay is the stress rule: every cost in the game goes through it.
func (t track) pay(cost Stress) Mark {
	mark := Mark{Cost: cost, Before: t.stress, After: max(t.stress+cost, 0)}
	if mark.After > t.most() {
		mark.After, mark.Trauma = 0, true
	}
	return mark
}

// Mark is what a cost did, or would do, to one character's stress.
type Mark struct {
	Who     Name   `json:"character"`
	Cost    Stress `json:"cost"`
	Before  Stress `json:"before"`
	After   Stress `json:"after"`
	Trauma  bool   `json:"trauma,omitzero"`
	Retires bool   `json:"retires,omitzero"`
	// Passes is set for a trauma that is a passing state, and leaves nothing to name.
	Passes bool `json:"passes,omitzero"`
}

// payStress marks stress, or clears it.
type payStress struct {
	who  Name
	cost Stress
}

func (p payStress) apply(c *Campaign, e *Event) {
	ch := c.sheetOf(p.who)
	mark := c.Game.track(ch).pay(p.cost)
	mark.Who, ch.Stress = ch.Name, mark.After
	if mark.Trauma {
		mark.Retires = c.Game.addUnnamedTrauma(&ch)
		mark.Passes, ch.Sated = c.Game.TraumaPasses, true
	}
	c.put(ch)
	e.addMark(mark)
}

// addMark keeps one mark for each character. A second is needed only when
// something follows a trauma, or a trauma comes from anything but stress.
func (e *Event) addMark(mark Mark) {
	for i := len(e.Marks) - 1; i >= 0; i-- {
		earlier := e.Marks[i]
		if earlier.Who != mark.Who {
			continue
		}
		if mark.Cost == 0 && !mark.Trauma {
			return
		}
		if earlier.Trauma || mark.Cost == 0 && earlier.Cost != 0 {
			break
		}
		mark.Cost += earlier.Cost
		mark.Before = earlier.Before
		e.Marks[i] = mark
		return
	}
	e.Marks = append(e.Marks, mark)
}

// MarkStress marks stress, or clears it if the amount is negative.
func (c *Campaign) MarkStress(who Name, amount Stress) (Event, error) {
	ch, err := c.livingCharacter(who)
	if err = firstError(err, within(c.Game.Words.Say("stress"), amount, -maxChange, maxChange)); err != nil {
		return Event{}, err
	}
	return c.applyAll(Event{Kind: StressChanged, Who: ch.Name}, payStress{ch.Name, amount}), nil
}

// SetStress marks or clears whatever it takes to reach a level.
func (c *Campaign) SetStress(who Name, level Stress) (Event, error) {
	ch, err := c.livingCharacter(who)
	if err = firstError(err, within(c.Game.Words.Say("stress"), level, 0, ch.StressBoxes)); err != nil {
		return Event{}, err
	}
	return c.MarkStress(ch.Name, level-ch.Stress)
}

// Flashback pays for a flashback, which may be free.
func (c *Campaign) Flashback(who Name, cost Stress) (Event, error) {
	ch, err := c.livingCharacter(who)
	if err = firstError(err, within(c.Game.Words.Say("a flashback's stress"), cost, 0, maxStressBoxes)); err != nil {
		return Event{}, err
	}
	return c.applyAll(Event{Kind: FlashbackTaken, Who: ch.Name}, payStress{ch.Name, cost}), nil
}
