// Package pane is the contract between the root model and the tabs and pages
// that it shows. A pane owns its draft and its keys, and asks the [Screen] for
// anything beyond that.
package pane

import (
	"errors"

	"github.com/fitd-cli/fitd/odds/d20"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/layout"
)

// Pane is a tab, or a page that covers the tabs.
type Pane interface {
	// Refresh works out all that Draw will show. It follows every key and every
	// change to the campaign.
	Refresh()
	// Bindings are the keys that work now. They come before the screen's own.
	Bindings() []Binding
	// Cover is how much of the screen the pane takes, and Height how many lines
	// it would like there, at a width.
	Cover() layout.Cover
	Height(width int, roomy bool) int
	// Draw changes nothing. A stacked pane has a rule in place of a frame.
	Draw(area canvas.Area, stacked bool)
}

// Screen is what a pane can ask of the root model. Nothing here waits: what
// needs the disk is queued, and its Then runs once it has worked. An error is
// a refusal, which the handler returns for the player to see.
type Screen interface {
	Table() *Table

	Save(Save) error
	Roll(Roll) error
	// Switch puts this screen on another character.
	Switch(character tracker.ID, then func()) error
	// ReadLog fetches the last entries of the log, or with 0 those of the latest sitting.
	ReadLog(last int, then func([]tracker.Entry)) error
	Annotate(entry int64, note string, then func(tracker.Entry)) error
	// Manage runs a job on the campaign's file or folder, and then what it returns.
	Manage(what string, job func(*store.Store) (then func(), err error)) error
	// SwitchCampaign moves the screen to the campaign that find returns.
	SwitchCampaign(find func(store.Home) (*store.Store, error)) error
	// Compute runs a slow sum away from the keys, and then what it returns.
	Compute(job func() (then func()))

	Open(page Pane)
	ClosePage()
	// PageSize is the room for text on a page that covers everything.
	PageSize() (width, height int)
	Ask(Prompt)
	// Say shows a message until the next key.
	Say(message string)
	Copy(what, text string)
}

// ErrStale holds back a change whose result is no longer the one that was shown.
var ErrStale = errors.New("the sheets have just changed elsewhere: check these odds, then go on")

// Save is a change to the campaign.
type Save struct {
	// What names the change, in case it must wait or cannot be saved.
	What   string
	Note   string
	Change store.Change
	Then   func(tracker.Entry)
}

// Roll is a move to make, or with no move one attempt at a d20 check.
type Roll struct {
	Move  tracker.Move
	Check d20.Check
	// RealDice asks for the faces of real dice, instead of rolling.
	RealDice bool
	Then     func(tracker.Entry)
}

// Prompt asks for a line of text, for one of a list, or for a single key.
type Prompt struct {
	Label string
	Hint  string
	// Alarm, if set, is a red banner above it.
	Alarm string

	// Submit takes the text, which starts as Text. If it returns an error, or
	// its save is refused, the prompt stays open.
	Text   string
	Submit func(text string) error
	// Choices are narrowed by what is typed.
	Choices []Choice
	// Answers are the keys that close a question.
	Answers []Binding
}

// Choice is one line of a list to pick from.
type Choice struct {
	Label, Detail string
	// Key is the shortcut that does the same, if there is one.
	Key string
	Run func() error
}
