package tabs

import (
	"fmt"

	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
)

// sameRoller returns a check for the answer to a prompt. It fails once the screen has
// left the character that it is on now, since the drafts are then someone else's.
func sameRoller(screen pane.Screen) (check func() error) {
	asked := screen.Table().Character
	return func() error {
		if now := screen.Table().Character; now.ID != asked.ID {
			return fmt.Errorf("that was for %s, but %s was made active elsewhere", asked.Name, now.Name)
		}
		return nil
	}
}

// forSameRoller returns an answer that is refused unless [sameRoller] allows it.
func forSameRoller(screen pane.Screen, answer func() error) func() error {
	check := sameRoller(screen)
	return func() error {
		if err := check(); err != nil {
			return err
		}
		return answer()
	}
}
