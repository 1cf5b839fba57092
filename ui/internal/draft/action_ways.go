package draft

import (
	"slices"
	"strings"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// way is one way to push an action, with its odds.
type way struct {
	boosts   tracker.Boosts
	preview  tracker.Preview
	isChosen bool
}

// compareWays answers "should I push?" with the same action, bought in each way.
func (all *Drafts) compareWays(d *Draft, s State, move tracker.Move, chosen tracker.Preview) {
	progress, danger := s.clock(all.approach.clock), s.clock(all.approach.raced(s))
	isRace := progress.ID != 0 && danger.ID != 0

	// Effect changes no chance outside a race, and a lone player seldom has two sorts of help.
	wanted := slices.DeleteFunc(tracker.Ways(), func(b tracker.Boosts) bool {
		return b.PushEffect && !isRace || combinesAssist(b) && len(s.teammates()) == 0
	})
	wanted = withWay(wanted, chosen.Boosts)
	var ways []way
	for _, boosts := range wanted {
		if boosts.Way() == chosen.Way() {
			ways = append(ways, way{boosts, chosen, true})
		} else if _, preview, err := s.forOdds.PreviewBoosted(move, boosts); err == nil {
			ways = append(ways, way{boosts, preview, false}) // one that the rules refuse is not on offer
		}
	}
	ways = withoutRepeats(ways, isRace)

	comparison := &d.Forecast.Comparison
	comparison.Headings = []Heading{{"4 or better", "4+"}, {"6 or better", "6+"}, perilHeading(s, chosen)}
	for _, w := range ways {
		comparison.Rows = append(comparison.Rows, w.row())
	}
	if isRace {
		contest := tracker.Contest{Move: move, Progress: progress.Left(), Danger: danger.Left()}
		question := view.PlanQuestion{Contest: contest}
		plan := all.planFor(d, Contest{campaign: s.forOdds, question: question, ways: wanted})
		comparison.Headings = append(comparison.Headings, heading(string(progress.Name)+" first"))
		addWins(comparison.Rows, ways, plan)
	}
}

// perilHeading says what the chance of trauma takes for granted.
func perilHeading(s State, p tracker.Preview) Heading {
	words := s.Words()
	if !s.Campaign.Game.Has(tracker.ResistRoll) {
		return heading(words.Say("Trauma"))
	}
	pool := p.ResistWith.Pool
	return Heading{words.Sayf("Trauma, if you then resist with %v", pool), words.Sayf("Trauma, resist %v", pool)}
}

// withoutRepeats leaves out a way whose figures are the chosen one's, or an earlier one's.
func withoutRepeats(ways []way, isRace bool) []way {
	var kept []way
	for _, w := range ways {
		repeats := func(other way) bool {
			a, b := w.preview, other.preview
			// A race also turns on the effect and on the stress that is left.
			winsAsOften := !isRace || a.Effect == b.Effect && a.UpFront[0].Cost == b.UpFront[0].Cost
			return a.Pool() == b.Pool() && a.Odds.TraumaIfResisted.Cmp(b.Odds.TraumaIfResisted) == 0 && winsAsOften
		}
		repeatsChosen := slices.ContainsFunc(ways, func(other way) bool { return other.isChosen && repeats(other) })
		if w.isChosen || !repeatsChosen && !slices.ContainsFunc(kept, repeats) {
			kept = append(kept, w)
		}
	}
	return kept
}

func (w way) row() Row {
	b, o := w.boosts, w.preview.Odds
	row := Row{
		Label: view.Title(strings.ReplaceAll(b.Way(), "push-effect", "effect")),
		Figures: []view.Text{
			plain(view.Percent(o.FourPlus())), plain(view.Percent(o.SixPlus())), view.Peril(o.TraumaIfResisted),
		},
		Chosen: w.isChosen,
	}
	switch {
	case w.isChosen:
		row.Weight = view.Vital
	case b == tracker.Boosts{}, b == tracker.Boosts{Push: true}:
		row.Weight = view.Major
	case b == tracker.Boosts{Bargain: true}:
		row.Weight = view.Useful
		if !w.preview.Price.IsNamed() {
			row.Label = "Free +1d" // it stands for an assist too
		}
	case b == tracker.Boosts{PushEffect: true}:
		row.Weight = view.Useful
	}
	return row
}

// addWins gives each row its chance of filling the clock first, and marks the best.
func addWins(rows []Row, ways []way, plan *view.Plan) {
	if plan == nil {
		for i := range rows {
			rows[i].Figures = append(rows[i].Figures, unsolved)
		}
		return
	}
	wins := map[string]float64{}
	for _, option := range plan.Options {
		wins[option.Name] = option.Win
	}
	helpWinsMore := slices.ContainsFunc(ways, func(w way) bool { return wins[w.boosts.Way()] > plan.Best.Win })
	for i, w := range ways {
		rows[i].Figures = append(rows[i].Figures, plain(view.Chance(wins[w.boosts.Way()])))
		if w.boosts.Way() != plan.Best.Name || plan.Best.Win == 0 {
			continue
		}
		rows[i].Remark, rows[i].Weight = "best", max(rows[i].Weight, view.Major)
		if helpWinsMore {
			rows[i].Remark = "best on your own"
		}
	}
}
