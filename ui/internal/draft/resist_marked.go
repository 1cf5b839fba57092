package draft

import (
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/live"
)

// markedHarm is harm that went on a sheet before its player thought of resisting it. The zero value is none.
type markedHarm struct {
	who   tracker.ID
	entry int64
	// dealt is a level below landed if its own row was full.
	dealt, landed tracker.Harm
}

// MeetMarked faces the harm that a character has just marked by hand, as one event. Meet is
// given that harm, and the campaign with it lifted from the sheet. The log is the campaign's latest.
func MeetMarked(c *tracker.Campaign, log []tracker.Entry, who tracker.Name, meet MeetHarm) (tracker.Event, error) {
	ch, err := c.Character(who)
	if err != nil {
		return tracker.Event{}, err
	}
	marked := justMarked(State{State: live.State{Campaign: *c, Log: log}, Character: ch})
	if marked.who == 0 {
		return tracker.Event{}, fmt.Errorf("%s has marked no harm since their last roll: name the harm instead", ch.Name)
	}
	apply := func(c *tracker.Campaign, _ tracker.Dice) (tracker.Event, error) { return meet(c, marked.dealt) }
	return marked.liftedBefore(commit{apply: apply}).apply(c, tracker.Dice{})
}

// MeetHarm faces a harm that is not on the sheet.
type MeetHarm func(*tracker.Campaign, tracker.Harm) (tracker.Event, error)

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
