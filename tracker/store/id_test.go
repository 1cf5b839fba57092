package store

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fitd-cli/fitd/tracker"
)

func rename(who tracker.Name, to string) Change {
	return func(c *tracker.Campaign) (tracker.Event, error) { return c.RenameCharacter(who, to) }
}

func remove(who tracker.Name) Change {
	return func(c *tracker.Campaign) (tracker.Event, error) { return c.RemoveCharacter(who) }
}

func identities(s *Store) string {
	var all []string
	c := sheets(s)
	for _, ch := range c.Characters {
		all = append(all, fmt.Sprint(ch.Name, "=", ch.ID))
	}
	for _, k := range c.Clocks {
		all = append(all, fmt.Sprint(k.Name, "=", k.ID))
	}
	return strings.Join(all, " ")
}

func TestIDsLastAndAreNeverUsedTwice(t *testing.T) {
	s := fresh(t)
	write := func(change Change) func() (tracker.Entry, error) {
		return func() (tracker.Entry, error) { return s.Write(evening, "", change) }
	}
	type campaign = *tracker.Campaign
	twin := func(c campaign) (tracker.Event, error) {
		twin := c.Characters[0]
		twin.Name, c.Clocks[0].ID = "Twin", 3
		c.Characters = []tracker.Character{twin, c.Characters[0]}
		return tracker.Event{Kind: tracker.CharacterAdded, Who: "Twin"}, nil
	}
	if got := identities(s); got != "Scoundrel=1" {
		t.Errorf("with no file: %s", got)
	}
	for i, step := range []struct {
		do         func() (tracker.Entry, error)
		want       string
		who, clock tracker.ID
	}{
		{write(add("Vey")), "Vey=2", 2, 0},
		{write(add("Silas")), "Vey=2 Silas=3", 3, 0},
		{s.Undo, "Vey=2", 3, 0},
		{write(add("Silas")), "Vey=2 Silas=4", 4, 0},
		{write(remove("Vey")), "Silas=4", 2, 0},
		{write(rename("Silas", "Vey")), "Vey=4", 4, 0},
		{s.Undo, "Silas=4", 4, 0},
		{s.Undo, "Vey=2 Silas=4", 2, 0},
		{s.Redo, "Silas=4", 2, 0},
		{write(func(c campaign) (tracker.Event, error) { return c.AddClock("Vault", 4) }), "Silas=4 Vault=5", 0, 5},
		{write(twin), "Twin=6 Silas=4 Vault=7", 6, 0},
		{write(func(c campaign) (tracker.Event, error) { return c.RemoveClock("v") }), "Twin=6 Silas=4", 0, 7},
	} {
		if e := must(step.do()); identities(s) != step.want || e.WhoID != step.who || e.ClockID != step.clock {
			t.Errorf("step %d: %s, by %d on %d; want %+v", i, identities(s), e.WhoID, e.ClockID, step)
		}
	}
	must(s.Write(evening, "", add("Gone")))
	must(s.Undo())
	must(s.Write(evening, "", mark(1)))
	s = imported(t, string(must(s.Export())))
	if e := must(s.Write(evening, "", add("Nock"))); e.WhoID != 9 {
		t.Errorf("after an import, the next id is %d, want 9", e.WhoID)
	}
}
