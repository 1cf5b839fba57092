package pages

import (
	"errors"
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/layout"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// counters changes the crew's counters, and the character's.
type counters struct{ formPage }

// OpenCounters shows the counters, if the game has any.
func OpenCounters(screen pane.Screen) error { return openCountersAt(screen, "") }

// CounterCommands lets the finder go straight to one counter.
func CounterCommands(screen pane.Screen) []pane.Choice {
	table := screen.Table()
	var commands []pane.Choice
	for _, count := range slices.Concat(table.Campaign.CrewCounts(), table.Campaign.Counts(table.Character)) {
		open := func() error { return openCountersAt(screen, count.Name) }
		commands = append(commands, pane.Choice{Label: view.CounterName(count.Name) + " counter", Run: open})
	}
	return commands
}

func openCountersAt(screen pane.Screen, name tracker.Name) error {
	page := &counters{formPage{screen: screen, title: "Counters"}}
	page.hint = canvas.Say(canvas.Faint, "Left and right change one, a digit adds to it, and enter sets it.")
	page.Refresh()
	if len(page.form.Fields()) == 0 {
		return fmt.Errorf("%s has no counters", screen.Table().Campaign.Game.Name)
	}
	page.form.Point()
	if name != "" {
		page.form.Focus(string(name))
	}
	screen.Open(page)
	return nil
}

func (*counters) Cover() layout.Cover { return layout.RollPanel }

func (p *counters) Refresh() {
	table := p.screen.Table()
	var fields []widget.Field
	for _, count := range table.Campaign.CrewCounts() {
		fields = append(fields, p.field("The crew", count))
	}
	for _, count := range table.Campaign.Counts(table.Character) {
		fields = append(fields, p.field(string(table.Character.Name), count))
	}
	p.form.Set(fields)
}

func (p *counters) field(group string, count tracker.Count) widget.Field {
	name, ch := view.CounterName(count.Name), p.screen.Table().Character
	change := func(to edit) error {
		return p.screen.Save(pane.Save{What: name, Change: pane.OnCharacter(ch.ID, to)})
	}
	add := func(by int) error {
		if by == 0 || by < 0 && count.Value == 0 {
			return errors.New("that leaves it as it is")
		}
		return change(func(c *tracker.Campaign, who tracker.Name) (tracker.Event, error) {
			return c.AddCount(who, count.Name, by)
		})
	}
	set := func(text string) error {
		value, err := roller.ParseNumber(text)
		if err != nil {
			return fmt.Errorf("%s takes a whole number, such as 4", name)
		}
		if hasSign := value < 0 || text[0] == '+'; hasSign {
			return add(value)
		}
		return change(func(c *tracker.Campaign, who tracker.Name) (tracker.Event, error) {
			return c.SetCount(who, count.Name, value)
		})
	}
	question := pane.Prompt{Label: name, Hint: "Its new value. It is " + view.CountValue(count) + ".", Submit: set}
	return widget.Field{
		Name: string(count.Name), Group: group,
		Text:   canvas.Say(canvas.Plain, name).Fit(12).Add(canvas.Bold, " "+view.CountValue(count)),
		Change: add, Add: add, Digit: add,
		Press: pane.Always(func() { p.screen.Ask(question) }),
	}
}
