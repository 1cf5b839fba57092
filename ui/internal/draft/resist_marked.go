package draft

import (
	"slices"

	"github.com/fitd-cli/fitd/tracker"
)

// markedHarm is harm that went on a sheet before its player thought of resisting it. The zero value is none.
type markedHarm struct {
	who tracker.ID
	// dealt is a level below landed if its own row was full.
	dealt, landed tracker.Harm
}

// justMarked finds harm that was marked by hand, with no roll or new phase since.
func justMarked(s State) markedHarm {
	e, _ := s.Latest(func(e tracker.Entry) bool {
		isNewPhase := e.Kind == tracker.ScoreStarted || e.Kind == tracker.DowntimeStarted
		isTheirTurn := e.Roll != nil || e.Consequence != nil || e.Kind == tracker.HarmTaken
		return isNewPhase || isTheirTurn && isAbout(e, s.Character)
	})
	landed := tracker.Harm{Level: e.Level, Text: e.Subject}
	if e.Kind != tracker.HarmTaken || !slices.Contains(s.Character.Harm, landed) {
		return markedHarm{}
	}
	dealt := landed
	if e.MovedUp {
		dealt.Level--
	}
	return markedHarm{who: s.Character.ID, dealt: dealt, landed: landed}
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
