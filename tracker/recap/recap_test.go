package recap

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/internal/lists"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// same compares values, as printed with spaces between, to what the rules say.
func same(t *testing.T, want string, got ...any) {
	t.Helper()
	if text := strings.TrimSpace(fmt.Sprintln(got...)); text != want {
		t.Errorf("got %s, want %s", text, want)
	}
}

var prowl, prowess = tracker.Base{Trait: "prowl"}, tracker.Base{Trait: "prowess"}

// crew has Vey with Prowl 1, and Silas active with Prowl 2 and Prowess 2.
func crew(stress tracker.Stress) *tracker.Campaign {
	rated := func(action tracker.Trait, rating int) tracker.Setting {
		return tracker.Setting{Field: tracker.RatingField, Trait: action, Value: rating}
	}
	c := tracker.NewCampaign(tracker.Blades())
	must(c.AddCharacter("Vey", rated("prowl", 1)))
	must(c.AddCharacter("Silas", rated("prowl", 2), rated("skirmish", 1)))
	must(c.SetStress("", stress))
	return &c
}

func show(c *tracker.Campaign, move tracker.Move, faces string) tracker.Event {
	return must(c.Roll(move, tracker.Dice{Typed: faces}))
}

func recount(events ...tracker.Event) Recap {
	return Of(lists.Map(events, func(e tracker.Event) tracker.Entry { return tracker.Entry{Event: e, Time: time.Unix(1, 0)} }))
}

func TestPaymentsTraumasAndRollsAreTallied(t *testing.T) {
	c := crew(5)
	desperate := tracker.Stakes{Position: tracker.Desperate}
	var log []tracker.Entry
	for _, e := range []tracker.Event{
		show(c, tracker.Action{Base: prowl, Stakes: desperate, Boosts: tracker.Boosts{Push: true, Helper: "vey"}}, "4111"),
		show(c, tracker.Resist{Base: prowess}, "21"),
		must(c.AddTrauma("", "Cold")),
		show(c, tracker.Group{Base: prowl, Stakes: desperate, With: []tracker.Member{{Who: "vey"}}}, "66/4"),
		show(c, tracker.Action{Boosts: tracker.Boosts{Bargain: true}}, "1"),
		must(c.RenameCharacter("vey", "Veyra")),
	} {
		log = append(log, tracker.Entry{Event: e, Time: time.Unix(1, 0)})
	}
	r := Of(append(log, tracker.Entry{Event: must(c.MarkStress("", 3)), Undone: true}))
	silas, vey := r.Characters[0], r.Characters[1]
	paid := func(p Payment) tracker.Stress { return p.Stress }
	same(t, "[2 4] [Cold] map[Prowess:2] 1", lists.Map(silas.Payments, paid), silas.Traumas, silas.XP, len(silas.Bargains))
	same(t, "Veyra [1] map[Prowess:1]", vey.Name, lists.Map(vey.Payments, paid), vey.XP)
	// Bad is expected 1/16 + 1/8 + 1/2 times.
	same(t, "3 map[bad:1 critical:1 partial:1] 11/16", r.Rolls, r.Rolled, r.Expected["bad"])
}

func TestANameUsedAgainIsAnotherTally(t *testing.T) {
	c := crew(0)
	r := recount(
		must(c.MarkStress("vey", 1)), must(c.RemoveCharacter("vey")), must(c.RenameCharacter("silas", "Vey")),
		must(c.Flashback("vey", 2)), must(c.RenameCharacter("vey", "Crane")), must(c.AddCharacter("Vey")),
		must(c.MarkStress("vey", 3)),
	)
	same(t, "[Vey1 Crane2 Vey3]", lists.Map(r.Characters, func(t Tally) string { return fmt.Sprint(t.Name, t.Payments[0].Stress) }))
}

func TestTheRecapKeepsHarmClocksAndCounters(t *testing.T) {
	c := crew(0)
	r := recount(
		show(c, tracker.Fortune{Pool: 1, Reading: tracker.Engagement}, "4"),
		must(c.AddClock("Vault", 6)), show(c, tracker.Action{Base: prowl, Stakes: tracker.Stakes{Position: tracker.Desperate}, Clock: "v"}, "41"),
		must(c.SetClock("vault", tracker.Clock{Name: "Safe", Segments: 6})), must(c.TickClock("safe", 1)),
		show(c, tracker.Resist{Base: prowess, Against: &tracker.Consequence{Harm: tracker.Harm{Level: tracker.Severe, Text: "Shot"}}}, "61"),
		must(c.AddCount("", "heat", 4)), show(c, tracker.Fortune{Pool: 1, Reading: tracker.Heat}, "1"),
	)
	safe, heat, silas := r.Clocks[0], r.Counts[0], r.Characters[0]
	same(t, "partial 1 Safe 0 3", r.Turns[0].Roll.Outcome, len(r.Clocks), safe.Clock, safe.Before, safe.After)
	same(t, "heat 0 3 [{2 Shot}] prowess-xp", heat.Subject, heat.Before, heat.After, silas.Harm, silas.Counts[0].Subject)
}

func TestATraumaThatPassesIsCountedApart(t *testing.T) {
	game := tracker.Blades()
	game.TraumaPasses = true
	c := tracker.NewCampaign(game)
	tally := recount(must(c.MarkStress("", 9)), must(c.MarkStress("", 9))).Characters[0]
	same(t, "2 []", tally.Passed, tally.Traumas)
}

// Two threats make 3d, and the second is met in full unless two dice show 4 or better: 1/8 + 1/2.
func TestThreatsAreCountedByGrade(t *testing.T) {
	c := tracker.NewCampaign(tracker.Games()["deep-cuts"])
	threats := tracker.Threat{Action: tracker.Action{Base: tracker.Base{Pool: 2}}, Threats: 2}
	tally := recount(show(&c, threats, "611")).Parts[tracker.ThreatRoll]
	same(t, "map[avoided:1 full:1] 5/8", tally.Rolled, tally.Expected[tracker.Full])
}
