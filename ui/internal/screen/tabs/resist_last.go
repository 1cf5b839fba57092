package tabs

import (
	"errors"
	"slices"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/live"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
)

// LastConsequence finds the latest action or group roll, if it left something to resist.
func (s *Set) LastConsequence() (tracker.Entry, error) {
	table := s.screen.Table()
	e, found := table.Latest(func(e tracker.Entry) bool {
		isAction := e.Roll != nil && e.Roll.Position != ""
		// Another player's roll, from another screen, is not a pinned screen's to resist.
		return isAction && (!table.Pinned || tookPartIn(table, e))
	})
	switch {
	case !found:
		return e, errors.New(table.Words().Say("there is no action to resist yet: tab opens Resist anyway"))
	case !isLeftToResist(table, e):
		return e, errors.New(table.Words().Say("the last action had no consequence: tab opens Resist anyway"))
	}
	return e, nil
}

// tookPartIn reports whether the screen's character made a roll, or followed in it.
func tookPartIn(table *pane.Table, e tracker.Entry) bool {
	isTheirs := func(throw tracker.Throw) bool { return throw.Who == table.Character.Name }
	return table.RollerOf(e).ID == table.Character.ID || slices.ContainsFunc(e.Roll.Throws[1:], isTheirs)
}

// FaceConsequence opens the consequence step for the roll just made.
func (s *Set) FaceConsequence() error {
	e, err := s.LastConsequence()
	if err != nil {
		return err
	}
	table := s.screen.Table()
	game := table.Campaign.Game
	with := game.ResistWith(tracker.Action{Base: tracker.Base{Trait: e.Roll.Trait}})
	if e.Roll.ResistWith.Trait != "" {
		with.Trait = e.Roll.ResistWith.Trait
	} else if chosen := s.approach.resistWith; chosen != nil && e.WhoID == table.Character.ID {
		with = *chosen
	}
	open := func() {
		s.visit(s.resist)
		s.resist.reset()
		s.resist.cause, s.resist.with, s.resist.size = &e, &with, e.Roll.Severity(roller.Partial)
	}
	// Any member of a group may resist, so the character stays.
	facer := table.RollerOf(e)
	if len(e.Roll.Throws) > 1 || facer.ID == 0 {
		facer = table.Character
	}
	return s.screen.Switch(facer.ID, open)
}

// isLeftToResist reports whether a roll has a consequence, or a part that is still open.
func isLeftToResist(table *pane.Table, e tracker.Entry) bool {
	if e.Roll.Parts == nil {
		return e.Roll.Severity(e.Roll.Outcome) > 0
	}
	ch, _ := live.Find(table.Campaign, e.WhoID)
	return ch.Standing.Open() != nil
}
