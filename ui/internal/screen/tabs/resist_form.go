package tabs

import (
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/pages"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

func (t *resistTab) fields(facer tracker.Character, f view.Forecast) []widget.Field {
	table := t.table()
	attribute := attributeField(table.Campaign.Game, t.base(), func(with tracker.Base) { t.with = &with })
	attribute.Key, attribute.Place = "/", widget.InTitle
	attribute.Text = canvas.Say(canvas.Bold, string(t.base().Trait)).Clip(14)
	if t.base().Trait == "" {
		attribute.Text = canvas.Say(canvas.Bold, t.base().Pool.String())
	}
	fields := slices.Concat([]widget.Field{attribute}, t.partFields(), t.consequenceFields(), t.armorFields(facer))

	take := widget.Toggle("T", "Take it, no roll", &t.noRoll)
	take.Pinned = true
	fields = append(fields, take)
	if teammates := table.Teammates(); len(teammates) > 0 {
		text := canvas.Say(canvas.Plain, "Teammate protects")
		if t.protector != 0 {
			text = canvas.Say(canvas.Bold, doer(facer.Name, "protects"))
		}
		ids := append([]tracker.ID{0}, characterIDs(teammates)...)
		fields = append(fields, widget.Choice("a", "A teammate protects", text, &t.protector, ids))
	}
	if t.isNamed() || t.racing() {
		fields = append(fields, widget.Toggle("v", "Avoids it all", &t.avoid))
	}
	fields = append(fields, t.boxes.fields(t.screen, f.Sheet.Name, nil, nil)...)
	return withBoxKeys(append(fields, otherDice(&t.bonus)))
}

// armorFields returns a line of the boxes that are still unspent.
func (t *resistTab) armorFields(facer tracker.Character) []widget.Field {
	var fields []widget.Field
	place := widget.StartsLine
	for _, box := range slices.DeleteFunc(tracker.Armors(), isSpentBy(facer)) {
		flip := pane.Always(func() { t.flipArmor(box) })
		fields = append(fields, widget.Tick("", view.Title(box), slices.Contains(t.armor, box), flip).At(place))
		place = widget.InLine
	}
	return fields
}

// flipArmor also turns the roll off, since armor is usually spent instead of rolling.
func (t *resistTab) flipArmor(box tracker.Armor) {
	if i := slices.Index(t.armor, box); i >= 0 {
		t.armor = slices.Delete(slices.Clone(t.armor), i, i+1)
		t.noRoll = t.noRoll && len(t.armor) > 0
		return
	}
	if len(t.armor) == 0 {
		t.noRoll = true
	}
	t.armor = append(slices.Clip(t.armor), box)
	t.screen.Say("Enter spends the armor. To roll as well, untick T.")
}

// consequenceFields name the harm or the clock, and its size.
func (t *resistTab) consequenceFields() []widget.Field {
	harm := widget.Button("H", "Name the harm", t.askHarm)
	if t.harm != "" {
		harm.Text = canvas.Say(canvas.Danger, string(t.harm)).Clip(18)
		harm.Remove = pane.Always(func() { t.harm = "" })
	}
	fields := []widget.Field{pinnedInLine(harm)}
	for _, clock := range clockField("w", "Clock that it ticks", t.likelyClocks(), &t.clock) {
		choose := clock.Change
		clock.Change = func(by int) error {
			t.harm = ""
			return choose(by)
		}
		fields = append(fields, clock)
	}
	if t.isNamed() {
		fields = append(fields, t.sizeField())
	}
	return fields
}

// likelyClocks lists the open clocks: the one being raced, the other dangers newest first, and then the rest.
func (t *resistTab) likelyClocks() []tracker.Clock {
	table := t.table()
	dangers := table.OpenClocks(isDanger)
	slices.Reverse(dangers)
	if raced, found := t.set.approach.dangerClock(table); found {
		others := slices.DeleteFunc(dangers, func(clock tracker.Clock) bool { return clock == raced })
		dangers = slices.Insert(others, 0, raced)
	}
	return append(dangers, table.OpenClocks(isProgress)...)
}

// sizeField goes round the ticks or the levels of harm.
func (t *resistTab) sizeField() widget.Field {
	text, largest := view.Count(t.size, "tick"), max(t.size, 5)
	if t.harm != "" {
		t.size, largest = int(t.harmLevel()), int(tracker.Fatal)
		text = fmt.Sprint("Level ", t.size)
	}
	field := widget.Field{Key: "o", Name: "Size of the consequence", Text: canvas.Say(canvas.Bold, text)}
	field.Change = func(by int) error {
		t.size = (t.size-1+by+largest)%largest + 1
		return nil
	}
	return pinnedInLine(field)
}

func (t *resistTab) askHarm() error {
	level := t.harmLevel()
	checkRoller := sameRoller(t.screen)
	submit := func(text string) error {
		if err := checkRoller(); err != nil {
			return err
		}
		if text == "" {
			t.harm = ""
			return nil
		}
		harm, err := pages.ParseHarm(text, level)
		if err != nil {
			return err
		}
		t.harm, t.size, t.clock = harm.Text, int(harm.Level), 0
		return nil
	}
	hint := fmt.Sprintf("What is it? It is level %d, unless you start with another: 3 Broken leg", level)
	t.screen.Ask(pane.Prompt{Label: "Harm", Hint: hint, Submit: submit})
	return nil
}
