package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/cli/internal/jsonout"
	"github.com/fitd-cli/fitd/ui/words"
)

// moves lists the rolls, each of which also has a place in [app.commandGroups].
// A test fails if tracker has one that is not in both.
func moves() []moveSpec {
	return []moveSpec{actionSpec(), threatSpec(), resistSpec(), viceSpec(), groupSpec(), fortuneSpec()}
}

// moveSpec is the words of one kind of roll. "fitd X" and "fitd odds X" are
// both made from it, so they cannot differ.
type moveSpec struct {
	kind tracker.Kind
	// roll and odds are what the help says of the two commands.
	use, roll, odds string
	// examples leave out the leading "fitd" or "fitd odds".
	examples []string
	// flags defines the roll's flags, and returns the reader of its words.
	flags func(*cobra.Command) moveReader
	// traits, if there are any, are what completion offers for the word after the command.
	traits func(tracker.Game) []tracker.Trait
	// wordIsOptional is set if that word may be left out.
	wordIsOptional bool
	// anyoneRolls is set if even a dead or retired character can make the roll.
	anyoneRolls bool
	// isAction is set if harm and set-ups bear on the roll.
	isAction bool
	// instead, if there is one, is a way to do without the roll.
	instead *noRoll
}

type moveReader func(c tracker.Campaign, who tracker.Name, word string) (tracker.Move, error)

// noRoll is something that a roll's command does in place of rolling, such as "vice --skip".
type noRoll struct {
	chosen func(cmd *cobra.Command, args []string) (bool, error)
	change func(*tracker.Campaign, tracker.Name) (tracker.Event, error)
	odds   func(*app, tracker.Campaign) error
}

func (s moveSpec) name() string {
	name, _, _ := strings.Cut(s.use, " ")
	return name
}

// simplest is the roll's shortest command, which any sheet can make.
func (s moveSpec) simplest() string { return s.name() + " 2" }

// goesWithout reports whether the command line asks for [moveSpec.instead].
func (s moveSpec) goesWithout(cmd *cobra.Command, args []string) (bool, error) {
	if s.instead == nil {
		return false, nil
	}
	return s.instead.chosen(cmd, args)
}

// command returns the roll's command with all of its flags, and the reader of its move.
func (s moveSpec) command(short, prefix string) (*cobra.Command, moveReader) {
	examples := prefix + strings.Join(s.examples, "\n"+prefix)
	cmd := &cobra.Command{Use: s.use, Short: short, Example: examples, Args: wordCount(1, 1)}
	if s.wordIsOptional {
		cmd.Args = wordCount(0, 1)
	}
	read, boxes := s.flags(cmd), newBoxFlags(cmd, s.isAction)
	return cmd, func(c tracker.Campaign, who tracker.Name, word string) (tracker.Move, error) {
		move, err := read(c, who, word)
		if err != nil {
			return nil, err
		}
		return boxes.tick(c, move)
	}
}

func bonusFlag(cmd *cobra.Command, bonus *int) {
	cmd.Flags().IntVar(bonus, "bonus", 0, "add `N` other dice; less than 0 takes dice away")
}

func pushFlag(cmd *cobra.Command, push *bool) {
	cmd.Flags().BoolVar(push, "push", false, "pay stress for +1d")
}

func stakesFlags(cmd *cobra.Command, s *tracker.Stakes) {
	textFlag(cmd, &s.Position, "position", "the `POSITION`: controlled, risky (if left out) or desperate")
	textFlag(cmd, &s.Effect, "effect", "the `EFFECT`: zero, limited, standard (if left out), great or extreme")
}

func tickFlag(cmd *cobra.Command, clock *tracker.Name) {
	textFlag(cmd, clock, "tick", "tick this `CLOCK` by the result")
}

func (a *app) rollCommand(spec moveSpec) *cobra.Command {
	cmd, read := spec.command(spec.roll, "fitd ")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		without, err := spec.goesWithout(cmd, args)
		if err != nil {
			return err
		}
		if without {
			return a.change(func(c *tracker.Campaign) (tracker.Event, error) { return spec.instead.change(c, a.as) })
		}
		var forecast words.Forecast
		withOdds := func(e tracker.Entry) jsonout.Value { return jsonout.Roll(e, forecast.Prospect) }
		dice := a.dice(cmd)
		return a.changeWithJSON(withOdds, func(c *tracker.Campaign) (tracker.Event, error) {
			move, err := read(*c, a.as, word(args, 0))
			if err == nil && a.json {
				forecast, err = words.Foresee(*c, move, 0)
			}
			if err != nil {
				return tracker.Event{}, err
			}
			return c.Roll(move, dice)
		})
	}
	return a.withDiceFlags(cmd)
}
