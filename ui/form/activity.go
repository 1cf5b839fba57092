package form

import (
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/words"
)

// activityExtras are what any downtime activity can have: a friend's help with its roll, and a price.
type activityExtras struct {
	friend bool
	// pay is nil for the first way to pay, and "" for leaving it unpaid.
	pay *tracker.Name
}

// payment returns what pays for the activity, or "" if it is free or unpaid.
func (x *activityExtras) payment(s State, a activity) tracker.Name {
	ways := waysToPay(s, a)
	if x.pay != nil && slices.Contains(ways, *x.pay) {
		return *x.pay
	}
	if len(ways) == 0 {
		return ""
	}
	return ways[0]
}

// waysToPay lists what could pay for an extra activity. The last is "", for leaving it
// unpaid, unless an ability of the character's would pay for it anyway.
func waysToPay(s State, a activity) []tracker.Name {
	ways := s.Campaign.ActivityPayments(s.Character, tracker.Activity(a))
	isOwn := func(ability tracker.Ability) bool { return ability.Name == ways[0] }
	if len(ways) == 0 || slices.ContainsFunc(s.Character.Abilities, isOwn) {
		return ways
	}
	return append(ways, "")
}

// addPayment offers the ways to pay for an activity past the free ones.
func (x *activityExtras) addPayment(d *Draft, s State, a activity) {
	describe := func(way tracker.Name) Option {
		switch way {
		case "":
			return Option{Label: "Not paid for"}
		case tracker.CoinCounter, tracker.RepCounter:
			return Option{Label: fmt.Sprintf("Pay 1 of %d %s", words.CrewCount(s.Campaign, way), way)}
		default:
			return Option{Label: "Free with " + string(way)}
		}
	}
	if ways := waysToPay(s, a); len(ways) > 0 {
		d.add(choice(Pay, "Pay for the extra activity", x.payment(s, a), ways, describe, func(way tracker.Name) (Step, error) {
			x.pay = &way
			return Step{}, nil
		}))
	}
}

// add adds the friend's box and the payment, for an activity that is a roll. A table that keeps no phases is not asked about friends.
func (x *activityExtras) add(d *Draft, s State, a activity) {
	if s.Campaign.Phase != "" || x.friend {
		d.add(toggle(Friend, "A friend helps", &x.friend).shownAs(plain("A friend").Add(words.Faint, " +1d")))
	}
	x.addPayment(d, s, a)
}
