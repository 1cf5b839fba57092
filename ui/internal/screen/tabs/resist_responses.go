package tabs

import (
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// response is one way to meet a consequence.
type response struct {
	who   tracker.Character
	armor []tracker.Armor
	rolls bool
}

func (r response) isSame(other response) bool {
	return r.who.ID == other.who.ID && r.rolls == other.rolls && slices.Equal(r.armor, other.armor)
}

// against returns the consequence with a response set against it.
func (t *resistTab) against(r response) tracker.Consequence {
	q := t.named()
	q.Armor, q.Avoid = r.armor, t.avoid && (r.rolls || len(r.armor) > 0)
	if target := t.table().Character; r.who.ID != target.ID {
		q.For = target.Name
	}
	return q
}

func (t *resistTab) resistBy(r response) tracker.Resist {
	resist := tracker.Resist{Who: r.who.Name, Base: t.base(), Bonus: t.bonus, Part: t.openPart()}
	if against := t.against(r); t.isNamed() || against.For != "" || len(against.Armor) > 0 {
		resist.Against = &against
	}
	return resist
}

// pricedResponse is a row of the table of responses.
type pricedResponse struct {
	response
	label, price string
	trauma       odds.Fraction
	// changes and tick are what is left of the consequence.
	changes  []tracker.Change
	tick     tracker.Tick
	chosen   bool
	priority widget.Priority
}

// responses prices the usual ways to meet the consequence, and the chosen one.
func (t *resistTab) responses(c tracker.Campaign, chosenRoll tracker.Preview) []pricedResponse {
	target, chosen := t.table().Character, t.chosen()
	rows := []pricedResponse{{response: response{who: target, rolls: true}, priority: widget.Major}}
	if unspent := slices.DeleteFunc(tracker.Armors(), isSpentBy(target)); len(unspent) > 0 {
		spendArmor := response{who: target, armor: unspent[:1]}
		rows = append(rows, pricedResponse{response: spendArmor, priority: widget.Useful})
	}
	const mostProtectors = 5
	teammates := t.table().Teammates()
	for _, teammate := range teammates[:min(len(teammates), mostProtectors)] {
		rows = append(rows, pricedResponse{response: response{who: teammate, rolls: true}, priority: widget.Detail})
	}
	takeIt := response{who: target}
	isListed := slices.ContainsFunc(rows, func(row pricedResponse) bool { return row.isSame(chosen) })
	if !isListed && !chosen.isSame(takeIt) {
		rows = append(rows, pricedResponse{response: chosen})
	}
	rows = append(rows, pricedResponse{response: takeIt, priority: widget.Major})

	var priced []pricedResponse
	for _, row := range rows {
		row.chosen = row.isSame(chosen)
		if row.chosen {
			row.priority = widget.Vital
		}
		// A response that the rules refuse is not on offer.
		if t.price(&row, c, chosenRoll) == nil {
			priced = append(priced, row)
		}
	}
	return priced
}

// price fills in a row. The campaign is a copy, so facing the consequence on it changes nothing.
func (t *resistTab) price(row *pricedResponse, c tracker.Campaign, chosenRoll tracker.Preview) (err error) {
	isProtecting := row.who.ID != t.table().Character.ID
	if !row.rolls {
		event, err := c.Face(row.who.Name, t.against(row.response))
		row.price, row.changes, row.tick = "0", event.Changes, event.Tick
		switch {
		case isProtecting:
			row.label = protectorLabel(row.who, "")
		case len(row.armor) > 0:
			row.label = "Spend " + view.Join("+", row.armor...)
		default:
			row.label = "Take it"
		}
		return err
	}
	preview := chosenRoll
	if !row.chosen {
		if preview, err = c.Preview(t.resistBy(row.response)); err != nil {
			return err
		}
	}
	row.label = t.say("Resist") + " " + preview.Pool().String()
	if isProtecting {
		row.label = protectorLabel(row.who, preview.Pool().String())
	} else if len(row.armor) > 0 {
		row.label += " + armor"
	}
	row.price = view.Decimal(preview.Odds.MeanCost)
	row.trauma, row.changes, row.tick = preview.Odds.Trauma, preview.Changes, preview.Tick
	return nil
}

func protectorLabel(ch tracker.Character, pool string) string {
	return view.Join(" ", canvas.Say(canvas.Plain, string(ch.Name)).Clip(6).String(), "instead", pool)
}

// left says what remains of a named consequence.
func (row pricedResponse) left() canvas.Text {
	for _, change := range row.changes {
		if change.Kills() {
			return canvas.Say(canvas.Alarm, "FATAL")
		}
		if change.Kind == tracker.HarmChange {
			return canvas.Sayf(canvas.Bad, "harm %d", change.After)
		}
	}
	if row.tick.Ticks > 0 {
		return canvas.Sayf(canvas.Bad, "%d/%d", row.tick.After, row.tick.Segments)
	}
	return canvas.Say(canvas.Success, "none")
}

func (t *resistTab) showResponses(c tracker.Campaign, f view.Forecast) {
	rows := t.responses(c, f.Preview)
	for _, row := range rows {
		if row.chosen && !row.rolls && slices.ContainsFunc(row.changes, tracker.Change.Kills) {
			t.alarms = append(t.alarms, doer(row.who.Name, "takes FATAL harm"))
		}
	}
	race := t.facing(c)
	// With nothing named and nobody to protect, there is only the roll to weigh.
	isOnlyARoll := !t.isNamed() && race == nil && len(t.table().Teammates()) == 0 && !t.noRoll
	t.answer = func(r room) (stack widget.Stack) {
		if isOnlyARoll {
			addChances(&stack, f.Costs, r, len(f.Facts))
			addFacts(&stack, f.Facts, r.width)
			return stack
		}
		t.addResponses(&stack, rows, race)
		if !t.noRoll {
			stack.Space()
			addCosts(&stack, f, room{r.width, r.height - len(rows) - 2, r.theme})
			addSources(&stack, f, r)
		}
		return stack
	}
}

// addCosts adds the chance of each cost, in the room that the table of responses leaves.
func addCosts(stack *widget.Stack, f view.Forecast, r room) {
	stack.Add(widget.Detail, indented(widget.SplitBar(f.Costs, r.width-1, r.theme)))
	lines := widget.Chart(f.Costs, r.width-1)
	if len(lines)+1 > r.height {
		lines = widget.Legend(f.Costs, r.width-1)
	}
	if len(lines) <= r.height {
		stack.Add(widget.Extra, canvas.Indent(1, lines)...)
	}
	if next := f.NextResists; len(next) == 4 {
		chances := view.Join("  ", view.Percent(next[1]), view.Percent(next[2]), view.Percent(next[3]))
		label := canvas.Say(canvas.Faint, f.Words.Say("Trauma in 2, 3, 4 resists  "))
		stack.Add(widget.Extra, indented(label.Add(canvas.Plain, chances)))
	}
}

func (t *resistTab) addResponses(stack *widget.Stack, rows []pricedResponse, race *facing) {
	const labels, prices, perils, lefts = 18, 4, 8, 7
	header := canvas.Say(canvas.Faint, t.say("Mean stress")).Clip(labels + prices).PadLeft(labels + prices)
	header = header.Then(perilHeading(t.table().Words(), perils))
	if t.isNamed() {
		header = header.Then(canvas.Say(canvas.Faint, " After").Pad(lefts))
	}
	if race != nil {
		header = header.Then(canvas.Say(canvas.Faint, " "+string(race.progress)).Clip(6)).Add(canvas.Faint, " first")
	}
	stack.Add(widget.Vital, header)
	for _, row := range rows {
		ink := canvas.Plain
		if row.chosen {
			ink = canvas.Bold
		}
		line := widget.Pointer(row.chosen).Add(ink, " "+row.label).Fit(labels)
		line = line.Then(canvas.Say(ink, row.price).PadLeft(prices)).Then(widget.Peril(row.trauma).PadLeft(perils))
		if t.isNamed() {
			line = line.Then(indented(row.left()).Pad(lefts))
		}
		if race != nil && row.who.ID == t.table().Character.ID && len(row.armor) == 0 {
			line = line.Then(race.figure(row.rolls, ink))
		}
		stack.Add(row.priority, line)
	}
	if race != nil && !t.isNamed() {
		note := fmt.Sprintf(" If it is %s on %s: w makes it so.", view.Count(t.size, "tick"), race.danger)
		stack.Add(widget.Useful, canvas.Say(canvas.Faint, note))
	}
}
