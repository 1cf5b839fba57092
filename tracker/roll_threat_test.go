package tracker

import (
	"fmt"
	"slices"
	"testing"

	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker/internal/lists"
)

func deepCuts(stress Stress) *Campaign { return crew(builtIn("deep-cuts"), stress) }

func threat(base Base, threats int, position Position) Threat {
	return Threat{Action{Base: base, Stakes: Stakes{Position: position}}, threats}
}

func TestThreatOddsFromTheRules(t *testing.T) {
	for want, move := range map[string]Threat{
		"91/216 49/108 1/8 2/27 23/54 1/2 2/27":  threat(prowl, 2, Risky),
		"41/216 0 175/216 1/216 0 215/216 1/216": threat(Base{Trait: "wreck"}, 2, Desperate),
	} {
		p := must(deepCuts(0).Preview(move))
		var got []any
		for _, part := range p.Odds.Parts {
			got = append(got, part[Avoided], part[Reduced], part[Full])
		}
		same(t, want, append(got, p.Earns["edge"])...)
	}
}

// byTheBook reads faces as the rules are written, with none of the code under test.
func byTheBook(faces []roller.Face, rating, threats int, position Position) (grades []Grade, edge bool) {
	faces = slices.Clone(faces)
	if rating <= 0 {
		faces = append(faces[2:], min(faces[0], faces[1]))
	}
	slices.Sort(faces)
	slices.Reverse(faces)
	for _, face := range faces[:threats] {
		grade := Full
		if face == 6 {
			grade = Avoided
		} else if face >= 4 && position == Risky {
			grade = Reduced
		}
		grades = append(grades, grade)
	}
	return grades, len(faces) > 1 && faces[1] == 6
}

func TestThreatsAgainstEveryFace(t *testing.T) {
	mostDice := 5
	if testing.Short() {
		mostDice = 3
	}
	for _, position := range []Position{Risky, Desperate} {
		for rating := -1; rating <= mostDice; rating++ {
			for threats := 1; threats+max(rating-1, 1) <= mostDice; threats++ {
				t.Run(fmt.Sprintf("%s/rating %d/%d threats", position, rating, threats), func(t *testing.T) {
					compareThreats(t, rating, threats, position)
				})
			}
		}
	}
}

func compareThreats(t *testing.T, rating, threats int, position Position) {
	type seen struct {
		grades [MaxParts]Grade
		edge   bool
	}
	c, move := *deepCuts(7), threat(dice(roller.Pool(rating)), threats, position)
	played := everyThrow(c, move, func(after Campaign, e Event) (s seen) {
		faces := e.Roll.Throws[0].Dice
		grades, edge := byTheBook(faces, rating, threats, position)
		got := lists.Map(e.Roll.Parts, func(part Part) Grade { return part.Grade })
		if !slices.Equal(got, grades) || edge != (after.count("Silas", "edge") == 1) {
			t.Fatalf("%v gave %v, want %v with edge %t", faces, got, grades, edge)
		}
		copy(s.grades[:], grades)
		s.edge = edge
		return s
	})
	p := must(c.Preview(move))
	for i, part := range p.Odds.Parts {
		for _, grade := range ThreatRoll.Grades() {
			same(t, played.Chance(func(s seen) bool { return s.grades[i] == grade }).String(), part[grade])
		}
	}
	same(t, fmt.Sprint(threats), len(p.Odds.Parts))
	same(t, played.Chance(func(s seen) bool { return s.edge }).String(), p.Earns["edge"])

	// At stress 7 of 9, only a push that costs 3 overflows: 2d with no 4 or better, a quarter of the time.
	pushed := odds.Then(played, func(s seen) odds.Dist[bool] {
		return odds.Uniform(s.grades[threats-1] != Avoided, false, false, false)
	})
	same(t, pushed.Of(true).String(), p.Odds.TraumaIfResisted)
}

