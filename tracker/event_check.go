package tracker

import (
	"errors"
	"fmt"

	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/roller"
)

// Validate checks an event that was stored or imported: that it has what its
// kind needs, that its text is safe to print, and that its numbers could be true.
func (e Event) Validate() error {
	for _, mark := range e.Marks {
		if err := mark.validate(); err != nil {
			return err
		}
	}
	for _, s := range e.Settings {
		if err := first(oneOf("field", s.Field, fields()), checkOptionalNames("trait", s.Trait), within(string(s.Field), s.Value, -maxChange, maxChange)); err != nil {
			return err
		}
	}
	return first(
		checkOptionalNames("name", e.Who, e.Subject, e.Tick.Clock),
		checkNote("note", string(e.Note)),
		e.Dice.Validate(),
		e.Tick.validate(),
		e.validateKind(),
	)
}

func (e Event) validateKind() error {
	var err error
	var roll, attempts bool
	switch e.Kind {
	case ActionRoll, ResistRoll, ViceRoll, GroupRoll, FortuneRoll:
		roll = true
		err = first(checkName("character", e.Who), within("marks", len(e.Marks), 1, 2))
	case D20Roll:
		attempts = true
	case StressChanged, FlashbackTaken, ViceSkipped, TraumaAdded:
		err = first(checkName("character", e.Who), within("marks", len(e.Marks), 1, 1))
	case HarmTaken, HarmRemoved:
		err = first(checkName("character", e.Who), validateHarm([]Harm{{e.Level, e.Subject}}))
	case ArmorSpent:
		err = first(checkName("character", e.Who), oneOf("armor", Armor(e.Subject), Armors()))
	case ClockAdded, ClockTicked, ClockRemoved:
		err = checkName("clock", e.Tick.Clock)
	case TraumaNamed, TraumaRemoved, CharacterAdded, CharacterSet, CharacterRenamed, CharacterRemoved:
		err = checkName("character", e.Who)
	case ArmorRestored:
	default:
		err = fmt.Errorf("%.60q is no kind of event", e.Kind)
	}
	switch {
	case err != nil:
		return err
	case roll != (e.Roll != nil), attempts != (e.D20 != nil):
		return fmt.Errorf("its dice do not belong to the kind %q", e.Kind)
	case roll:
		return e.Roll.validate(e.Kind)
	case attempts:
		return e.D20.validate()
	}
	return nil
}

// Validate refuses a seed that could not be kept in the log as it is.
func (d Dice) Validate() error {
	if d.Number < 0 {
		return fmt.Errorf("roll number %d is below zero", d.Number)
	}
	return checkNote("seed", string(d.Seed))
}

func checkNote(what, text string) error {
	if Printable(text) != text {
		return fmt.Errorf("the %s %.30q holds a control character: use plain text", what, text)
	}
	return within("characters in a "+what, len([]rune(text)), 0, maxNote)
}

func (m Mark) validate() error {
	if !m.Trauma && m.After != max(m.Before+m.Cost, 0) {
		return fmt.Errorf("a cost of %d cannot take stress from %d to %d", m.Cost, m.Before, m.After)
	}
	return first(
		checkName("character", m.Who),
		within("cost", m.Cost, -maxChange, maxChange),
		within("stress", m.Before, 0, maxStressBoxes),
		within("stress", m.After, 0, maxStressBoxes),
	)
}

func (t Tick) validate() error {
	if t == (Tick{}) {
		return nil
	}
	return first(
		Clock{Filled: t.Before, Segments: t.Segments}.validate(),
		Clock{Filled: t.After, Segments: t.Segments}.validate(),
		within("ticks", t.Ticks, -maxChange, maxChange),
		within("levels healed", t.Healed, 0, 2),
	)
}

func (r Roll) validate(kind Kind) error {
	if err := within("members of a group", len(r.Throws), 1, maxMembers); err != nil {
		return err
	}
	for _, t := range r.Throws {
		if err := first(within("dice in a pool", t.Pool, 0, roller.MaxPool), t.Pool.Check(t.Dice), checkOptionalNames("member", t.Who)); err != nil {
			return err
		}
	}
	if shown := r.thrown().best.Outcome(); shown != r.Outcome {
		return fmt.Errorf("the dice show %s, not %.60q", shown, r.Outcome)
	}
	for _, source := range r.Sources {
		if err := first(checkName("source", source.From), within("dice", source.Dice, -maxChange, maxChange)); err != nil {
			return err
		}
	}
	var err error
	switch {
	case kind == FortuneRoll:
		err = oneOf("reading", r.Reading, FortuneReadings())
	case r.Reading != "":
		err = errors.New("only a fortune roll has a reading")
	}
	if kind == ActionRoll || kind == GroupRoll || r.Stakes != (Stakes{}) {
		err = first(err, oneOf("position", r.Position, Positions()), oneOf("effect", r.Effect, Effects()))
	}
	return first(err,
		checkOptionalNames("trait", r.Trait, r.Attribute, r.ResistWith.Trait),
		checkOptionalNames("helper", r.Helper),
		within("dice in a pool", r.ResistWith.Pool, 0, roller.MaxPool),
		r.Odds.validate(),
	)
}

func (o Odds) validate() error {
	if !o.SixPlus().Add(o.Partial).Add(o.Bad).IsOne() {
		return errors.New("the chances of the four outcomes do not add up to 1")
	}
	if o.MeanCost.Cmp(odds.Whole(-maxChange)) < 0 || o.MeanCost.Cmp(odds.Whole(maxChange)) > 0 {
		return fmt.Errorf("the mean cost is outside the limit of %d to %d", -maxChange, maxChange)
	}
	for cost, chance := range o.Cost {
		if err := first(within("cost", cost, -maxChange, maxChange), checkChances(chance)); err != nil {
			return err
		}
	}
	return checkChances(o.Critical, o.Success, o.Partial, o.Bad, o.Trauma, o.TraumaIfResisted, o.Overindulge)
}

func (a Attempts) validate() error {
	shown, err := a.Play(a.Faces, a.Allowed)
	if err == nil && shown != a.Result {
		err = fmt.Errorf("the dice show %s, not %.60q", shown, a.Result)
	}
	return first(err, checkChances(a.Success, a.Failure))
}

func checkChances(chances ...odds.Fraction) error {
	never, always := odds.Whole(0), odds.Whole(1)
	for _, chance := range chances {
		if chance.Cmp(never) < 0 || chance.Cmp(always) > 0 {
			return fmt.Errorf("%.30s is not a chance from 0 to 1", chance.String())
		}
	}
	return nil
}
