package tracker

import (
	"errors"
	"fmt"
	"math"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker/internal/check"
	"github.com/fitd-cli/fitd/tracker/internal/lists"
	"github.com/fitd-cli/fitd/tracker/internal/names"
)

// Phase is the part of the game being played. It is "" until one is started.
type Phase string

// The phases.
const (
	Score    Phase = "score"
	Downtime Phase = "downtime"
)

// StartScore restores all armor and every use of an ability.
func (c *Campaign) StartScore() (Event, error) {
	c.Abilities = withUsesRestored(c.Abilities)
	c.updateEveryone(func(ch *Character) {
		ch.restoreArmor("")
		ch.Abilities = withUsesRestored(ch.Abilities)
		ch.Sated = false
	})
	c.EntanglementsDue = 0
	return c.startPhase(Score, ScoreStarted), nil
}

// StartDowntime restores special armor, and gives everyone their activities afresh.
func (c *Campaign) StartDowntime() (Event, error) {
	c.updateEveryone(func(ch *Character) { ch.restoreArmor(SpecialArmor) })
	c.EntanglementsDue = 0
	if c.Game.hasEntanglements() {
		c.EntanglementsDue = 1
	}
	return c.startPhase(Downtime, DowntimeStarted), nil
}

// startPhase drops what was left over from the last phase, and resets counters.
func (c *Campaign) startPhase(phase Phase, kind Kind) Event {
	c.Phase = phase
	c.updateEveryone(func(ch *Character) {
		ch.SetUp = ""
		ch.ResistModifiers, ch.Activities = nil, nil
		ch.Raisable, ch.Standing = Raisable{}, Standing{}
		ch.SkippedVice, ch.Overindulged = false, false
	})
	event := Event{Kind: kind}
	for _, counter := range c.Game.Counters {
		if counter.ResetAt != phase {
			continue
		}
		// A counter of the crew is reset on the first pass, and later passes add 0 to it.
		for _, who := range c.Names() {
			target := counter.Start
			if counter.ResetTo != "" {
				target = min(c.count(who, counter.ResetTo), counter.highest())
			}
			event = c.applyAll(event, addCount{who, counter.Name, target - c.count(who, counter.Name)})
		}
	}
	return event
}

func (g Game) hasEntanglements() bool { return len(g.Entanglements) > 0 && g.hasReading(Entanglement) }

// oweEntanglements changes how many entanglements are still to be rolled.
type oweEntanglements struct{ more int }

func (o oweEntanglements) apply(c *Campaign, _ *Event) {
	c.EntanglementsDue = min(max(c.EntanglementsDue+o.more, 0), maxCount)
}

// Activity is a downtime activity: "vice", "train", or the reading of a fortune roll.
type Activity string

// FreeActivities is how many a character has in each downtime. More are never refused.
const FreeActivities = 2

func (a Activity) validate() error {
	known := []Activity{Activity(ViceRoll), Activity(Trained)}
	for _, rule := range readingRules() {
		if rule.isActivity {
			known = append(known, Activity(rule.reading))
		}
	}
	return check.OneOf("activity", a, known)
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
	e.Changes = append(e.Changes, Change{
		Kind: ActivityChange, Who: d.who, Subject: Name(d.activity), Before: done - 1, After: done,
	})
}

