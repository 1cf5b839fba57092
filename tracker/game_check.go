package tracker

import (
	"errors"
	"fmt"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker/internal/games"
	"github.com/fitd-cli/fitd/tracker/internal/names"
)

func (g Game) validate() error {
	return firstError(g.validateNumbers(), g.validateAttributes(), g.validateTables())
}

// validateNumbers checks the values that do not refer to each other.
func (g Game) validateNumbers() error {
	for reading := roller.Reading(1); reading <= roller.Sixes; reading++ {
		cost, given := g.ResistCost[reading]
		if !given || len(g.ResistCost) != int(roller.Sixes) {
			return fmt.Errorf("resist_cost needs exactly the readings 1 to %d", roller.Sixes)
		}
		if err := within("resist_cost", cost, -maxStressBoxes, maxStressBoxes); err != nil {
			return err
		}
	}
	if g.TraumaKills && g.TraumaPasses {
		return errors.New("a trauma that passes cannot kill: keep trauma_passes or trauma_kills")
	}
	return firstError(
		names.Check("name", g.Name),
		within("traumas", len(g.Conditions), 0, maxTraumas),
		names.CheckUnique("trauma", g.Conditions),
		within("stress_boxes", g.StressBoxes, 1, maxStressBoxes),
		within("trauma_limit", g.TraumaLimit, 1, maxTraumas),
		within("push_cost", g.PushCost, 0, maxStressBoxes),
		oneOf("trauma_on", g.TraumaOn, []TraumaRule{LastBox, Overflow}),
		checkEach(g.Rolls, func(roll Kind) error { return oneOf("roll", roll, RollKinds()) }),
		checkEach(g.Readings, func(r FortuneReading) error { return oneOf("reading", r, FortuneReadings()) }),
		names.CheckUnique("roll", g.Rolls),
		names.CheckUnique("reading", g.Readings),
		g.Healing.validate(),
		g.Words.validate(),
		within("attribute_xp", g.AttributeXP, 0, MaxSegments),
		noneOrOneOf("abilities_from", g.AbilitiesFrom, games.AbilityLists()),
	)
}

func (g Game) validateAttributes() error {
	if err := within("attributes", len(g.Attributes), 1, maxAttributes); err != nil {
		return err
	}
	for _, attribute := range g.Attributes {
		if n := len(attribute.Actions); n < 1 || n > maxActions {
			return within(fmt.Sprintf("actions in %q", attribute.Name), n, 1, maxActions)
		}
	}
	for _, trait := range append(g.Actions(), g.AttributeNames()...) {
		if startsWithASCIIDigit(string(trait)) {
			return fmt.Errorf("%q would be taken for a number of dice: start it with a letter", trait)
		}
	}
	return firstError(names.CheckUnique("attribute", g.AttributeNames()), names.CheckUnique("action", g.Actions()))
}

// entryError is a mistake in one entry of a game's table, or in the whole table.
type entryError struct {
	table string
	entry Name
	cause error
}

func (e entryError) Error() string {
	if e.entry == "" {
		return fmt.Sprintf("%s: %v", e.table, e.cause)
	}
	return fmt.Sprintf("%s.%s: %v", e.table, Printable(string(e.entry)), e.cause)
}

// validateTables checks the tables, whose entries may refer to the rest of the game.
func (g Game) validateTables() error {
	return firstError(
		checkTable("counters", g.Counters, maxCounters, g.validateCounter),
		checkTable("overindulgence", g.Overindulgence, maxCounters, g.validateOverindulgence),
		checkTable("entanglements", g.Entanglements, maxCounters, Entanglements.validate),
		checkTable("abilities", g.Abilities, maxListed, g.validateAbility),
		checkTable("common", g.Common, maxAbilities, g.validateCommon),
		g.validateHealer(),
		g.validateNewSheet(),
	)
}

func (g Game) validateHealer() error {
	if err := noneOrOneOf("action", g.Healing.Action, g.Actions()); err != nil {
		return entryError{"healing", "action", err}
	}
	return nil
}

// validateCommon checks an ability that everyone has, and that is so on no sheet.
func (g Game) validateCommon(a Ability) error {
	if a.Uses > 0 || a.ChooseAction {
		return errors.New("uses and choose_action are kept on a sheet: list it under [abilities], or spend a counter")
	}
	return g.validateAbility(a)
}

// validateNewSheet checks that the common abilities leave a sheet that can be played.
func (g Game) validateNewSheet() error {
	ch := Campaign{Game: g}.newCharacter(blankName)
	if err := firstError(
		within("stress_boxes", ch.StressBoxes, 1, maxStressBoxes),
		within("trauma_limit", ch.TraumaLimit, 1, maxTraumas),
	); err != nil {
		return entryError{table: "common", cause: err}
	}
	return nil
}

// tableEntry is an entry of a game's table.
type tableEntry interface {
	// entryName returns the key that the entry has in a game file.
	entryName() Name
}

func checkTable[T tableEntry](table string, entries []T, most int, check func(T) error) error {
	err := firstError(
		within("entries", len(entries), 0, most),
		names.CheckUnique("entry", mapped(entries, T.entryName)),
	)
	if err != nil {
		return entryError{table: table, cause: err}
	}
	for _, entry := range entries {
		if err := check(entry); err != nil {
			return entryError{table, entry.entryName(), err}
		}
	}
	return nil
}
