package pages

import (
	"errors"
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
)

// AskNewCharacter adds a character, moves this screen to them, and opens their sheet.
func AskNewCharacter(screen pane.Screen, then func()) error {
	screen.Ask(pane.Prompt{Label: "Name", Hint: "Who joins the crew?", Submit: func(name string) error {
		pinned := screen.Table().Pinned
		add := func(c *tracker.Campaign) (tracker.Event, error) {
			active := c.Active
			event, err := c.AddCharacter(name)
			// A screen with a character of its own leaves everyone else's alone.
			if pinned && slices.Contains(c.Names(), active) {
				c.Active = active
			}
			return event, err
		}
		return screen.Save(pane.Save{What: "a new character", Change: add, Then: func(e tracker.Entry) {
			open := func() {
				then()
				screen.Open(NewSheet(screen, e.WhoID))
			}
			if err := screen.Switch(e.WhoID, open); err != nil {
				screen.Say(err.Error())
			}
		}})
	}})
	return nil
}

// NextCharacter moves the screen on to the next character, or the one before.
func NextCharacter(screen pane.Screen, by int, then func()) error {
	table := screen.Table()
	var ids []tracker.ID
	for _, ch := range table.Campaign.Characters {
		ids = append(ids, ch.ID)
	}
	if len(ids) == 1 {
		return errors.New("there is only one character: A adds another")
	}
	return screen.Switch(widget.Cycle(ids, table.Character.ID, by), then)
}
