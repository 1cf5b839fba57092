package form

import (
	"reflect"
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/words"
)

// Contest is a race against a danger clock, with all that its figures depend on.
// Solving one can take longer than a key should, so a form only asks for it.
type Contest struct {
	campaign tracker.Campaign
	question words.PlanQuestion
	// ways are those to weigh for the next roll, the plain one first.
	ways []tracker.Way
	// resist is the roll that would meet the consequence being faced, or nil for the action's own.
	resist tracker.Move
}

// Advice is a contest that has been solved.
type Advice struct {
	contest Contest
	plan    words.Plan
	err     error
}

// Solve works out best play. It shares nothing with the drafts, so it may run on any goroutine.
func (c Contest) Solve() Advice {
	plan, err := c.plan()
	return Advice{contest: c, plan: plan, err: err}
}

// Take keeps advice for as long as a form asks the very same question.
func (all *Drafts) Take(advice Advice) { all.advice = advice }

// unsolved stands in for a figure that is still being worked out.
var unsolved = words.Say(words.Faint, "…")

// planFor returns best play if it is known. If not, the form asks for it.
func (all *Drafts) planFor(d *Draft, contest Contest) *words.Plan {
	switch {
	case !reflect.DeepEqual(contest, all.advice.contest):
		d.Unsolved = &contest
		return nil
	case all.advice.err != nil:
		d.note(words.Useful, words.Say(words.Faint, Explain(all.advice.err)))
		return nil
	default:
		return &all.advice.plan
	}
}

func (c Contest) plan() (words.Plan, error) {
	campaign, q := c.campaign, c.question
	strategy, err := campaign.Solve(q.Contest)
	if err != nil {
		return words.Plan{}, err
	}
	p := words.Plan{
		PlanQuestion: q, WithoutStress: strategy.WithoutStress(),
		Words: campaign.Game.Words, CanResist: campaign.Game.Has(tracker.ResistRoll),
	}
	for _, way := range c.ways {
		move, preview, err := campaign.PreviewBoosted(q.Move, way)
		if err != nil {
			continue // the pool has no room for another die
		}
		option := words.PlanOption{Option: tracker.Option{Name: way.String(), Preview: preview}}
		if option.Win, err = strategy.Win(move); err != nil {
			return words.Plan{}, err
		}
		if way == strategy.Best() {
			p.Best = option
		}
		p.Options = append(p.Options, option)
	}

	unpushed := p.Options[0]
	p.ResistPool = unpushed.ResistWith.Pool
	if q.Facing == 0 {
		return p, nil
	}
	resist := c.resist
	if resist == nil && unpushed.Sheet.ResistModifiers != nil {
		// The roll that was really made has changed the pool.
		action, _ := splitAction(q.Move)
		resist = resistOf(campaign, action)
	}
	if p.Take, p.Resist, err = strategy.Facing(q.Facing, resist); err == nil && resist != nil {
		p.ResistPool, err = campaign.Pool(resist)
	}
	return p, err
}

// Advise answers the shell's question: best play, and the chance of each choice that the player has now.
func Advise(c tracker.Campaign, q words.PlanQuestion) (words.Plan, error) {
	action, boxes := splitAction(q.Move)
	asked := action.Way()
	if preview, refused := c.Preview(q.Move); refused == nil {
		asked = preview.Way() // a push may have gone on acting
	}
	ways := withWay(slices.DeleteFunc(tracker.Ways(), combinesAssist), asked)
	contest := Contest{campaign: c, question: q, ways: ways}
	if resist := resistOf(c, action); q.Facing > 0 && canTickAny(c, resist, boxes) {
		contest.question.Move, contest.resist, boxes = action, tracker.Using{Move: resist, Boxes: boxes}, nil
	}

	plan, err := contest.plan()
	if err != nil {
		return words.Plan{}, err
	}
	for i, option := range plan.Options[1:] {
		plan.Options[1+i].Asked = option.Way() == asked
	}
	return plan, checkBoxes(c, contest.question.Move, asked, boxes)
}

// combinesAssist reports whether a way has an assist on top of another extra die.
func combinesAssist(w tracker.Way) bool { return w.Assist && (w.Push || w.Bargain) }

// withWay adds a way to a list that lacks it.
func withWay(ways []tracker.Way, way tracker.Way) []tracker.Way {
	if slices.Contains(ways, way) {
		return ways
	}
	return append(ways, way)
}

// splitAction returns the action in a move, which is empty if there is none, and the boxes ticked on it.
func splitAction(move tracker.Move) (tracker.Action, []tracker.Box) {
	if using, hasBoxes := move.(tracker.Using); hasBoxes {
		action, inner := splitAction(using.Move)
		return action, slices.Concat(inner, using.Boxes)
	}
	action, _ := move.(tracker.Action)
	return action, nil
}

// resistOf returns the roll that would resist an action's consequence.
func resistOf(c tracker.Campaign, action tracker.Action) tracker.Resist {
	// A trait that matches nothing is refused when the contest is solved.
	if trait, err := tracker.Match("action", action.Trait, c.Game.Actions()); err == nil && action.Trait != "" {
		action.Trait = trait
	}
	return tracker.Resist{Who: action.Who, Base: c.Game.ResistWith(action)}
}

func canTickAny(c tracker.Campaign, move tracker.Move, boxes []tracker.Box) bool {
	return slices.ContainsFunc(boxes, func(box tracker.Box) bool {
		_, err := c.Pool(tracker.Using{Move: move, Boxes: []tracker.Box{box}})
		return err == nil
	})
}

// checkBoxes refuses a box that no way can use, which the plan would pass over
// in silence. It adds a push, because some boxes only pay for one.
func checkBoxes(c tracker.Campaign, move tracker.Move, asked tracker.Way, boxes []tracker.Box) error {
	asked.PushEffect = true
	pushed, err := c.Boosted(move, asked)
	if err != nil {
		return err
	}
	_, err = c.Pool(tracker.Using{Move: pushed.Move, Boxes: boxes})
	return err
}
