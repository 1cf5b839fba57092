package report

import (
	"fmt"
	"strings"
	"time"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
)

type characterJSON struct {
	Name        tracker.Name              `json:"name"`
	Stress      tracker.Stress            `json:"stress"`
	StressBoxes tracker.Stress            `json:"stress_boxes"`
	Traumas     []tracker.Name            `json:"traumas"`
	TraumaLimit int                       `json:"trauma_limit"`
	Retired     bool                      `json:"retired"`
	Dead        bool                      `json:"dead"`
	Actions     map[string]tracker.Rating `json:"actions"`
	Attributes  map[string]tracker.Rating `json:"attributes"`
	ResistDice  map[string]int            `json:"resist_dice"`
	Harm        []tracker.Harm            `json:"harm"`
	Healing     int                       `json:"healing"`
	SpentArmor  []tracker.Armor           `json:"spent_armor"`
}

func key(trait tracker.Trait) string { return strings.ToLower(string(trait)) }

// list makes an empty list [] rather than null.
func list[T any](items []T) []T { return append([]T{}, items...) }

// StatusJSON returns the sheets and clocks of a campaign.
func StatusJSON(name string, c tracker.Campaign) JSON {
	var characters []characterJSON
	for _, ch := range c.Characters {
		j := characterJSON{
			ch.Name, ch.Stress, ch.StressBoxes, list(ch.Traumas), ch.TraumaLimit, ch.Retired(), ch.Dead(),
			map[string]tracker.Rating{},
			map[string]tracker.Rating{},
			map[string]int{},
			list(ch.Harm), ch.Healing, list(ch.SpentArmor),
		}
		for _, action := range c.Game.Actions() {
			j.Actions[key(action)] = ch.Ratings[action]
		}
		for _, attribute := range c.Game.Attributes {
			j.Attributes[key(attribute.Name)], j.ResistDice[key(attribute.Name)] = ch.Attribute(attribute), ch.ResistDice[attribute.Name]
		}
		characters = append(characters, j)
	}
	return struct {
		Campaign   string          `json:"campaign"`
		Game       tracker.Name    `json:"game"`
		Active     tracker.Name    `json:"active"`
		Characters []characterJSON `json:"characters"`
		Clocks     []tracker.Clock `json:"clocks"`
	}{name, c.Game.Name, c.Active, characters, list(c.Clocks)}
}

// GameJSON returns a game under the keys of its file.
func GameJSON(g tracker.Game) JSON {
	costs := map[string]tracker.Stress{"critical": g.ResistCost[roller.Sixes]}
	for reading := range roller.Sixes - 1 {
		costs[fmt.Sprint(reading+1)] = g.ResistCost[reading+1]
	}
	return struct {
		tracker.Game
		ResistCost map[string]tracker.Stress `json:"resist_cost"`
	}{g, costs}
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

// RecapJSON returns the recap of a sitting.
func RecapJSON(r tracker.Recap) JSON {
	tallies := []tallyJSON{}
	for _, t := range r.Characters {
		j := tallyJSON{Name: t.Name, Payments: []paymentJSON{}, Traumas: list(t.Traumas), Bargains: []tracker.Note{}, XP: map[string]int{}}
		j.Paid, j.Cleared = totals(t)
		for _, p := range t.Payments {
			j.Payments = append(j.Payments, paymentJSON{p.Stress, reason(p), p.Event.Note})
		}
		for _, e := range t.Bargains {
			j.Bargains = append(j.Bargains, e.Note)
		}
		for attribute, xp := range t.XP {
			j.XP[key(attribute)] = xp
		}
		tallies = append(tallies, j)
	}
	rolled, expected := map[roller.Outcome]int{}, map[roller.Outcome]number{}
	for _, outcome := range roller.Outcomes() {
		rolled[outcome], expected[outcome] = r.Rolled[outcome], number{r.Expected[outcome]}
	}
	return struct {
		From       time.Time                 `json:"from,omitzero"`
		To         time.Time                 `json:"to,omitzero"`
		Characters []tallyJSON               `json:"characters"`
		Rolls      int                       `json:"rolls"`
		Rolled     map[roller.Outcome]int    `json:"rolled"`
		Expected   map[roller.Outcome]number `json:"expected"`
	}{r.From, r.To, tallies, r.Rolls, rolled, expected}
}
