package screen

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/live"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
)

// The dice tumble for a quarter of a second.
const (
	tumbleFrames = 5
	frameTime    = 50 * time.Millisecond
)

// nextFrame moves on the dice of one request's roll.
type nextFrame struct{ request int }

// Roll makes a roll, unless its odds are no longer the ones on the screen.
func (m *Model) Roll(roll pane.Roll) error {
	if m.table.WhatIf != nil {
		m.table.WhatIf = nil
		return errors.New("that was only a what-if. These are the real odds: roll again to go on")
	}
	var shown tracker.Preview
	if roll.Move != nil {
		var err error
		if shown, err = m.table.Campaign.Preview(roll.Move); err != nil {
			return err
		}
	}
	if !roll.RealDice {
		m.keyboard.justRolled = true
		return m.throw(roll, shown, m.options.Dice(m.rolled+1))
	}
	roller := m.table.Character
	m.Ask(pane.Prompt{Label: "Dice", Hint: diceHint(roll, shown), Submit: func(faces string) error {
		if faces == "" {
			return errors.New("type the faces, or esc to go back")
		}
		if now := m.table.Character; now.ID != roller.ID && roll.Move != nil {
			return fmt.Errorf("these dice were for %s, but %s was made active elsewhere: esc, then c",
				roller.Name, now.Name)
		}
		// The sheets may have changed while the dice were being thrown. Having been told, the player may go on.
		if roll.Move != nil {
			if fresh, err := m.table.Campaign.Preview(roll.Move); err == nil && !isSameRoll(fresh, shown) {
				shown = fresh
				return pane.ErrStale
			}
		}
		return m.throw(roll, shown, tracker.Dice{Typed: faces})
	}})
	return nil
}

func (m *Model) throw(roll pane.Roll, shown tracker.Preview, dice tracker.Dice) error {
	entanglementsDue := m.table.Campaign.EntanglementsDue
	change := func(c *tracker.Campaign) (tracker.Event, error) {
		if roll.Move == nil {
			return tracker.RollD20(roll.Check, 1, dice)
		}
		if fresh, err := c.Preview(roll.Move); err != nil || !isSameRoll(fresh, shown) {
			return tracker.Event{}, pane.ErrStale
		}
		if shown.Reading == tracker.Entanglement && c.EntanglementsDue < entanglementsDue {
			return tracker.Event{}, errors.New("someone else has just rolled the entanglement")
		}
		return c.Roll(roll.Move, dice)
	}
	submit := func(seat *live.Seat) { seat.Write("a roll", "", change) }
	return m.request("a roll", true, submit, func(result live.Result) {
		if dice.Seed != "" {
			m.rolled++
			m.startTumble()
		}
		if roll.Then != nil {
			roll.Then(result.Entry)
		}
	})
}

// isSameRoll reports whether two previews agree on all that a player weighs
// before rolling. A change to anything else never holds a roll back.
func isSameRoll(a, b tracker.Preview) bool {
	return a.Sheet.ID == b.Sheet.ID && a.Tick == b.Tick &&
		reflect.DeepEqual(a.Setup, b.Setup) && reflect.DeepEqual(a.Odds, b.Odds) &&
		reflect.DeepEqual(a.UpFront, b.UpFront) && reflect.DeepEqual(a.Changes, b.Changes)
}

func diceHint(roll pane.Roll, preview tracker.Preview) string {
	if roll.Move == nil {
		return fmt.Sprintf("Throw %dd20 and type what shows.", roll.Check.Dice())
	}
	if len(preview.Throws) == 1 {
		dice := preview.Thrown[0].Dice()
		example := strings.Repeat("642513", dice)[:dice]
		return fmt.Sprintf("Throw %dd6 and type what shows, like %s.", dice, example)
	}
	var parts []string
	for _, throw := range preview.Throws {
		parts = append(parts, strings.TrimSpace(fmt.Sprintf("%s %dd6", throw.Who, throw.Pool.Dice())))
	}
	return "With a slash between players: " + strings.Join(parts, " / ")
}

func (m *Model) startTumble() {
	if !m.options.NoMotion {
		m.tumble = 1
		m.run(m.after(frameTime, nextFrame{m.requests.number}))
	}
}

func (m *Model) advanceTumble(frame nextFrame) {
	switch {
	case m.tumble == 0 || frame.request != m.requests.number:
	case m.tumble == tumbleFrames:
		m.tumble = 0
	default:
		m.tumble++
		m.run(m.after(frameTime, frame))
	}
}
