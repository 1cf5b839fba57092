package tabs

import (
	"fmt"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// follow unticks what the sheet no longer has.
func (e *extras) follow(c tracker.Campaign, ch tracker.Character) {
	for level := tracker.Lesser; level <= tracker.Severe; level++ {
		e.harm[level] = e.harm[level] && len(ch.HarmAt(level)) > 0
	}
	e.pushToAct = e.pushToAct && e.isStopped(c, ch)
}

// isStopped reports whether the ticked harm needs help or a push to act.
func (e *extras) isStopped(c tracker.Campaign, ch tracker.Character) bool {
	return e.harm[tracker.Severe] && c.HarmFelt(ch, tracker.Severe) == tracker.Severe
}

func (e *extras) harmRows() []tracker.HarmLevel {
	var rows []tracker.HarmLevel
	for level, on := range e.harm {
		if on {
			rows = append(rows, tracker.HarmLevel(level))
		}
	}
	return rows
}

// harmFields returns a box for each row of harm that has a penalty, worst first.
func (e *extras) harmFields(c tracker.Campaign, ch tracker.Character) []widget.Field {
	var fields []widget.Field
	for _, level := range penalizedRows(c, ch) {
		field := widget.Toggle("", fmt.Sprint("Level ", level, " harm applies"), &e.harm[level])
		field.Text = canvas.Say(canvas.Bad, view.Join(", ", ch.HarmAt(level)...)).Clip(12)
		field.Text = field.Text.Add(canvas.Faint, " "+view.HarmPenalty(c.HarmFelt(ch, level)))
		fields = append(fields, field)
	}
	return fields
}

func penalizedRows(c tracker.Campaign, ch tracker.Character) []tracker.HarmLevel {
	var rows []tracker.HarmLevel
	for level := tracker.Severe; level >= tracker.Lesser; level-- {
		if len(ch.HarmAt(level)) > 0 && c.HarmFelt(ch, level) > 0 {
			rows = append(rows, level)
		}
	}
	return rows
}

// pushToActField is offered once level 3 harm is ticked.
func (e *extras) pushToActField(c tracker.Campaign, ch tracker.Character) []widget.Field {
	if !e.isStopped(c, ch) {
		return nil
	}
	field := widget.Toggle("P", "Push to act", &e.pushToAct)
	field.Pinned = true
	return []widget.Field{field}
}

// unticked names the harm that the odds leave out, or returns "".
func (e *extras) unticked(c tracker.Campaign, ch tracker.Character) string {
	var harms []string
	for _, level := range penalizedRows(c, ch) {
		if !e.harm[level] {
			harms = append(harms, fmt.Sprint(level, " ", view.Join(" and ", ch.HarmAt(level)...)))
		}
	}
	return view.Join(", ", harms...)
}

// harmNote reminds the player of harm that is not ticked.
func harmNote(stack *widget.Stack, unticked string, width int) {
	if unticked != "" {
		note := canvas.Say(canvas.Bad, " Not counted: harm "+unticked).Clip(width)
		stack.Add(widget.Major, note)
	}
}

// askAboutSevereHarm asks whether level 3 harm that is not ticked bears on the
// roll. It reports whether there was any to ask about.
func (e *extras) askAboutSevereHarm(screen pane.Screen, ch tracker.Character, ifNot func() error) (asked bool) {
	harms := ch.HarmAt(tracker.Severe)
	if len(harms) == 0 || e.harm[tracker.Severe] || screen.Table().Campaign.HarmFelt(ch, tracker.Severe) == 0 {
		return false
	}
	tick := pane.Always(func() { e.harm[tracker.Severe] = true })
	screen.Ask(pane.Prompt{
		Alarm: fmt.Sprintf("%s has level 3 harm: %s", ch.Name, harms[0]),
		Label: "Does it bear on this roll?",
		Answers: []pane.Binding{
			pane.Bind("", forSameRoller(screen, tick), "y").WithHint("yes"),
			pane.Bind("", forSameRoller(screen, ifNot), "n").WithHint("no, roll"),
		},
	})
	return true
}
