package tracker

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/tracker/internal/check"
	"github.com/fitd-cli/fitd/tracker/internal/lists"
)

// Activity is a downtime activity: "vice", "train", or the reading of a fortune roll.
type Activity string

// FreeActivities is how many a character usually has in each downtime. More are never refused.
const FreeActivities = 2

// friendSource names the die that a friend or a contact adds to a downtime roll.
const friendSource Name = "friend"

func friendlyHelp(helps bool) []Source {
	if !helps {
		return nil
	}
	return []Source{{friendSource, 1}}
}

func (a Activity) validate() error {
	known := []Activity{Activity(ViceRoll), Activity(Trained)}
	for _, rule := range readingRules() {
		if rule.isActivity {
			known = append(known, Activity(rule.reading))
		}
	}
	return check.OneOf("activity", a, known)
}

// FreeActivities returns how many a character has in this downtime, since a war leaves time for only one.
func (c Campaign) FreeActivities(ch Character) int {
	if c.AtWar && !allows(c.clausesOf(ch), ActivitiesAtWar) {
		return 1
	}
	return FreeActivities
}

// activityPayment is one way to pay for an activity past the free ones.
type activityPayment struct {
	name  Name
	price edit
	// isAutomatic is set for a character's own ability, which pays unless they say otherwise.
	isAutomatic bool
}

func (p activityPayment) apply(c *Campaign, e *Event) {
	e.Paid = p.name
	p.price.apply(c, e)
}

// ActivityPayments names the abilities and counters that could pay for a
// character's next activity. It is empty while that one is free.
func (c Campaign) ActivityPayments(ch Character, activity Activity) []Name {
	return lists.Map(c.activityPayments(ch, activity), func(p activityPayment) Name { return p.name })
}

func (c Campaign) isNextActivityFree(ch Character) bool {
	return c.Phase != Downtime || len(ch.Activities) < c.FreeActivities(ch)
}

func (c Campaign) activityPayments(ch Character, activity Activity) []activityPayment {
	if c.isNextActivityFree(ch) {
		return nil
	}
	var own, counters, others []activityPayment
	for _, held := range c.everyClause() {
		fits := held.FreeActivity && (held.On == nil || held.bearsOn(rollTags{RollTag(activity)}))
		if !fits || held.ability.Used >= held.Uses {
			continue
		}
		payment := activityPayment{name: held.name(), price: spendUse{held.owner, held.name()}}
		switch {
		case held.owner == ch.Name && held.When == "":
			payment.isAutomatic = true
			own = append(own, payment)
		case held.owner == ch.Name || held.owner == "" || held.ability.Shared:
			others = append(others, payment)
		}
	}
	for _, counter := range []Name{CoinCounter, RepCounter} {
		if c.count(ch.Name, counter) > 0 {
			counters = append(counters, activityPayment{name: counter, price: addCount{ch.Name, counter, -1}})
		}
	}
	return slices.Concat(own, counters, others)
}

// activityEdits counts an activity and, if pay names one of the [Campaign.ActivityPayments], pays for it.
func (c Campaign) activityEdits(ch Character, activity Activity, pay Name) ([]edit, error) {
	edits := []edit{doActivity{ch.Name, activity}, useHelp{ch.Name, []HelpKind{LendHelp}}}
	payments := c.activityPayments(ch, activity)
	switch {
	case pay == "" && len(payments) > 0 && payments[0].isAutomatic:
		return append(edits, payments[0]), nil
	case pay == "":
		return edits, nil
	case c.isNextActivityFree(ch):
		return nil, fmt.Errorf("this activity is free for %s: leave out the payment", ch.Name)
	case len(payments) == 0:
		return nil, errors.New("the crew has no coin or rep to pay for the activity: count some in, or leave it unpaid")
	}
	all := c.ActivityPayments(ch, activity)
	pay, err := Match("way to pay", pay, slices.Compact(slices.Clone(all)))
	if err != nil {
		return nil, err
	}
	return append(edits, payments[slices.Index(all, pay)]), nil
}

// doActivity counts an activity, if it is downtime.
type doActivity struct {
	who      Name
	activity Activity
}

func (d doActivity) apply(c *Campaign, e *Event) {
	ch := c.sheetOf(d.who)
	if c.Phase != Downtime || len(ch.Activities) == maxActivities {
		return
	}
	ch.Activities = lists.Append(ch.Activities, d.activity)
	c.putSheet(ch)
	done := len(ch.Activities)
	change := Change{Kind: ActivityChange, Who: d.who, Subject: Name(d.activity), Before: done - 1, After: done}
	if free := c.FreeActivities(ch); free != FreeActivities {
		change.Amount = free
	}
	e.Changes = append(e.Changes, change)
}

// TrainingXP returns what training a track marks: 1, or 2 with an ability that trains it.
func (c Campaign) TrainingXP(ch Character, track Name) int {
	if slices.ContainsFunc(c.clausesOf(ch), func(held heldClause) bool { return held.Trains == track }) {
		return 2
	}
	return 1
}

// Train spends a downtime activity on 1 or 2 XP, and never on less than [Campaign.TrainingXP].
// Pay is "" or one of the [Campaign.ActivityPayments].
func (c *Campaign) Train(who, track Name, xp int, pay Name) (Event, error) {
	ch, err := c.playableCharacter(who)
	if err = cmp.Or(err, check.Range("XP from training", xp, 1, MaxTrainingXP)); err != nil {
		return Event{}, err
	}
	var tracks []Name
	for _, count := range c.Counts(ch) {
		if count.Advance {
			tracks = append(tracks, count.Name)
		}
	}
	if len(tracks) == 0 {
		return Event{}, fmt.Errorf("%s has no XP tracks to train", c.Game.Name)
	}
	if track, err = Match("XP track", track, tracks); err != nil {
		return Event{}, err
	}
	edits, err := c.activityEdits(ch, Activity(Trained), pay)
	if err != nil {
		return Event{}, err
	}
	switch {
	case slices.Contains(ch.Trained, track):
		edits = append(edits, warning(fmt.Sprintf("%s has already trained %s in this downtime", ch.Name, track)))
	case c.Phase == Downtime:
		edits = append(edits, updateSheet{ch.Name, func(ch *Character) { ch.Trained = lists.Append(ch.Trained, track) }})
	}
	edits = append(edits, addCount{ch.Name, track, max(xp, c.TrainingXP(ch, track))})
	return c.applyAll(Event{Kind: Trained, Who: ch.Name, Subject: track}, edits...), nil
}
