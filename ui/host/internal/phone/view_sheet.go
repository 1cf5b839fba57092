package phone

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/draft"
	"github.com/fitd-cli/fitd/ui/words"
)

// sheetOrder has a family of fields for each heading of the sheet, those that change most often first. The rest follow.
var sheetOrder = []draft.FieldID{draft.Flashback, draft.TakeHarm, draft.SpentArmor, draft.Load, draft.Counter, draft.Ability}

// sheet joins the sheet's own form, the counters, and those marks that belong with them.
func (p *Phone) sheet(marks draft.Form) []section {
	s, sheet, counters := p.session.State(), p.session.Peek(draft.SheetForm), p.session.Peek(draft.CountersForm)
	var sections, crew []section
	sections = addTo(sections, s.Words().Say("Stress"), controlFor(marks, draft.Flashback))
	for _, field := range marks.Fields {
		if field.ID.Family() == draft.SpentArmor {
			sections = addTo(sections, "Armor", controlOf(marks, field))
		}
	}
	if _, hasLoad := sheet.Field(draft.Load); !hasLoad {
		sections = addTo(sections, "Load", controlFor(marks, draft.Item).reading("Add an item"))
		sections = addTo(sections, "Load", controlFor(marks, draft.Load).reading("Choose a load"))
	}
	for _, field := range counters.Fields {
		if field.Group == draft.CrewGroup {
			crew = addTo(crew, field.Group, controlOf(counters, field))
		} else {
			sections = addTo(sections, "XP and counters", controlOf(counters, field))
		}
	}
	for _, field := range sheet.Fields {
		c := controlOf(sheet, field)
		switch field.ID.Family() {
		case draft.SheetLine:
			c.Detail = field.Hint
		case draft.Ability:
			c = c.reading(field.Label)
		case draft.Rating:
			c.Text, c.Dots = plain(field.Label), new(tracker.Rating(field.Amount))
		}
		if !strings.HasPrefix(c.Key, string(draft.ID(draft.SheetLine, "armor/"))) { // armor has its boxes
			sections = addTo(sections, words.Title(field.Group), c)
		}
	}

	order := append(slices.Clone(sheetOrder), draft.Rating)
	if p.isNewSheet {
		order = slices.Insert(order, 0, draft.Rating)
	}
	slices.SortStableFunc(sections, func(a, b section) int { return cmp.Compare(a.rank(order), b.rank(order)) })
	return append(sections, crew...)
}

// rank returns the place of the first family that the section has a field of.
func (s section) rank(order []draft.FieldID) int {
	for place, family := range order {
		if slices.ContainsFunc(s.Controls, func(c control) bool { return draft.FieldID(c.Key).Family() == family }) {
			return place
		}
	}
	return len(order)
}
