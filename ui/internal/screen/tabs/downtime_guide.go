package tabs

import (
	"fmt"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// showGuide says what comes next in downtime, and who has done what.
func (t *downtimeTab) showGuide() {
	c := t.table().Campaign
	if c.Phase != tracker.Downtime {
		return
	}
	step := indented(t.nextStep())
	t.notes = func(width int) (stack widget.Stack) {
		stack.Add(widget.Vital, step)
		column := min(width/2, 34)
		var line canvas.Text
		for _, ch := range c.Characters {
			if !ch.CanAct() {
				continue
			}
			cell := indented(activitiesOf(ch)).Clip(column)
			if line == nil {
				line = cell
				continue
			}
			stack.Add(widget.Useful, line.Pad(column).Then(cell))
			line = nil
		}
		if line != nil {
			stack.Add(widget.Useful, line)
		}
		return stack
	}
}

func activitiesOf(ch tracker.Character) canvas.Text {
	const mostDots = 4
	done := len(ch.Activities)
	dots := canvas.Repeat(canvas.Success, "●", min(done, mostDots))
	dots = dots.Then(canvas.Repeat(canvas.Line, "○", tracker.FreeActivities-done))
	what := view.Join(", ", ch.Activities...)
	if ch.SkippedVice {
		what = view.Join(", ", what, "no vice")
	}
	return canvas.Join(" ", dots, canvas.Say(canvas.Plain, string(ch.Name)).Clip(10), canvas.Say(canvas.Faint, what))
}

func (t *downtimeTab) nextStep() canvas.Text {
	table := t.table()
	c, ch := table.Campaign, table.Character
	say := func(step string, hints ...canvas.Text) canvas.Text {
		return canvas.Join("  ", append([]canvas.Text{canvas.Say(canvas.Bold, step)}, hints...)...)
	}
	nextPlayer, nextScore := widget.Hint("c", "next player"), widget.Hint("D", "starts the next score")
	if table.IsGuest {
		nextPlayer, nextScore = nil, nil
	}
	switch {
	case t.isChoosingOverindulgence():
		return say("Choose what comes of it")
	case t.leadsEntanglement():
		return say("First, the entanglement", widget.Hint("enter", "rolls it"))
	case ch.CanAct() && len(ch.Activities) < tracker.FreeActivities:
		step := fmt.Sprintf("Activity %d of %d", len(ch.Activities)+1, tracker.FreeActivities)
		return say(step, widget.Hint("/", "picks another"), nextPlayer)
	case isUnfinished(c, ch):
		return say("Indulge your vice, or pay to skip it")
	case t.chosen != "":
		return say("An extra activity: pay 1 coin or rep", widget.Hint("N", "counters"))
	}
	for _, teammate := range table.Teammates() {
		if isUnfinished(c, teammate) {
			return say(doer(ch.Name, "is done"), nextPlayer)
		}
	}
	return say("Everyone is done", nextScore)
}

// leadsEntanglement leaves that roll to the host, since a whole table would otherwise make it at once.
func (t *downtimeTab) leadsEntanglement() bool {
	return t.table().Campaign.EntanglementsDue > 0 && !t.table().IsGuest
}

func isUnfinished(c tracker.Campaign, ch tracker.Character) bool {
	return ch.CanAct() && (len(ch.Activities) < tracker.FreeActivities || ch.Overindulged || owesForVice(c, ch))
}

// hasNothingDue reports whether enter would begin an extra activity that nobody has asked for.
func (t *downtimeTab) hasNothingDue() bool {
	c, ch := t.table().Campaign, t.table().Character
	if c.Phase != tracker.Downtime || t.chosen != "" {
		return false
	}
	return !t.leadsEntanglement() && ch.CanAct() && !isUnfinished(c, ch)
}
