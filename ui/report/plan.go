package report

import (
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/jsonout"
	"github.com/fitd-cli/fitd/ui/internal/term"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// PlanQuestion is what [Plan] is asked.
type PlanQuestion struct {
	tracker.Contest
	// Clock and DangerClock name the two clocks, and may be empty.
	Clock, DangerClock tracker.Name
	// Facing is the ticks of a consequence that is on the table, or 0 for none.
	Facing int
}

// Plan answers whether to push, or whether to resist, in a race against a danger clock.
func Plan(c tracker.Campaign, question PlanQuestion) (Answer, error) {
	plan, err := view.Advise(c, view.PlanQuestion(question))
	if err != nil {
		return Answer{}, err
	}
	return Answer{
		lines: func(t term.Theme) []string {
			panel := t.Plan(view.DescribePlan(plan), textWidth)
			if !c.Blank() {
				panel.Title = string(plan.Best.Sheet.Name) + ": " + panel.Title
			}
			return t.Whole(panel)
		},
		json: func() jsonout.Value { return jsonout.Plan(plan) },
	}, nil
}
