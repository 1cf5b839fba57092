package tracker

import (
	"fmt"
	"testing"
	"time"

	"github.com/fitd-cli/fitd/tracker/internal/lists"
)

func recount(events ...Event) Recap {
	return Recount(lists.Map(events, func(e Event) Entry { return Entry{Event: e, Time: time.Unix(1, 0)} }))
}

func TestRecount(t *testing.T) {
	c := crew(Blades(), 5)
	desperate := Stakes{Position: Desperate}
	var log []Entry
	for _, e := range []Event{
		c.show(Action{Base: prowl, Stakes: desperate, Boosts: Boosts{Push: true, Helper: "vey"}}, "4111"),
		c.show(Resist{Base: prowess}, "21"),
		must(c.AddTrauma("", "Cold")),
		c.show(Group{Base: prowl, Stakes: desperate, With: []Member{{Who: "vey"}}}, "66/4"),
		c.show(Action{Base: dice(0), Boosts: Boosts{Bargain: true}}, "1"),
		must(c.RenameCharacter("vey", "Veyra")),
	} {
		log = append(log, Entry{Event: e, Time: time.Unix(1, 0)})
	}
	r := Recount(append(log, Entry{Event: must(c.MarkStress("", 3)), Undone: true}))
	silas, vey := r.Characters[0], r.Characters[1]
	paid := func(p Payment) Stress { return p.Stress }
	same(t, "[2 4] [Cold] map[Prowess:2] 1", lists.Map(silas.Payments, paid), silas.Traumas, silas.XP, len(silas.Bargains))
	same(t, "Veyra [1] map[Prowess:1]", vey.Name, lists.Map(vey.Payments, paid), vey.XP)
	// Bad is expected 1/16 + 1/8 + 1/2 times.
	same(t, "3 map[bad:1 critical:1 partial:1] 11/16", r.Rolls, r.Rolled, r.Expected["bad"])
}

func TestANameUsedAgainIsAnotherTally(t *testing.T) {
	c := crew(Blades(), 0)
	r := recount(
		must(c.MarkStress("vey", 1)), must(c.RemoveCharacter("vey")), must(c.RenameCharacter("silas", "Vey")),
		must(c.Flashback("vey", 2)), must(c.RenameCharacter("vey", "Crane")), must(c.AddCharacter("Vey")),
		must(c.MarkStress("vey", 3)),
	)
	same(t, "[Vey1 Crane2 Vey3]", lists.Map(r.Characters, func(t Tally) string { return fmt.Sprint(t.Name, t.Payments[0].Stress) }))
}

func TestTheRecapKeepsHarmClocksAndCounters(t *testing.T) {
	c := crew(Blades(), 0)
	r := recount(
		c.show(Fortune{Pool: 1, Reading: Engagement}, "4"),
		must(c.AddClock("Vault", 6)), c.show(Action{Base: prowl, Stakes: Stakes{Position: Desperate}, Clock: "v"}, "41"),
		must(c.SetClock("vault", Clock{Name: "Safe", Segments: 6})), must(c.TickClock("safe", 1)),
		c.show(Resist{Base: prowess, Against: &Consequence{Harm: Harm{Severe, "Shot"}}}, "61"),
		must(c.AddCount("", "heat", 4)), c.show(Fortune{Pool: 1, Reading: Heat}, "1"),
	)
	safe, heat, silas := r.Clocks[0], r.Counts[0], r.Characters[0]
	same(t, "partial 1 Safe 0 3", r.Turns[0].Roll.Outcome, len(r.Clocks), safe.Clock, safe.Before, safe.After)
	same(t, "heat 0 3 [{2 Shot}] prowess-xp", heat.Subject, heat.Before, heat.After, silas.Harm, silas.Counts[0].Subject)
}
