package tracker

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fitd-cli/fitd/tracker/internal/check"
	"github.com/fitd-cli/fitd/tracker/internal/lists"
	"github.com/fitd-cli/fitd/tracker/internal/names"
)

// oweAdvances changes how many advances a track owes: a character's, or with who "" the crew's.
type oweAdvances struct {
	who, track Name
	more       int
}

func (o oweAdvances) apply(c *Campaign, _ *Event) {
	with := func(owed map[Name]int) map[Name]int {
		return withNumber(owed, o.track, min(owed[o.track]+o.more, maxCount), 0)
	}
	if o.who == "" {
		c.Advances = with(c.Advances)
		return
	}
	ch := c.sheetOf(o.who)
	ch.Advances = with(ch.Advances)
	c.putSheet(ch)
}

func (c Campaign) validateAdvances(owed map[Name]int, personal bool) error {
	for track, count := range owed {
		if counter, _ := c.counter(track); counter.Name != track || !counter.Advance || counter.Personal != personal {
			return fmt.Errorf("an advance is owed by %.60q, which is no XP track here", track)
		}
		if err := check.Range("advances owed", count, 1, maxCount); err != nil {
			return err
		}
	}
	return nil
}

// isAttributeTrack reports whether a track's advance is a dot. Any other's is an ability.
func (g Game) isAttributeTrack(track Name) bool {
	return slices.ContainsFunc(g.AttributeNames(), func(a Trait) bool { return xpCounter(a) == track })
}

// AdvanceActions lists the actions in which a character could take an advance that is owed.
func (c Campaign) AdvanceActions(ch Character) []Trait {
	return lists.Filter(c.Game.Actions(), func(action Trait) bool { return ch.Advances[xpCounter(c.Game.attributeOf(action))] > 0 })
}

// OwesAbility reports whether a character could take an ability as an advance.
func (c Campaign) OwesAbility(ch Character) bool { return c.abilityTrack(ch.Advances) != "" }

// noAdvance refuses an advance that is not owed, and says which could be taken.
func (c Campaign) noAdvance(ch Character, why string) error {
	var choices []string
	if actions := c.AdvanceActions(ch); actions != nil {
		choices = append(choices, "a dot in "+names.Either(actions))
	}
	if c.OwesAbility(ch) {
		choices = append(choices, "an ability of their own")
	}
	if len(c.Advances) > 0 {
		choices = append(choices, "one of the crew's abilities, upgrades or claims")
	}
	if choices == nil {
		return fmt.Errorf("%s is owed no advance: one comes when an XP track fills", ch.Name)
	}
	return fmt.Errorf("%s: %s can take %s", why, ch.Name, strings.Join(choices, "; or "))
}

// abilityTrack returns a track that owes an ability, or "" if none does.
func (c Campaign) abilityTrack(owed map[Name]int) Name {
	for _, track := range slices.Sorted(maps.Keys(owed)) {
		if !c.Game.isAttributeTrack(track) {
			return track
		}
	}
	return ""
}

// AdvanceAction takes an advance that an attribute owes, as a dot in one of its actions.
func (c *Campaign) AdvanceAction(who Name, action Trait) (Event, error) {
	const usualLimit = 3
	ch, err := c.playableCharacter(who)
	if err != nil {
		return Event{}, err
	}
	if action == "" {
		return Event{}, c.noAdvance(ch, "say what to take")
	}
	if action, err = Match("action", action, c.Game.Actions()); err != nil {
		return Event{}, err
	}
	track := xpCounter(c.Game.attributeOf(action))
	if ch.Advances[track] == 0 {
		return Event{}, c.noAdvance(ch, "no advance is owed for "+string(action))
	}
	rating := int(ch.Ratings[action]) + 1
	event, err := c.SetCharacter(ch.Name, Setting{RatingField, action, rating})
	if err != nil {
		return Event{}, err
	}
	event.Kind, event.Subject = AdvanceTaken, Name(action)
	if rating > usualLimit+1 {
		event.Warnings = []string{fmt.Sprintf("no advance takes an action past %d dots", usualLimit+1)}
	} else if rating > usualLimit {
		event = c.applyAll(event, c.warnWithout(FourthDot, ch, fmt.Sprintf("go past %d dots", usualLimit))...)
	}
	return c.applyAll(event, oweAdvances{ch.Name, track, -1}), nil
}

// AdvanceAbility is [Campaign.AddAbility] for an advance that is owed: the crew's, if the ability is the crew's.
func (c *Campaign) AdvanceAbility(who Name, ability Ability) (Event, error) {
	ch, err := c.Character(who)
	if err != nil {
		return Event{}, err
	}
	owed := ch.Advances
	if ability.Crew {
		owed = c.Advances
	}
	track := c.abilityTrack(owed)
	switch {
	case track == "" && ability.Crew:
		return Event{}, errors.New("the crew is owed no advance: one comes when its XP track fills")
	case track == "":
		return Event{}, c.noAdvance(ch, "no advance is owed for an ability")
	}
	event, err := c.AddAbility(ch.Name, ability)
	if err != nil {
		return Event{}, err
	}
	event.Kind = AdvanceTaken
	return c.applyAll(event, oweAdvances{event.Who, track, -1}), nil
}
