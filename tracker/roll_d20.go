package tracker

import (
	"cmp"
	"fmt"

	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/odds/d20"
	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker/internal/check"
)

// Attempts are the d20 attempts of one event, with the odds that they had.
type Attempts struct {
	d20.Check
	Allowed int           `json:"attempts"`
	Faces   []roller.Face `json:"dice"`
	Result  d20.Result    `json:"result"`
	// Success and Failure were the chances within the attempts allowed.
	Success odds.Fraction `json:"success"`
	Failure odds.Fraction `json:"failure"`
}

// RollD20 tries a check until success, failure for good or the last attempt.
// It changes no sheet.
func RollD20(c d20.Check, attempts int, dice Dice) (Event, error) {
	before, err := c.Odds(attempts)
	if err != nil {
		return Event{}, err
	}
	a := Attempts{
		Check: c, Allowed: attempts, Success: before.Success[attempts-1], Failure: before.Failure[attempts-1],
	}
	if dice.Seed != "" {
		a.Faces = c.Throw(dice.Seed.Roll(dice.Number), attempts)
	} else if a.Faces, err = roller.D20.Parse(dice.Typed); err != nil {
		return Event{}, err
	}
	if a.Result, err = c.Play(a.Faces, attempts); err != nil {
		return Event{}, err
	}
	return Event{Kind: D20Roll, D20: &a, Dice: dice.recorded()}, nil
}

func (a Attempts) validate() error {
	if len(a.Faces) == 0 || len(a.Faces)%a.Dice() != 0 {
		return fmt.Errorf("%d dice do not make whole attempts", len(a.Faces))
	}
	return cmp.Or(
		a.Validate(a.Allowed),
		roller.D20.Check(a.Faces),
		check.OneOf("result", a.Result, []d20.Result{d20.Succeeded, d20.Failed, d20.Missed}),
	)
}

func (a Attempts) audit() error {
	shown, err := a.Play(a.Faces, a.Allowed)
	if err == nil && shown != a.Result {
		err = fmt.Errorf("the dice show %s, not %s", shown, a.Result)
	}
	return cmp.Or(err, checkChances(a.Success, a.Failure))
}
