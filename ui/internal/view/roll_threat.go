package view

import (
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
)

func tellThreat(s *Story, e tracker.Event) {
	tellRoll(s, e)
	r := e.Roll
	s.Subject = Join(" ", string(r.Trait), r.Pool().String())
	s.Deed = inPosition("faces "+Count(len(r.Parts), "threat")+" with "+s.Subject, r.Position)

	var grades []tracker.Grade
	var counted []int
	var meanings, avoided []string
	s.Throws[0].Tones = map[int]Tone{}
	for i, part := range r.Parts {
		s.Throws[0].Tones[part.Die] = GradeTone(e.Kind, part.Grade)
		grades, counted = append(grades, part.Grade), append(counted, part.Die)
		meanings = append(meanings, threatMeaning(i+1, len(r.Parts), part.Grade))
		avoided = append(avoided, Percent(r.Odds.Parts[i][tracker.Avoided]))
	}
	s.Throws[0].Dice, s.Throws[0].Outcome = dice(r.Throws[0].Dice, counted), r.Outcome
	// The last threat has the worst die, and so sets the tone.
	s.Verdict, s.Tone = Title(threatVerdict(grades)), GradeTone(e.Kind, grades[len(grades)-1])
	s.Meaning = Title(Join("; ", meanings...)) + "."
	short := "avoided " + avoided[len(avoided)-1]
	if len(avoided) > 1 {
		short = "all " + short
	}
	s.tellOdds("avoided "+Join(", ", avoided...), short)
	s.tellRiskOfAction(r)
}

// threatVerdict lists two grades, and counts more: "avoided, full", or "1 avoided, 2 full".
func threatVerdict(grades []tracker.Grade) string {
	distinct := slices.Compact(slices.Clone(grades))
	switch {
	case len(grades) == len(distinct):
		return Join(", ", grades...)
	case len(distinct) == 1:
		return "all " + string(grades[0])
	}
	var counts []string
	for _, grade := range distinct {
		others := slices.DeleteFunc(slices.Clone(grades), func(g tracker.Grade) bool { return g == grade })
		counts = append(counts, fmt.Sprint(len(grades)-len(others), " ", grade))
	}
	return Join(", ", counts...)
}

func threatMeaning(threat, threats int, grade tracker.Grade) string {
	name := fmt.Sprint("threat ", threat)
	if threats == 1 {
		name = "the threat"
	}
	if grade == tracker.Full {
		return name + " lands in full"
	}
	return name + " is " + string(grade)
}

// lookAheadThreat tries whichever of a bargain and an assist the roll lacks.
func lookAheadThreat(p *Prospect, c tracker.Campaign, move tracker.Move) error {
	if p.Bargain && p.Assist || p.Pool() == roller.MaxPool {
		return nil
	}
	boosts := p.Boosts
	if boosts.Assist {
		boosts.Push, boosts.Bargain = false, true
	}
	boosts.Assist = true
	boosted, err := c.Boosted(move, boosts)
	if err != nil {
		return err
	}
	preview, err := c.Preview(boosted)
	if preview.Throws != nil && preview.Pool() > p.Pool() {
		p.OneMoreDie = preview.Odds
	}
	return err
}

func describeThreat(f *Forecast) {
	pushed := perilFigure(f.Words.Say("Trauma if resisted"), f.Odds.TraumaIfResisted)
	assumes := f.Words.Say("After each roll that leaves a threat, you resist once.")
	if f.NoResistRoll {
		pushed = perilFigure(f.Words.Say("Trauma now"), f.Odds.Trauma)
		assumes = "Every roll is made and paid for."
	}
	f.Facts = append([]Fact{{ownStress(f.Preview), pushed, Vital}}, stakesFacts(f.Setup)...)
	for _, note := range ThreatNotes(*f) {
		f.Facts = append(f.Facts, Fact{Label: note, Weight: Useful})
	}
	if f.Run.Trauma != nil {
		f.Several = traumaSeries(f.Words, f.Run)
		f.Several.Assumes = assumes
	}
}

// ThreatNotes tells how a pool with no dice of its own is read, and what a
// bargain or an assist would make of the chance to avoid each threat.
func ThreatNotes(f Forecast) []Text {
	var notes []Text
	if int(f.Pool()) < len(f.Parts) && len(f.Parts) > 1 {
		notes = append(notes, Say(Faint, "The first die is the lower of two."))
	}
	if f.OneMoreDie.Parts == nil {
		return notes
	}
	var chances []string
	for _, part := range f.OneMoreDie.Parts {
		chances = append(chances, Percent(part[tracker.Avoided]))
	}
	return append(notes, Say(Faint, "With +1d, avoided: ").Add(Plain, Join(", ", chances...)))
}

// threatTables has a row for each threat of up to three. A column is the pool before further threats add to it.
func threatTables(game tracker.Game, _ tracker.Stress) ([]Table, error) {
	const mostThreats = 3
	avoided := Table{Key: "threat_avoided", Title: "A threat is avoided, by your own dice", Corner: "Threat"}
	full := Table{Key: "threat_full", Title: "A risky threat lands in full, by your own dice", Corner: "Threat"}
	for threats := 1; threats <= mostThreats; threats++ {
		pools, err := everyPool(tracker.NewCampaign(game), func(pool roller.Pool) tracker.Move {
			return tracker.Threat{Action: tracker.Action{Base: tracker.Base{Pool: pool}}, Threats: threats}
		})
		if err != nil {
			return nil, err
		}
		for i := range threats {
			label := fmt.Sprint(i+1, " of ", threats)
			avoided.addRow(label, pools, func(o tracker.Odds) odds.Fraction { return o.Parts[i][tracker.Avoided] })
			full.addRow(label, pools, func(o tracker.Odds) odds.Fraction { return o.Parts[i][tracker.Full] })
		}
	}
	return []Table{avoided, full}, nil
}
