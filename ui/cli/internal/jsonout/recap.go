package jsonout

import (
	"time"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/recap"
	"github.com/fitd-cli/fitd/ui/words"
)

type recapJSON struct {
	From       time.Time                   `json:"from,omitzero"`
	To         time.Time                   `json:"to,omitzero"`
	Characters []tallyJSON                 `json:"characters"`
	Rolls      int                         `json:"rolls"`
	Rolled     map[roller.Outcome]int      `json:"rolled"`
	Expected   map[roller.Outcome]number   `json:"expected"`
	Turns      []turnJSON                  `json:"turns"`
	Clocks     []*tickJSON                 `json:"clocks"`
	Counters   map[string]totalJSON        `json:"counters"`
	Grades     map[tracker.Kind]gradesJSON `json:"grades,omitempty"`
}

// gradesJSON sets the grades of one kind of roll against their odds.
type gradesJSON struct {
	Rolled   map[tracker.Grade]int    `json:"rolled"`
	Expected map[tracker.Grade]number `json:"expected"`
}

func grades(tallies map[tracker.Kind]recap.PartsTally) map[tracker.Kind]gradesJSON {
	all := map[tracker.Kind]gradesJSON{}
	for kind, tally := range tallies {
		j := gradesJSON{map[tracker.Grade]int{}, map[tracker.Grade]number{}}
		for _, grade := range kind.Grades() {
			j.Rolled[grade], j.Expected[grade] = tally.Rolled[grade], number{tally.Expected[grade]}
		}
		all[kind] = j
	}
	return all
}

// turnJSON is an engagement, an entanglement or an incarceration.
type turnJSON struct {
	Reading tracker.FortuneReading `json:"reading"`
	Outcome roller.Outcome         `json:"outcome"`
	Verdict string                 `json:"verdict"`
}

type totalJSON struct {
	Before int `json:"before"`
	After  int `json:"after"`
	Amount int `json:"amount"`
	Filled int `json:"filled"`
}

type paymentJSON struct {
	Stress tracker.Stress `json:"stress"`
	For    string         `json:"for"`
	Note   tracker.Note   `json:"note"`
}

type tallyJSON struct {
	Name         tracker.Name         `json:"name"`
	Paid         tracker.Stress       `json:"stress_paid"`
	Cleared      tracker.Stress       `json:"stress_cleared"`
	Payments     []paymentJSON        `json:"payments"`
	Traumas      []tracker.Name       `json:"traumas"`
	Bargains     []tracker.Note       `json:"bargains"`
	XP           map[string]int       `json:"xp"`
	Harm         []harmJSON           `json:"harm"`
	HarmCleared  []harmJSON           `json:"harm_cleared"`
	LevelsHealed int                  `json:"levels_healed"`
	Passed       int                  `json:"traumas_passed,omitempty"`
	Counters     map[string]totalJSON `json:"counters"`
}

// Recap returns the recap of a sitting.
func Recap(r recap.Recap) Value {
	j := recapJSON{
		From: r.From, To: r.To, Characters: []tallyJSON{},
		Rolls: r.Rolls, Rolled: map[roller.Outcome]int{}, Expected: map[roller.Outcome]number{},
		Turns: []turnJSON{}, Clocks: []*tickJSON{}, Counters: totals(r.Counts), Grades: grades(r.Parts),
	}
	for _, e := range r.Turns {
		j.Turns = append(j.Turns, turnJSON{e.Roll.Reading, e.Roll.Outcome, words.TurnResult(e)})
	}
	for _, k := range r.Clocks {
		j.Clocks = append(j.Clocks, tick(k))
	}
	for _, t := range r.Characters {
		j.Characters = append(j.Characters, tally(t))
	}
	for _, outcome := range roller.Outcomes() {
		j.Rolled[outcome], j.Expected[outcome] = r.Rolled[outcome], number{r.Expected[outcome]}
	}
	return j
}

func tally(t recap.Tally) tallyJSON {
	j := tallyJSON{
		Name: t.Name, Payments: []paymentJSON{}, Traumas: list(t.Traumas), Bargains: []tracker.Note{},
		XP: map[string]int{}, Counters: totals(t.Counts),
		Harm: harms(t.Harm), HarmCleared: harms(t.Cleared), LevelsHealed: t.LevelsHealed, Passed: t.Passed,
	}
	j.Paid, j.Cleared = words.StressTotals(t)
	for _, p := range t.Payments {
		j.Payments = append(j.Payments, paymentJSON{p.Stress, words.PaidFor(p, t.Name), p.Event.Note})
	}
	for _, e := range t.Bargains {
		j.Bargains = append(j.Bargains, e.Note)
	}
	for attribute, xp := range t.XP {
		j.XP[key(attribute)] = xp
	}
	return j
}

func totals(counts []tracker.Change) map[string]totalJSON {
	all := map[string]totalJSON{}
	for _, total := range counts {
		all[key(total.Subject)] = totalJSON{total.Before, total.After, total.Amount, total.Filled}
	}
	return all
}
