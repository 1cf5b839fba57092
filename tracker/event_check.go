package tracker

import (
	"errors"
	"fmt"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker/internal/names"
)

// Validate checks that a stored event can be shown: it has what its kind needs,
// its text is safe to print, and its numbers are in range. It runs no rule, so
// that correcting one never makes an old log unreadable.
func (e Event) Validate() error {
	if e.Consequence != nil {
		if err := e.Consequence.validate(); err != nil {
			return err
		}
	}
	return firstError(
		checkEach(e.Marks, Mark.validate),
		checkEach(e.Settings, Setting.validate),
		checkEach(e.Changes, Change.validate),
		names.CheckOptional("name", e.Who, e.Subject, e.Tick.Clock),
		names.CheckNote("note", e.Note),
		e.Dice.Validate(),
		e.Tick.validate(),
		e.Raised.validate(),
		e.Words.validate(),
		within("harm relief", e.HarmRelief, 0, int(Severe)),
		e.validateKind(),
	)
}

func (e Event) validateKind() error {
	rule := kindRules(e.Kind)
	if rule.kind == "" {
		return fmt.Errorf("%.60q is no kind of event", e.Kind)
	}
	if err := e.checkHas(rule.needs); err != nil {
		return err
	}
	switch {
	case (rule.dice != nil) != (e.Roll != nil), (rule.needs&hasAttempts != 0) != (e.D20 != nil):
		return fmt.Errorf("its dice do not belong to the kind %q", e.Kind)
	case e.Roll != nil:
		return e.Roll.validate(rule)
	case e.D20 != nil:
		return e.D20.validate()
	}
	return nil
}

// checkHas refuses an event that lacks a part.
func (e Event) checkHas(needs parts) error {
	for _, part := range []struct {
		part    parts
		name    string
		present bool
	}{
		{hasWho, "character", e.Who != ""},
		{hasMark, "mark", len(e.Marks) > 0},
		{hasSubject, "subject", e.Subject != ""},
		{hasClock, "clock", e.Tick.Clock != ""},
		{hasTick, "clock", e.Tick.Clock != "" || e.Tick.Segments > 0 && e.Who != ""},
		{hasChange, "change", len(e.Changes) > 0},
		{hasConsequence, "consequence", e.Consequence != nil},
		{hasRaise, "raised roll", e.Raised != Raisable{}},
	} {
		if needs&part.part != 0 && !part.present {
			return fmt.Errorf("an event of the kind %q needs a %s", e.Kind, part.name)
		}
	}
	switch {
	case needs&hasHarm != 0:
		return validateHarm([]Harm{{e.Level, e.Subject}})
	case needs&hasArmor != 0:
		return Armor(e.Subject).validate()
	}
	return nil
}

// Validate refuses a seed that could not be kept in the log as it is.
func (d Dice) Validate() error {
	if d.Number < 0 {
		return fmt.Errorf("roll number %d is below zero", d.Number)
	}
	return names.CheckNote("seed", d.Seed)
}

func (s Setting) validate() error {
	return firstError(
		oneOf("field", s.Field, fields()),
		names.CheckOptional("trait", s.Trait),
		within(string(s.Field), s.Value, -maxChange, maxChange),
	)
}

func (m Mark) validate() error {
	return firstError(
		names.Check("character", m.Who),
		within("cost", m.Cost, -maxChange, maxChange),
		within("stress", m.Before, 0, maxStressBoxes),
		within("stress", m.After, 0, maxStressBoxes),
	)
}

func (t Tick) validate() error {
	if t == (Tick{}) {
		return nil
	}
	return firstError(
		Clock{Filled: t.Before, Segments: t.Segments}.validate(),
		Clock{Filled: t.After, Segments: t.Segments}.validate(),
		within("ticks", t.Ticks, -maxChange, maxChange),
		within("levels healed", t.Healed, 0, maxChange+1),
	)
}

func (t Throw) validate() error {
	return firstError(
		within("dice in a pool", t.Pool, 0, roller.MaxPool),
		names.CheckOptional("member", t.Who, t.Boosts.Helper),
		checkEach(t.Sources, Source.validate),
		checkEach(t.Harm, checkRowOnRoll),
	)
}

func checkRowOnRoll(level HarmLevel) error { return within("harm level", level, Lesser, Severe) }

func (r Roll) validate(rule kindRule) error {
	if err := within("members of a group", len(r.Throws), 1, maxMembers); err != nil {
		return err
	}
	if err := firstError(checkEach(r.Throws, Throw.validate), r.validateParts(rule)); err != nil {
		return err
	}
	pools := rule.dice(r.Setup, nil).pools()
	if len(pools) != len(r.Throws) {
		return fmt.Errorf("a %s roll is one player's", rule.kind)
	}
	for i, pool := range pools {
		if err := pool.Check(r.Throws[i].Dice); err != nil {
			return err
		}
	}
	return firstError(
		checkEach(r.Sources, Source.validate),
		r.validateReading(rule.needs),
		r.validateStakes(rule.needs),
		names.CheckOptional("trait", r.Trait, r.Attribute, r.ResistWith.Trait),
		names.CheckOptional("teammate", r.Helper, r.Healer),
		within("dice in a pool", r.ResistWith.Pool, 0, roller.MaxPool),
		within("harm relief", r.HarmRelief, 0, int(Severe)),
		within("result levels", r.Levels, -maxCount, maxCount),
		within("tier", r.Tier, 0, maxCount),
		r.SetUp.validate(),
		within("choices", len(r.Choices), 0, maxCounters),
		checkEach(r.Choices, func(choice Note) error { return names.CheckNote("choice", choice) }),
		noneOrOneOf("treatment", r.Treatment, Treatments()),
		oneOf("outcome", r.Outcome, roller.Outcomes()),
	)
}

func (r Roll) validateReading(needs parts) error {
	switch {
	case needs&hasReading == 0 && r.Reading != "":
		return errors.New("only a fortune roll has a reading")
	case r.Reading == Entanglement || r.Entanglements != nil:
		return firstError(
			oneOf("reading", r.Reading, []FortuneReading{Entanglement}),
			checkEntanglements(r.Entanglements),
		)
	case needs&hasReading != 0:
		return oneOf("reading", r.Reading, FortuneReadings())
	}
	return nil
}

func (r Roll) validateStakes(needs parts) error {
	if needs&hasStakes == 0 && r.Stakes == (Stakes{}) {
		return nil
	}
	return firstError(oneOf("position", r.Position, Positions()), oneOf("effect", r.Effect, Effects()))
}
