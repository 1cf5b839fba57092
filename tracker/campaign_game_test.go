package tracker

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/fitd-cli/fitd/tracker/internal/lists"
)

func TestChangingTheGameLosesNothing(t *testing.T) {
	c := crew(Blades(), 7).learn("", "Shadow", "Survivor")
	before := *c
	refused(t, "Vey would lose Prowl 1", errorOf(c.UseGame(builtIn("scum-and-villainy"))))
	refused(t, "already plays", errorOf(c.UseGame(Blades())))
	small := must(readGame("name = 'Small'\nstress_boxes = 6\n[counters]\nluck = {}"))
	refused(t, "stress 7 does not fit 7 boxes", errorOf(c.UseGame(small)))
	if !reflect.DeepEqual(*c, before) {
		t.Error("a refusal changed the campaign")
	}

	must(c.SetStress("", 2))
	must(c.SetCount("", "heat", 3))
	must(c.AddCount("vey", "playbook-xp", 8))
	must(c.UseGame(small))
	same(t, "7 6 [heat playbook-xp] 3", c.sheet("").StressBoxes, c.sheet("vey").StressBoxes,
		lists.Map(c.OwnCounters, Counter.entryName), must(c.FindCount("", "heat")).Value)

	must(c.UseGame(builtIn("deep-cuts")))
	same(t, "[] 3 true 1", c.OwnCounters, c.Counters["heat"], c.OwesAbility(c.sheet("vey")), len(c.sheet("").Abilities[0].Clauses()))
	must(c.UseGame(Blades()))
	same(t, "2 10", len(c.sheet("").Abilities[0].Clauses()), c.sheet("").StressBoxes)
}

func TestACampaignsOwnCounters(t *testing.T) {
	c := crew(Blades(), 0)
	must(c.AddCounter(Counter{Name: " Hold ", Most: 1}))
	must(c.AddCounter(Counter{Name: "scars", Personal: true}))
	refused(t, "already a counter", errorOf(c.AddCounter(Counter{Name: "HEAT"})))
	refused(t, "most: -1", errorOf(c.AddCounter(Counter{Name: "debt", Most: -1})))
	refused(t, "limit of 0 to 1", errorOf(c.AddCount("", "hold", 2)))
	must(c.AddCount("", "hold", 1))
	must(c.AddCount("vey", "scars", 2))
	same(t, "map[hold:1] map[scars:2] map[]", c.Counters, c.sheet("vey").Counters, c.sheet("").Counters)
	refused(t, "choose hold or scars", errorOf(c.RemoveCounter("heat")))
	must(c.RemoveCounter("scars"))
	same(t, "map[] <nil>", c.sheet("vey").Counters, c.Validate())
}

func TestTheOtherGamesTracks(t *testing.T) {
	scum := soloIn(builtIn("scum-and-villainy"))
	must(scum.AddCount("", "heat", 8))
	same(t, "map[wanted:1]", scum.Counters)
	scum.Counters = map[Name]int{"heat": 8} // as release 2 could leave it
	same(t, "<nil>", scum.Validate())
	must(scum.AddCount("", "heat", 1))
	same(t, "map[heat:1 wanted:1]", scum.Counters)

	band := soloIn(builtIn("band-of-blades"))
	same(t, "4 1", must(band.FindCount("", "blight")).Size(), len(must(band.SetCount("", "blight", 5)).Warnings))
	extreme := Stakes{Effect: "extreme"}
	for id, want := range map[string]string{"blades": "5", "scum-and-villainy": "5", "band-of-blades": "4", "deep-cuts": "4"} {
		c := soloIn(builtIn(id))
		must(c.AddClock("Gate", 8))
		same(t, want, c.show(Group{Base: dice(1), Stakes: extreme, Clock: "Gate"}, "6").Tick.After)
	}
}

func TestInDeepCutsEachMemberFacesTheirOwnThreat(t *testing.T) {
	c, group := crew(builtIn("deep-cuts"), 0), Group{Base: prowl, With: []Member{{Who: "vey"}, {Who: "nock"}}}
	p := must(c.Preview(group))
	for i, name := range []Name{"Silas", "Vey", "Nock"} {
		faced := everyThrow(*c, group, func(after Campaign, _ Event) Grade {
			return append(after.sheet(name).OpenRoll.Grades, Avoided)[0]
		})
		same(t, fmt.Sprint(GradeOdds{Avoided: faced.Of(Avoided), Reduced: faced.Of(Reduced), Full: faced.Of(Full)}), p.OwnThreatOdds(p.Throws[i]))
	}
	c.show(group, "61/4/62")
	same(t, "0 0 [] [reduced] [full]", p.Odds.MeanCost, c.sheet("").Stress,
		c.sheet("").OpenRoll.Grades, c.sheet("vey").OpenRoll.Grades, c.sheet("nock").OpenRoll.Grades)
}

func TestInDeepCutsAHelperMaySpendTheirEdge(t *testing.T) {
	c := crew(builtIn("deep-cuts"), 0)
	must(c.SetCount("vey", "edge", 1))
	veys := []Box{{"vey", "edge"}}
	refused(t, "does not apply", errorOf(c.Preview(Using{Threat{Action: Action{Base: prowl}}, veys})))
	e := c.show(Using{Threat{Action: Action{Base: prowl, Boosts: Boosts{Helper: "vey"}}}, veys}, "1111")
	same(t, "[{Prowl 2} {assist 1} {edge 1}] 0", e.Roll.Sources, c.count("Vey", "edge"))
}
