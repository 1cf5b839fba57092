package tracker

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker/internal/check"
	"github.com/fitd-cli/fitd/tracker/internal/lists"
	"github.com/fitd-cli/fitd/tracker/internal/names"
)

// Item is something that a character has marked as carried in this score.
type Item struct {
	Name Name `json:"name"`
	Load int  `json:"load"`
}

// Loadout is one of the usual loads, with its limit.
type Loadout struct {
	Name Name
	Load int
}

// OwnLoad names a load that was given as a number.
const OwnLoad Name = "own"

// Loadouts lists the usual loads, with what a character's abilities add to them.
func (c Campaign) Loadouts(ch Character) []Loadout {
	extra := 0
	for _, held := range c.alwaysOn(ch) {
		extra += held.Load
	}
	return []Loadout{{"light", 3 + extra}, {"normal", 5 + extra}, {"heavy", 6 + extra}}
}

// LoadUsed adds up the load of the items that a character has marked.
func (ch Character) LoadUsed() int {
	used := 0
	for _, item := range ch.Items {
		used += item.Load
	}
	return used
}

func (ch Character) carries(name Name) bool {
	return slices.ContainsFunc(ch.Items, func(item Item) bool { return SameName(string(item.Name), string(name)) })
}

// overload returns a warning if the character carries more than the load that they chose.
func (ch Character) overload() []edit {
	if ch.Load == 0 || ch.LoadUsed() <= ch.Load {
		return nil
	}
	return []edit{warning(fmt.Sprintf("%s carries %d, which is over their load of %d", ch.Name, ch.LoadUsed(), ch.Load))}
}

func (ch Character) validateLoad() error {
	return cmp.Or(
		check.Range("load", ch.Load, 0, maxLoad),
		check.Range("items", len(ch.Items), 0, maxItems),
		check.Each(ch.Items, func(item Item) error {
			return cmp.Or(names.Check("item", item.Name), check.Range("an item's load", item.Load, 0, maxLoad))
		}),
	)
}

// ChooseLoad sets a character's load for this score, from the name of a [Loadout] or a number.
func (c *Campaign) ChooseLoad(who Name, text string) (Event, error) {
	ch, err := c.playableCharacter(who)
	if err != nil {
		return Event{}, err
	}
	chosen, err := findLoadout(text, c.Loadouts(ch))
	if err != nil {
		return Event{}, err
	}
	change := Change{Kind: LoadChange, Who: ch.Name, Subject: chosen.Name, Before: ch.Load, After: chosen.Load}
	ch.Load = chosen.Load
	c.putSheet(ch)
	return c.applyAll(Event{Kind: LoadChosen, Who: ch.Name, Changes: []Change{change}}, ch.overload()...), nil
}

func findLoadout(text string, usual []Loadout) (Loadout, error) {
	chosen := Loadout{Name: OwnLoad}
	var notANumber error
	if chosen.Load, notANumber = roller.ParseNumber(text); notANumber != nil {
		all := lists.Map(usual, func(l Loadout) Name { return l.Name })
		name, err := Match("load", Name(text), all)
		if err != nil {
			return chosen, fmt.Errorf("%w, or give a number", err)
		}
		chosen = usual[slices.Index(all, name)]
	}
	return chosen, check.Range("load", chosen.Load, 1, maxLoad)
}

// item returns an armor box as something carried. Special armor weighs nothing.
func (a Armor) item() Item {
	switch a {
	case PlainArmor:
		return Item{"Armor", 2}
	case HeavyArmor:
		return Item{"Heavy armor", 3}
	default:
		return Item{}
	}
}

// UsualLoad returns the load of an item when the player does not say: 1, except for armor.
func UsualLoad(item Name) int {
	for _, box := range []Armor{PlainArmor, HeavyArmor} {
		if SameName(string(item), string(box.item().Name)) {
			return box.item().Load
		}
	}
	return 1
}

// markItem adds an item to those that a character carries.
type markItem struct {
	who  Name
	item Item
}

func (m markItem) apply(c *Campaign, e *Event) {
	ch := c.sheetOf(m.who)
	before := ch.LoadUsed()
	ch.Items = lists.Append(ch.Items, m.item)
	c.putSheet(ch)
	e.Changes = append(e.Changes, Change{
		Kind: ItemChange, Who: m.who, Subject: m.item.Name, Amount: ch.Load, Before: before, After: ch.LoadUsed(),
	})
	*e = c.applyAll(*e, ch.overload()...)
}

// MarkItem marks an item against a character's load. Going over it is only warned of.
func (c *Campaign) MarkItem(who Name, item Item) (Event, error) {
	ch, err := c.playableCharacter(who)
	if err != nil {
		return Event{}, err
	}
	item.Name, err = ParseName(string(item.Name))
	if err = cmp.Or(err, check.Range("an item's load", item.Load, 0, maxLoad)); err != nil {
		return Event{}, err
	}
	next := *c
	event := next.applyAll(Event{Kind: ItemMarked, Who: ch.Name, Subject: item.Name}, markItem{ch.Name, item})
	return c.commitIfValid(next, event)
}

// RemoveItem erases an item that was marked.
func (c *Campaign) RemoveItem(who, name Name) (Event, error) {
	ch, err := c.Character(who)
	if err != nil {
		return Event{}, err
	}
	all := lists.Map(ch.Items, func(item Item) Name { return item.Name })
	if name, err = Match("item", name, slices.Compact(slices.Sorted(slices.Values(all)))); err != nil {
		return Event{}, err
	}
	ch.Items = lists.Remove(ch.Items, slices.Index(all, name))
	c.putSheet(ch)
	return Event{Kind: ItemRemoved, Who: ch.Name, Subject: name}, nil
}