// Train spends a downtime activity on XP: 1, or 2 for a crew that has the training.
func (c *Campaign) Train(who, track Name, xp int) (Event, error) {
	ch, err := c.playableCharacter(who)
	if err = check.First(err, check.Range("XP from training", xp, 1, 2)); err != nil {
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
	event := Event{Kind: Trained, Who: ch.Name, Subject: track}
	return c.applyAll(event, doActivity{ch.Name, Activity(Trained)}, addCount{ch.Name, track, xp}), nil
}

// ErrNoCoin refuses to raise a roll for a crew that cannot pay.
var ErrNoCoin = errors.New("the crew has no coin: count some in first")

// Raisable is what must be kept of a downtime roll for coin to raise its result.
// The zero value is no roll.
type Raisable struct {
	Reading FortuneReading `json:"reading"`
	Outcome roller.Outcome `json:"outcome"`
	// Clock is the one that a project worked on, and Tier what an asset counted from.
	Clock Name `json:"clock,omitzero"`
	Tier  int  `json:"tier,omitzero"`
	// Order is highest for the latest such roll among the crew.
	Order int `json:"order"`
}

func (r Raisable) validate() error {
	if r == (Raisable{}) {
		return nil
	}
	return check.First(
		check.OneOf("reading", r.Reading, FortuneReadings()),
		check.OneOf("outcome", r.Outcome, roller.Outcomes()),
		names.CheckOptional("clock", r.Clock),
		check.Range("tier", r.Tier, 0, maxCount),
		check.Range("order", r.Order, 0, math.MaxInt32),
	)
}

// raisable returns what to keep of a downtime roll that had this outcome.
func (p *preparedMove) raisable(outcome roller.Outcome) Raisable {
	if p.Reading == Recovery && len(p.sheet.Harm) == 0 {
		return Raisable{} // there is no harm for a better result to heal
	}
	return Raisable{Reading: p.Reading, Outcome: outcome, Clock: p.clock, Tier: p.Tier}
}

// keepRaisable makes a roll the latest that can be raised.
type keepRaisable struct {
	who  Name
	roll Raisable
}

func (k keepRaisable) apply(c *Campaign, _ *Event) {
	if k.roll != (Raisable{}) {
		k.roll.Order = c.latestDowntimeRoller().Raisable.Order%math.MaxInt32 + 1
	}
	ch := c.sheetOf(k.who)
	ch.Raisable = k.roll
	c.putSheet(ch)
}

// latestDowntimeRoller returns the character who made the latest downtime roll.
func (c Campaign) latestDowntimeRoller() Character {
	latest := c.Characters[0]
	for _, ch := range c.Characters {
		if ch.Raisable.Order > latest.Raisable.Order {
			latest = ch
		}
	}
	return latest
}

// renameRaisableClock updates the rolls that ticked a clock. A name of "" means
// that the clock was removed, so those rolls can no longer be raised.
func (c *Campaign) renameRaisableClock(old, name Name) {
	for _, ch := range c.Characters {
		if ch.Raisable.Clock != old {
			continue
		}
		ch.Raisable.Clock = name
		if name == "" {
			ch.Raisable = Raisable{}
		}
		c.putSheet(ch)
	}
}

// Raise spends 1 coin to raise a downtime roll by a result level: the
// character's latest or, with no name, the latest that anyone made.
func (c *Campaign) Raise(who Name) (Event, error) {
	ch := c.latestDowntimeRoller()
	if who != "" {
		var err error
		if ch, err = c.Character(who); err != nil {
			return Event{}, err
		}
	}
	roll := ch.Raisable
	if err := c.checkRaise(ch); err != nil {
		return Event{}, err
	}
	before := DowntimeTicks(roll.Outcome)
	roll.Outcome = raised(roll.Outcome, 1)
	edits := []edit{
		addCount{ch.Name, CoinCounter, -1},
		updateSheet{ch.Name, func(ch *Character) { ch.Raisable = roll }},
	}
	edits = append(edits, downtimeEdits(ch.Name, roll.Reading, roll.Clock, DowntimeTicks(roll.Outcome)-before)...)
	return c.applyAll(Event{Kind: RollRaised, Who: ch.Name, Raised: roll}, edits...), nil
}

func (c Campaign) checkRaise(ch Character) error {
	roll := ch.Raisable
	if _, hasCoin := c.Game.counter(CoinCounter); !hasCoin {
		return fmt.Errorf("%s has no coin to raise a roll with", c.Game.Name)
	}
	if roll.Clock != "" {
		clock, err := c.Clock(roll.Clock)
		if err != nil || clock.Name != roll.Clock || clock.Left() == 0 {
			return fmt.Errorf("%s has no segments left to fill: keep the coin", roll.Clock)
		}
	}
	switch {
	case roll == Raisable{}:
		return errors.New("there is no roll to raise: coin follows a project, recovery, heat, asset or craft roll")
	case roll.Outcome == roller.Critical:
		return fmt.Errorf("%s's %s roll is already a critical: keep the coin", ch.Name, roll.Reading)
	case roll.Reading == Heat && c.count(ch.Name, HeatCounter) == 0:
		return errors.New("there is no heat left to clear: keep the coin")
	case c.count(ch.Name, CoinCounter) == 0:
		return ErrNoCoin
	}
	return nil
}
