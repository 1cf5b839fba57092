package tracker

import (
	"errors"
	"fmt"

	"github.com/fitd-cli/fitd/odds/d20"
	"github.com/fitd-cli/fitd/roller"
)

// Validate checks that a stored event can be shown: it has what its kind needs,
// its text is safe to print, and its numbers are in range. It runs no rule, so
// that correcting one never makes an old log unreadable.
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
		oneOf("outcome", r.Outcome, roller.Outcomes()),
	)
}

func (a Attempts) validate() error {
	if len(a.Faces) == 0 || len(a.Faces)%a.Dice() != 0 {
		return fmt.Errorf("%d dice do not make whole attempts", len(a.Faces))
	}
	return first(a.Validate(a.Allowed), roller.D20.Check(a.Faces), oneOf("result", a.Result, []d20.Result{d20.Succeeded, d20.Failed, d20.Missed}))
}
