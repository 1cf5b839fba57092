package session

import (
	"reflect"
	"testing"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store"
	"github.com/fitd-cli/fitd/ui/form"
)

func takeHarm(level tracker.HarmLevel, text string) store.Change {
	return func(c *tracker.Campaign) (tracker.Event, error) { return c.TakeHarm("Silas", level, text) }
}

func tickHealing(ticks int) store.Change {
	return func(c *tracker.Campaign) (tracker.Event, error) { return c.TickHealing("Silas", ticks) }
}

func rolling(move tracker.Move, faces string) store.Change {
	return func(c *tracker.Campaign) (tracker.Event, error) { return c.Roll(move, tracker.Dice{Typed: faces}) }
}

func TestHarmThatIsMarkedAndThenFacedEqualsHarmThatIsFaced(t *testing.T) {
	recovery := tracker.Fortune{Who: "Silas", Pool: 1, Reading: tracker.Recovery}
	daredevil := func(c *tracker.Campaign) (tracker.Event, error) {
		return c.AddAbility("Silas", must(c.Game.FindAbility("Daredevil")))
	}
	daring := tracker.Using{
		Move:  tracker.Action{Who: "Silas", Base: tracker.Base{Pool: 1}, Stakes: tracker.Stakes{Position: tracker.Desperate}},
		Boxes: []tracker.Box{{Name: "Daredevil"}},
	}
	for name, test := range map[string]struct {
		before      []store.Change
		harm        form.Value
		faces, want string
	}{
		"fatal, from two rows below": {[]store.Change{takeHarm(3, "Leg"), takeHarm(2, "A"), takeHarm(2, "B")}, "2 Stab", "61", "4, 3 Leg, 2 A, 2 B, 1 Stab"},
		"moved up two rows":          {[]store.Change{takeHarm(2, "A"), takeHarm(2, "B"), takeHarm(1, "C"), takeHarm(1, "D")}, "1 Nick", "61", "4, 2 A, 2 B, 1 C, 1 D"},
		"part healed":                {[]store.Change{takeHarm(2, "Cut"), tickHealing(3)}, "1 Graze", "61", "4, 2 Cut"},
		"after a recovery":           {[]store.Change{takeHarm(2, "Cut"), rolling(recovery, "4")}, "1 Graze", "61", "4, 2 Cut"},
		"after a daring action":      {[]store.Change{daredevil, rolling(daring, "41")}, "2 Cut", "4", "6, 1 Cut"},
		"with a namesake":            {[]store.Change{takeHarm(2, "Cut"), takeHarm(1, "Graze")}, "2 Cut", "61", "4, 2 Cut, 1 Graze, 1 Cut"},
	} {
		t.Run(name, func(t *testing.T) {
			p := sitDown(t).crew()
			for _, change := range test.before {
				p.elsewhere(change)
			}
			p.open(form.ResistForm).set(form.NamedHarm, test.harm).throw(test.faces).has("Silas", test.want)
			faced := p.sheet("Silas")

			if p.undo().mark(form.TakeHarm, test.harm); p.form().Ask != nil {
				p.answer("yes")
			}
			p.open(form.ResistForm).sees("Reduce harm " + string(test.harm)).throw(test.faces)
			if got := p.sheet("Silas"); !reflect.DeepEqual(got, faced) {
				t.Errorf("marking it first left\n%+v\nand facing it at once\n%+v", got, faced)
			}
		})
	}
}

func TestHarmIsNoLongerJustMarkedOnceHealingHasMoved(t *testing.T) {
	sitDown(t).crew().mark(form.TakeHarm, "2 Cut").elsewhere(tickHealing(1)).open(form.ResistForm).seesNo("marked=")
}
