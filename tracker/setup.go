package tracker

import "fmt"

// SetUp is what a set-up action gives to whoever follows through.
type SetUp string

// A set-up gives more effect or a better position, as the setter chose.
const (
	SetUpEffect   SetUp = "effect"
	SetUpPosition SetUp = "position"
)

// SetUps lists what a set-up can give.
func SetUps() []SetUp { return []SetUp{SetUpEffect, SetUpPosition} }

// SetUpBox is the name of the [Box] that follows through on a teammate's set-up.
const SetUpBox Name = "set-up"

func (s SetUp) validate() error { return noneOrOneOf("set-up", s, SetUps()) }

// abilities returns the set-up as a box on teammates' actions, or nothing for none.
func (s SetUp) abilities() []Ability {
	if s == "" {
		return nil
	}
	ability := Ability{Name: SetUpBox, On: []RollTag{RollTag(ActionRoll)}, When: "following through"}
	if s == SetUpEffect {
		ability.Effect = 1
	} else {
		ability.Position = 1
	}
	return []Ability{ability}
}

// offerSetUp leaves a set-up for teammates, until it is dismissed or the phase ends.
type offerSetUp struct {
	who   Name
	gives SetUp
}

func (o offerSetUp) apply(c *Campaign, e *Event) {
	ch := c.sheetOf(o.who)
	ch.SetUp = o.gives
	c.put(ch)
	e.Changes = append(e.Changes, Change{Kind: SetUpChange, Who: o.who, Subject: Name(o.gives)})
}

// DismissSetUp stops offering a character's set-up.
func (c *Campaign) DismissSetUp(who Name) (Event, error) {
	ch, err := c.Character(who)
	if err != nil {
		return Event{}, err
	}
	if ch.SetUp == "" {
		return Event{}, fmt.Errorf("%s has set nothing up", ch.Name)
	}
	event := Event{Kind: SetUpDismissed, Who: ch.Name, Subject: Name(ch.SetUp)}
	ch.SetUp = ""
	c.put(ch)
	return event, nil
}
