package draft

import (
	"slices"

	"github.com/fitd-cli/fitd/tracker"
)

// markedHarm is harm that went on a sheet before its player thought of resisting it. The zero value is none.
type markedHarm struct {
	who   tracker.ID
	entry int64
	// dealt is a level below landed if its own row was full.
	dealt, landed tracker.Harm
}

// justMarked finds harm that the character marked by hand, with no roll of theirs or new phase since.
// Meeting ticks on a clock leaves the harm still to be met.
func justMarked(s State) markedHarm {
	e, _ := s.Latest(func(e tracker.Entry) bool {
		switch {
		case e.Kind == tracker.ScoreStarted, e.Kind == tracker.DowntimeStarted:
			return true
		case e.Consequence != nil:
			return isAbout(e, s.Character) && e.Consequence.Clock == ""
		case e.Kind == tracker.GroupRoll:
			return tookPartIn(e, s.Character)
		default:
			return isAbout(e, s.Character) && (e.Roll != nil || e.Kind == tracker.HarmTaken)
		}
	})
	landed := tracker.Harm{Level: e.Level, Text: e.Subject}
	if e.Kind != tracker.HarmTaken || !slices.Contains(s.Character.Harm, landed) {
		return markedHarm{}
	}
	dealt := landed
	if e.MovedUp {
		dealt.Level--
	}
	return markedHarm{who: s.Character.ID, entry: e.ID, dealt: dealt, landed: landed}
}

// lift takes the harm off the sheet again, so that it can be met like any other consequence.
func (m markedHarm) lift(c *tracker.Campaign) (tracker.Event, error) {
	return onCharacter(m.who, func(c *tracker.Campaign, who tracker.Name) (tracker.Event, error) {
		return c.RemoveHarm(who, m.landed.Level, m.landed.Text)
	})(c)
}

// liftedBefore returns a commit that lifts the harm and meets it, as one event.
func (m markedHarm) liftedBefore(meet commit) commit {
	both := meet
	both.weigh = func(c tracker.Campaign) (terms, error) {
		if _, err := m.lift(&c); err != nil {
			return terms{}, err
		}
		return meet.weigh(c)
	}
	both.apply = func(c *tracker.Campaign, dice tracker.Dice) (tracker.Event, error) {
		lifted, err := m.lift(c)
		if err != nil {
			return tracker.Event{}, err
		}
		event, err := meet.apply(c, dice)
		change := tracker.Change{
			Kind: tracker.HealChange, Who: lifted.Who, Subject: m.landed.Text, Before: int(m.landed.Level),
		}
		event.Changes = slices.Insert(event.Changes, 0, change)
		return event, err
	}
	return both
}
