package tabs

import (
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// groupTab is a group action, which the screen's character leads.
type groupTab struct {
	panel
	// joins says who follows, where the player has said. The rest of the crew do.
	joins        map[tracker.ID]bool
	guests       []roller.Pool
	synchronized bool
	// shares holds what each player buys, and editing is whose the boxes are.
	shares   map[tracker.ID]*share
	editing  tracker.ID
	assist   assist
	assisted tracker.ID
	boxes    boxes
	// action is the one that the members' other dice were set for.
	action tracker.Trait

	move tracker.Move
}

// share is one player's part in a group action.
type share struct {
	extras
	bonus int
}

func newGroupTab(base panel) *groupTab {
	t := &groupTab{panel: base}
	t.form.Digit = base.set.approach.setPool
	t.reset()
	return t
}

func (*groupTab) Name() string { return "Group" }

func (*groupTab) Rolls() []tracker.Kind { return []tracker.Kind{tracker.GroupRoll} }

func (t *groupTab) Rule() string {
	return t.say("Everyone rolls the same action, and the best roll counts for all. " +
		"The leader takes 1 stress for each roll of 1-3, their own too. " +
		"m chooses the member whom the pushes, the bargain, the harm and the other dice are for. " +
		"A helper must stay out of the group. 6s on different rolls are a critical only for a Synchronized crew.")
}

func (t *groupTab) reset() {
	t.joins, t.guests = map[tracker.ID]bool{}, nil
	t.dropExtras()
}

func (t *groupTab) dropExtras() {
	t.shares, t.editing, t.assist, t.boxes = map[tracker.ID]*share{}, 0, assist{}, boxes{}
	t.form.Rewind()
}

func (t *groupTab) shareOf(id tracker.ID) *share {
	if t.shares[id] == nil {
		t.shares[id] = &share{}
	}
	return t.shares[id]
}

// followAction drops the members' other dice when the action changes, as the leader's are dropped.
func (t *groupTab) followAction() {
	if action := t.set.approach.base.Trait; action != t.action {
		t.action = action
		for _, share := range t.shares {
			share.bonus = 0
		}
	}
}

// follows leaves the crew out of a bare pool, for which they have no rating.
func (t *groupTab) follows(id tracker.ID) bool {
	if joins, hasSaid := t.joins[id]; hasSaid {
		return joins
	}
	return t.set.approach.base.Trait != ""
}

// split returns the characters who roll, the leader first, and those who could assist.
func (t *groupTab) split() (players, helpers []tracker.Character) {
	players = []tracker.Character{t.table().Character}
	for _, ch := range t.table().Teammates() {
		if t.follows(ch.ID) {
			players = append(players, ch)
		} else {
			helpers = append(helpers, ch)
		}
	}
	return players, helpers
}

func (t *groupTab) group(players, helpers []tracker.Character) tracker.Group {
	a, leader := &t.set.approach, t.shareOf(players[0].ID)
	g := tracker.Group{
		Who: players[0].Name, Base: a.base, Stakes: a.stakes, Bonus: a.bonus, Clock: a.clockName(t.table()),
		Boosts: leader.boosts(), Harm: leader.harmRows(), Synchronized: t.synchronized,
	}
	t.assist.addTo(&g.Boosts, helpers)
	for _, ch := range players[1:] {
		p := t.shareOf(ch.ID)
		g.With = append(g.With, tracker.Member{
			Who: ch.Name, Dice: p.bonus, Harm: p.harm,
			Push: p.push, PushEffect: p.pushEffect, PushToAct: p.pushToAct, Bargain: p.bargain,
		})
		if t.assist.on && t.assisted == ch.ID {
			g.AssistTo = ch.Name
		}
	}
	for _, pool := range t.guests {
		g.With = append(g.With, tracker.Member{Dice: int(pool)})
	}
	return g
}

func (t *groupTab) Refresh() {
	table := t.table()
	c := table.ForOdds()
	t.set.approach.keepTo(c.Game.Actions(), table)
	t.followAction()
	players, helpers := t.split()
	ids := characterIDs(players)
	if !slices.Contains(ids, t.editing) {
		t.editing = ids[0]
	}
	if !slices.Contains(ids, t.assisted) {
		t.assist.on = false
	}
	var unticked []string
	for _, ch := range players {
		t.shareOf(ch.ID).follow(c, ch)
		if harm := t.shareOf(ch.ID).unticked(c, ch); harm != "" {
			unticked = append(unticked, fmt.Sprintf("%s (%s)", harm, ch.Name))
		}
	}

	t.begin(doer(table.Character.Name, "leads"))
	t.tense = t.set.approach.stakes.Position == tracker.Desperate
	move, forecast, err := foresee(c, t.group(players, helpers), &t.boxes)
	t.move = move
	t.form.Set(t.fields(players, helpers, forecast.Setup))
	if err != nil {
		t.showRefusal(err)
		return
	}
	t.showAnswer(forecast, view.Join(", ", unticked...))
}

func (t *groupTab) showAnswer(forecast view.Forecast, untickedHarm string) {
	t.showForecast(forecast)
	t.asides = []canvas.Text{canvas.Say(canvas.Bold, forecast.Dice)}
	t.answer = func(r room) (stack widget.Stack) {
		addOutcomeBar(&stack, forecast.Preview, r)
		stack.Space()
		stack.Add(widget.Vital, indented(canvas.From(forecast.Headline)))
		cost := widget.Labelled("Leader's mean cost", view.Decimal(forecast.Odds.MeanCost))
		peril := canvas.Say(canvas.Plain, t.say("   Trauma ")).Then(widget.Peril(forecast.Odds.Trauma))
		stack.Add(widget.Vital, indented(cost.Then(peril)))
		harmNote(&stack, untickedHarm, r.width)
		addChangedStakes(&stack, t.set.approach.stakes, forecast.Stakes)
		if r.height >= 6+len(forecast.Costs) {
			stack.Space()
			stack.Add(widget.Extra, canvas.Indent(1, widget.Chart(forecast.Costs, r.width-1))...)
		}
		return stack
	}
}

func (t *groupTab) Bindings() []pane.Binding { return t.rollKeys("roll", t.roll) }

func (t *groupTab) roll(realDice bool) error {
	players, _ := t.split()
	return t.askThenRoll(players, realDice)
}

// askThenRoll asks about each player's level 3 harm in turn, and then rolls.
func (t *groupTab) askThenRoll(unasked []tracker.Character, realDice bool) error {
	for i, ch := range unasked {
		carryOn := func() error { return t.askThenRoll(unasked[i+1:], realDice) }
		if t.shareOf(ch.ID).askAboutSevereHarm(t.screen, ch, carryOn) {
			t.editing = ch.ID
			return nil
		}
	}
	return t.screen.Roll(pane.Roll{Move: t.move, RealDice: realDice, Then: func(tracker.Entry) {
		t.set.approach.chosen = true
		t.dropExtras()
	}})
}