func TestAThreatsPool(t *testing.T) {
	c := deepCuts(0)
	helped := Threat{Action{Base: prowl, Boosts: Boosts{Bargain: true, Helper: "vey"}}, 3}
	same(t, "[{Prowl 2} {bargain 1} {assist 1} {extra threats 2}]", must(c.Preview(helped)).Sources)
	same(t, "[{Prowess 2}]", must(c.Preview(threat(prowess, 0, ""))).Sources)
	refused(t, "could be Prowl or Prowess", errorOf(c.Preview(threat(Base{Trait: "prow"}, 1, ""))))
	same(t, "[plain bargain assist bargain+assist]", lists.Map(c.Compare(helped), func(o Option) string { return o.Name }))

	must(c.TakeHarm("", Severe, "Broken"))
	must(c.TakeHarm("", Moderate, "Shot"))
	same(t, "2d", must(c.Pool(Threat{Action: Action{Base: prowl, Harm: []HarmLevel{Moderate, Severe}}})))

	for want, move := range map[string]Move{
		"no threat roll to make":          threat(prowl, 1, Controlled),
		"threats: 7 is outside":           threat(prowl, 7, ""),
		"over the limit of 30":            threat(dice(30), 2, ""),
		"a push buys nothing":             Threat{Action: Action{Base: prowl, Boosts: Boosts{Push: true}}},
		"it has the threat roll in its p": Action{Base: prowl},
		"Deep Cuts has no vice roll":      Vice{},
	} {
		refused(t, want, errorOf(c.Preview(move)))
	}
	refused(t, "has the action roll in its place", errorOf(crew(Blades(), 0).Preview(threat(prowl, 1, ""))))
}

func TestAPushImprovesOneThreatAStep(t *testing.T) {
	c := deepCuts(0)
	c.show(threat(prowl, 3, Risky), "1642")
	state := func() []any { return []any{c.sheet("").OpenRoll.Grades, c.sheet("").Stress} }
	same(t, "[avoided reduced full] 0", state()...)
	refused(t, "threat 1 is already avoided", errorOf(c.Preview(Resist{Base: prowess, Part: 1})))
	refused(t, "threat: 4 is outside", errorOf(c.Preview(Resist{Base: prowess, Part: 4})))

	c.show(Resist{Base: prowess, Part: 3}, "31")
	same(t, "[avoided reduced reduced] 3", state()...)
	c.show(Resist{Base: prowess}, "61")
	same(t, "[avoided avoided reduced] 4", state()...)
	c.show(Resist{Who: "vey", Base: prowess, Against: &Consequence{For: "silas"}}, "5")
	same(t, "[] 4 2", append(state(), c.sheet("vey").Stress)...)
	same(t, "0", c.show(Resist{Base: prowess}, "66").Marks[0].Cost)

	c.show(threat(prowl, 1, Risky), "11")
	must(c.StartScore())
	refused(t, "left nothing open", errorOf(c.Preview(Resist{Base: prowess, Part: 1})))
}

func TestEdge(t *testing.T) {
	c := deepCuts(0)
	must(c.AddClock("Vault", 8))
	c.show(threat(dice(3), 1, Risky), "666")
	c.show(threat(prowess, 1, Desperate), "66")
	same(t, "2 0 1", c.count("Silas", "edge"), c.count("Vey", "edge"), c.count("Silas", "prowess-xp"))

	onVault := Threat{Action: Action{Base: prowl, Clock: "vault"}}
	refused(t, "only once on a roll", errorOf(c.Preview(using(onVault, "edge", "edge-effect"))))
	same(t, "3d", must(c.Pool(using(onVault, "edge"))))
	c.show(using(onVault, "edge-effect"), "11")
	same(t, "1 3", c.count("Silas", "edge"), c.Clocks[0].Filled)
	must(c.StartDowntime())
	same(t, "0", c.count("Silas", "edge"))
}

func TestAThreatRollFromOutsideIsChecked(t *testing.T) {
	roll := func() Event { return deepCuts(0).show(threat(dice(0), 2, Risky), "625") }
	same(t, "<nil> <nil> [{2 reduced} {1 full}]", roll().Validate(), roll().Audit(), roll().Roll.Parts)
	for want, spoil := range map[string]func(*Roll){
		"these grades":       func(r *Roll) { r.Parts[1].Grade = Avoided },
		`grade "dodged"`:     func(r *Roll) { r.Parts[1].Grade = "dodged" },
		"die: 3 is outside":  func(r *Roll) { r.Parts[1].Die = 3 },
		"a grade and odds":   func(r *Roll) { r.PartCount = 9 },
		"needs 3 dice":       func(r *Roll) { r.Throws[0].Dice = append(r.Throws[0].Dice, 6) },
		"parts of a roll: 0": func(r *Roll) { r.PartCount, r.Parts, r.Odds.Parts = 0, nil, nil },
		"do not add up to 1": func(r *Roll) { r.Odds.Parts[0][Full] = odds.Whole(1) },
	} {
		event := roll()
		spoil(event.Roll)
		err := event.Validate()
		if err == nil {
			err = event.Audit()
		}
		refused(t, want, err)
	}
}
