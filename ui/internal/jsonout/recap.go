package jsonout

import (
	"time"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

type recapJSON struct {
	From       time.Time                 `json:"from,omitzero"`
	To         time.Time                 `json:"to,omitzero"`
	Characters []tallyJSON               `json:"characters"`
	Rolls      int                       `json:"rolls"`
	Rolled     map[roller.Outcome]int    `json:"rolled"`
	Expected   map[roller.Outcome]number `json:"expected"`
}

type paymentJSON struct {
	Stress tracker.Stress `json:"stress"`
	For    string         `json:"for"`
	Note   tracker.Note   `json:"note"`
}

type tallyJSON struct {
	Name     tracker.Name   `json:"name"`
	Paid     tracker.Stress `json:"stress_paid"`
	Cleared  tracker.Stress `json:"stress_cleared"`
	Payments []paymentJSON  `json:"payments"`
	Traumas  []tracker.Name `json:"traumas"`
	Bargains []tracker.Note `json:"bargains"`
	XP       map[string]int `json:"xp"`
}

// Recap returns the recap of a sitting.
func Recap(r tracker.Recap) Value {
	j := recapJSON{
		From: r.From, To: r.To, Characters: []tallyJSON{},
		Rolls: r.Rolls, Rolled: map[roller.Outcome]int{}, Expected: map[roller.Outcome]number{},
	}
	for _, t := range r.Characters {
		j.Characters = append(j.Characters, tally(t))
	}
	for _, outcome := range roller.Outcomes() {
		j.Rolled[outcome], j.Expected[outcome] = r.Rolled[outcome], number{r.Expected[outcome]}
	}
	return j
}

func tally(t tracker.Tally) tallyJSON {
	j := tallyJSON{
		Name: t.Name, Payments: []paymentJSON{}, Traumas: list(t.Traumas), Bargains: []tracker.Note{}, XP: map[string]int{},
	}
	j.Paid, j.Cleared = view.StressTotals(t)
	for _, p := range t.Payments {
		j.Payments = append(j.Payments, paymentJSON{p.Stress, view.PaidFor(p), p.Event.Note})
	}
	for _, e := range t.Bargains {
		j.Bargains = append(j.Bargains, e.Note)
	}
	for attribute, xp := range t.XP {
		j.XP[key(attribute)] = xp
	}
	return j
}
