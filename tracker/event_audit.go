package tracker

import (
	"errors"
	"fmt"

	"github.com/fitd-cli/fitd/odds"
)

// Audit checks that an event from outside could have happened under the rules.
// It must already pass [Event.Validate].
func (e Event) Audit() error {
	for _, mark := range e.Marks {
		if err := mark.audit(); err != nil {
			return err
		}
	}
	err := e.Tick.audit()
	if len(e.Marks) > 0 && e.Marks[0].Who != e.Who {
		err = fmt.Errorf("its first mark is not on %s", e.Who)
	}
	switch {
	case e.Roll != nil:
		return first(err, e.auditRoll(), e.Roll.checkBoosts(), e.Roll.Odds.audit())
	case e.D20 != nil:
		return first(err, e.D20.audit())
	}
	return err
}

func (m Mark) audit() error {
	want := max(m.Before+m.Cost, 0)
	if m.Trauma && m.Cost > 0 {
		want = 0
	}
	if m.After != want || m.Retires && !m.Trauma {
		return fmt.Errorf("a cost of %d cannot take stress from %d to %d", m.Cost, m.Before, m.After)
	}
	return nil
}

func (t Tick) audit() error {
	want := Clock{Name: t.Clock, Filled: t.Before, Segments: t.Segments}.tick(t.Ticks)
	if t.Clock == "" && t.Segments > 0 {
		want = healingTick(t.Before, t.Ticks)
	}
	if t != want {
		return fmt.Errorf("%d ticks cannot take a clock from %d to %d", t.Ticks, t.Before, t.After)
	}
	return nil
}

func (e Event) auditRoll() error {
	r := e.Roll
	for _, level := range r.Harm {
		if err := within("harm level", level, Lesser, Severe); err != nil {
			return err
		}
	}
	helper := e.Marks[len(e.Marks)-1].Who
	switch pool, err := r.total(); {
	case err != nil || pool != r.Pool() || len(r.Sources) == 0:
		return errors.New("its sources do not add up to its pool")
	case r.thrown().best.Outcome() != r.Outcome:
		return fmt.Errorf("the dice show %s, not %s", r.thrown().best.Outcome(), r.Outcome)
	case len(r.Throws) > 1 && e.Kind != GroupRoll,
		r.Overindulged && e.Kind != ViceRoll,
		(r.Boosts != Boosts{} || len(r.Harm) > 0) && e.Kind != ActionRoll:
		return fmt.Errorf("it holds something that no %s roll has", e.Kind)
	case (r.Helper != "") != (len(e.Marks) == 2), r.Helper != "" && r.Helper != helper:
		return errors.New("its helper and its marks disagree")
	}
	return nil
}

func (a Attempts) audit() error {
	shown, err := a.Play(a.Faces, a.Allowed)
	if err == nil && shown != a.Result {
		err = fmt.Errorf("the dice show %s, not %s", shown, a.Result)
	}
	return first(err, checkChances(a.Success, a.Failure))
}

func (o Odds) audit() error {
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

func checkChances(chances ...odds.Fraction) error {
	never, always := odds.Whole(0), odds.Whole(1)
	for _, chance := range chances {
		if chance.Cmp(never) < 0 || chance.Cmp(always) > 0 {
			return fmt.Errorf("%.30s is not a chance from 0 to 1", chance.String())
		}
	}
	return nil
}
