package tabs

import (
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/live"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

type groupTab struct {
	panel
	// joins says who follows, where the player has said. The rest of the crew do.
	joins        map[tracker.ID]bool
	guests       []roller.Pool
	synchronized bool
	// parts holds what each player buys, and editing is whose the boxes are.
	parts    map[tracker.ID]*part
	editing  tracker.ID
	assist   assist
	assisted tracker.ID
	boxes    boxes
	// action is the one that the members' other dice were set for.
	action tracker.Trait

	move tracker.Move
}

// part is one player's share of a group action.
type part struct {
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
	return t.say("Everyone rolls the same action, and the best roll counts for all. The leader takes 1 stress for each roll " +
		"of 1-3, their own too. m chooses the member whom the pushes, the bargain, the harm and the other dice are for. " +
		"A helper must stay out of the group. 6s on different rolls are a critical only for a Synchronized crew.")
}

func (t *groupTab) reset() {
	t.joins, t.guests = map[tracker.ID]bool{}, nil
	t.dropExtras()
}

func (t *groupTab) dropExtras() {
	t.parts, t.editing, t.assist, t.boxes = map[tracker.ID]*part{}, 0, assist{}, boxes{}
	t.form.Rewind()
}

func (t *groupTab) partOf(id tracker.ID) *part {
	if t.parts[id] == nil {
		t.parts[id] = &part{}
	}
	return t.parts[id]
}

// followAction drops the members' other dice when the action changes, as the leader's are dropped.
func (t *groupTab) followAction() {
	if action := t.set.approach.base.Trait; action != t.action {
		t.action = action
		for _, part := range t.parts {
			part.bonus = 0
		}
	}
}

// follows leaves the crew out of a bare pool, for which they have no rating.
func (t *groupTab) follows(id tracker.ID) bool {
	joins, hasSaid := t.joins[id]
	return joins || !hasSaid && t.set.approach.base.Trait != ""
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
	a, leader := &t.set.approach, t.partOf(players[0].ID)
	g := tracker.Group{
		Who: players[0].Name, Base: a.base, Stakes: a.stakes, Bonus: a.bonus, Clock: a.clockName(t.table()),
		Boosts: leader.boosts(), Harm: leader.harmRows(), Synchronized: t.synchronized,
	}
	t.assist.addTo(&g.Boosts, helpers)
	for _, ch := range players[1:] {
		p := t.partOf(ch.ID)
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
		t.partOf(ch.ID).follow(c, ch)
		if harm := t.partOf(ch.ID).unticked(c, ch); harm != "" {
			unticked = append(unticked, fmt.Sprintf("%s (%s)", harm, ch.Name))
		}
	}

	t.begin(doer(table.Character.Name, "leads"))
	t.tense = t.set.approach.stakes.Position == tracker.Desperate
	var forecast view.Forecast
	move, err := t.boxes.apply(c, t.group(players, helpers))
	if t.move = move; err == nil {
		forecast, err = view.Foresee(c, move, 0)
	}
	t.form.Set(t.fields(players, helpers, forecast.Setup))
	if err != nil {
		t.showRefusal(err)
		return
	}
	t.showForecast(forecast)
	t.asides = []canvas.Text{canvas.Say(canvas.Bold, forecast.Dice)}
	t.answer = func(r room) (stack widget.Stack) {
		addOutcomeBar(&stack, forecast.Preview, r)
		stack.Space()
		stack.Add(widget.Vital, indented(canvas.From(forecast.Headline)))
		cost := widget.Labelled("Leader's mean cost", view.Decimal(forecast.Odds.MeanCost))
		peril := canvas.Say(canvas.Plain, t.say("   Trauma ")).Then(widget.Peril(forecast.Odds.Trauma))
		stack.Add(widget.Vital, indented(cost.Then(peril)))
		harmNote(&stack, view.Join(", ", unticked...), r.width)
		addChangedStakes(&stack, t.set.approach.stakes, forecast.Stakes)
		if r.height >= 6+len(forecast.Costs) {
			stack.Space()
			stack.Add(widget.Extra, canvas.Indent(1, widget.Chart(forecast.Costs, r.width-1))...)
		}
		return stack
	}
}

func (t *groupTab) fields(players, helpers []tracker.Character, setup tracker.Setup) []widget.Field {
	table, approach := t.table(), &t.set.approach
	c := table.Campaign
	ch, _ := live.Find(c, t.editing)
	part, bonus := t.partOf(ch.ID), &approach.bonus
	if ch.ID != players[0].ID {
		bonus = &part.bonus
	}

	fields := approach.fields(t.screen, c.Game.Actions())
	if len(players) > 1 {
		text := canvas.Say(canvas.Faint, "boxes: ").Then(canvas.Say(canvas.Bold, string(ch.Name)).Clip(8))
		whose := widget.Choice("m", "Whose push and harm", text, &t.editing, characterIDs(players))
		whose.Place, whose.Pinned = widget.InLine, true
		fields = append(fields, whose)
	}
	isTheirs := func(offer tracker.Offer) bool {
		isAPlayers := slices.ContainsFunc(players, func(other tracker.Character) bool { return other.Name == offer.Who })
		return offer.Who == ch.Name || !isAPlayers || offer.Name == tracker.SetUpBox
	}
	fields = slices.Concat(fields,
		part.boostFields(t.screen),
		[]widget.Field{t.assistField(helpers)},
		t.memberFields(setup),
		part.harmFields(c, ch),
		part.pushToActField(c, ch),
		t.boxes.fields(t.screen, ch.Name, isTheirs, part.addPush),
		[]widget.Field{otherDice(bonus)},
	)
	// A crew that has the ability needs no box for it.
	if t.synchronized || !setup.Synchronized {
		fields = append(fields, widget.Toggle("", "Synchronized", &t.synchronized))
	}
	return withBoxKeys(fields)
}

// assistField gives the one assist to the player whose boxes are showing.
func (t *groupTab) assistField(helpers []tracker.Character) widget.Field {
	field := t.assist.field(&t.panel, helpers)
	field.On = t.assist.on && t.assisted == t.editing
	press, change := field.Press, field.Change
	field.Press = func() error {
		t.assist.on, t.assisted = field.On, t.editing
		return press()
	}
	field.Change = func(by int) error {
		t.assist.on, t.assisted = field.On, t.editing
		return change(by)
	}
	return field
}

func (t *groupTab) memberFields(setup tracker.Setup) []widget.Field {
	var fields []widget.Field
	for _, ch := range t.table().Teammates() {
		field := widget.Tick("", string(ch.Name)+" follows", t.follows(ch.ID), pane.Always(func() {
			t.joins[ch.ID] = !t.follows(ch.ID)
		}))
		field.Text = canvas.Say(canvas.Plain, string(ch.Name)).Clip(10)
		for _, throw := range setup.Throws {
			if throw.Who == ch.Name {
				field.Text = field.Text.Add(canvas.Faint, " "+throw.Pool.String())
			}
		}
		part, rating := t.partOf(ch.ID), int(ch.Ratings[t.set.approach.base.Trait])
		field.Focus = func() { t.editing = ch.ID }
		field.Add = func(by int) error { return otherDice(&part.bonus).Change(by) }
		field.Digit = func(dice int) error {
			part.bonus = dice - rating
			return nil
		}
		fields = append(fields, field.At(widget.InLine))
	}
	for i := range t.guests {
		guest := widget.Number("", fmt.Sprint("Guest ", i+1), &t.guests[i], 0, roller.MaxPool)
		guest.Text, guest.Add = widget.Labelled("Guest", t.guests[i]), guest.Change
		guest.Digit = func(dice int) error {
			t.guests[i] = roller.Pool(dice)
			return nil
		}
		guest.Remove = pane.Always(func() { t.guests = slices.Delete(t.guests, i, i+1) })
		fields = append(fields, guest.At(widget.InLine))
	}
	add := widget.Button("g", "Add a guest", pane.Always(func() {
		t.guests = append(t.guests, 1)
		t.form.Focus(fmt.Sprint("Guest ", len(t.guests)))
		t.screen.Say("A digit sets the guest's dice, and x removes them.")
	}))
	add.Text = canvas.Say(canvas.Plain, "Guest")
	return append(fields, add.At(widget.InLine))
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
		if t.partOf(ch.ID).askAboutSevereHarm(t.screen, ch, carryOn) {
			t.editing = ch.ID
			return nil
		}
	}
	return t.screen.Roll(pane.Roll{Move: t.move, RealDice: realDice, Then: func(tracker.Entry) {
		t.set.approach.chosen = true
		t.dropExtras()
	}})
}
