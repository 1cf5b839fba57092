package cli

import (
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
)

// adjustment is a number for a sheet as it was typed: 3 sets it, and +1 or -1
// changes it. It is also a flag's value.
type adjustment struct {
	amount          int
	given, relative bool
}

func (n *adjustment) Set(text string) error {
	amount, err := roller.ParseNumber(text)
	*n = adjustment{amount: amount, given: true, relative: hasSign(text)}
	return err
}

func (n *adjustment) String() string { return strconv.Itoa(n.amount) }
func (n *adjustment) Type() string   { return "int" }

// appliedTo returns what the number becomes.
func (n *adjustment) appliedTo(current int) int {
	switch {
	case !n.given:
		return current
	case n.relative:
		return current + n.amount
	default:
		return n.amount
	}
}

func (n *adjustment) appliedToStress(current tracker.Stress) tracker.Stress {
	return tracker.Stress(n.appliedTo(int(current)))
}

// sheetFlags is the flags that set a sheet's numbers.
type sheetFlags struct {
	cmd                      *cobra.Command
	stressBoxes, traumaLimit adjustment
	resistDice               string
}

func newSheetFlags(cmd *cobra.Command) *sheetFlags {
	f := &sheetFlags{cmd: cmd}
	cmd.Flags().Var(&f.stressBoxes, "stress-boxes", "give them `N` stress boxes; +N or -N changes the number")
	cmd.Flags().Var(&f.traumaLimit, "trauma-limit", "retire them at `N` traumas")
	cmd.Flags().StringVar(&f.resistDice, "resist-dice", "",
		"extra resistance `DICE`: 1 for every attribute, or resolve=1")
	return f
}

// settings reads the ratings and the flags, as changes to this sheet.
func (f *sheetFlags) settings(game tracker.Game, sheet tracker.Character, ratings []string) ([]tracker.Setting, error) {
	settings, err := f.ratingSettings(game, sheet, commas(strings.Join(ratings, ",")))
	if err != nil {
		return nil, err
	}
	resistDice, err := f.resistDiceSettings(game, sheet)
	if err != nil {
		return nil, err
	}
	settings = append(settings, resistDice...)
	if f.stressBoxes.given {
		boxes := f.stressBoxes.appliedTo(int(sheet.StressBoxes))
		settings = append(settings, tracker.Setting{Field: tracker.StressBoxesField, Value: boxes})
	}
	if f.traumaLimit.given {
		limit := f.traumaLimit.appliedTo(sheet.TraumaLimit)
		settings = append(settings, tracker.Setting{Field: tracker.TraumaLimitField, Value: limit})
	}
	return settings, nil
}

func (f *sheetFlags) ratingSettings(
	game tracker.Game, sheet tracker.Character, texts []string,
) ([]tracker.Setting, error) {
	var settings []tracker.Setting
	for _, text := range texts {
		name, value, _ := cutAtLastEquals(text)
		if name == "" || name == text {
			return nil, misused(f.cmd, "%.60q is not ACTION=RATING; a name with spaces needs quotes", text)
		}
		change, err := f.readValue(value)
		if err != nil {
			return nil, err
		}
		action, err := tracker.Match("action", tracker.Trait(name), game.Actions())
		if err != nil {
			return nil, err
		}
		rating := change.appliedTo(latestValue(settings, action, int(sheet.Ratings[action])))
		settings = append(settings, tracker.Setting{Field: tracker.RatingField, Trait: action, Value: rating})
	}
	return settings, nil
}

func (f *sheetFlags) resistDiceSettings(game tracker.Game, sheet tracker.Character) ([]tracker.Setting, error) {
	var settings []tracker.Setting
	for _, text := range commas(f.resistDice) {
		name, value, named := cutAtLastEquals(text)
		if !named {
			name, value = "", text
		}
		change, err := f.readValue(value)
		if err != nil {
			return nil, err
		}
		attributes := []tracker.Trait{everyTrait}
		if name != "" {
			attributes[0], err = tracker.Match("attribute", tracker.Trait(name), game.AttributeNames())
			if err != nil {
				return nil, err
			}
		} else if change.relative {
			attributes = game.AttributeNames() // Each changes from its own number.
		}
		for _, attribute := range attributes {
			dice := change.appliedTo(latestValue(settings, attribute, sheet.ResistDice[attribute]))
			settings = append(settings, tracker.Setting{Field: tracker.ResistDiceField, Trait: attribute, Value: dice})
		}
	}
	return settings, nil
}

// everyTrait is the trait of a setting that covers them all.
const everyTrait tracker.Trait = ""

func (f *sheetFlags) readValue(text string) (adjustment, error) {
	amount, err := number[int](f.cmd, "the value", text)
	return adjustment{amount: amount, given: true, relative: hasSign(text)}, err
}

// latestValue returns a trait's value after the settings so far, so that +1 twice adds 2.
func latestValue(settings []tracker.Setting, trait tracker.Trait, onSheet int) int {
	value := onSheet
	for _, setting := range settings {
		if setting.Trait == trait || setting.Trait == everyTrait {
			value = setting.Value
		}
	}
	return value
}
