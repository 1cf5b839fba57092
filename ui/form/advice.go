package form

import (
	"reflect"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/plan"
	"github.com/fitd-cli/fitd/ui/words"
)

// PlanRequest is a race against a danger clock, with all that its figures depend on.
// Solving one can take longer than a key should, so a form only asks for it.
type PlanRequest struct {
	campaign tracker.Campaign
	question plan.Question
}

// Advice is the answer to a [PlanRequest].
type Advice struct {
	request PlanRequest
	plan    plan.Plan
	err     error
}

// Solve works out best play. It shares nothing with the drafts, so it may run on any goroutine.
func (r PlanRequest) Solve() Advice {
	answer, err := plan.Answer(r.campaign, r.question)
	return Advice{request: r, plan: answer, err: err}
}

// Take keeps advice for as long as a form asks the very same question.
func (all *Drafts) Take(advice Advice) { all.advice = advice }

// unsolved stands in for a figure that is still being worked out.
var unsolved = words.Say(words.Faint, "…")

// planFor returns best play if it is known. If not, the form asks for it.
func (all *Drafts) planFor(d *Draft, s State, question plan.Question) *plan.Plan {
	switch request := (PlanRequest{s.forOdds, question}); {
	case !reflect.DeepEqual(request, all.advice.request):
		d.Unsolved = &request
		return nil
	case all.advice.err != nil:
		d.note(words.Useful, words.Say(words.Faint, Explain(all.advice.err)))
		return nil
	default:
		return &all.advice.plan
	}
}
