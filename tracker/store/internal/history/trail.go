package history

import (
	"errors"
	"fmt"
	"iter"
	"reflect"
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store/internal/codec"
	"github.com/fitd-cli/fitd/tracker/store/internal/format1"
	"github.com/fitd-cli/fitd/tracker/store/internal/record"
	"github.com/fitd-cli/fitd/tracker/store/internal/spool"
)

// Trail collects the patches of a log as it streams past, to walk them afterwards.
type Trail struct {
	done, undone spool.Spool
	first        int64
	// hasOld means that some done entries have format 1 patches, which lead only back.
	hasOld bool
	latest format1.Latest
}

// NewTrail returns an empty trail, which may spill into the folder given.
func NewTrail(folder string) *Trail {
	return &Trail{done: spool.Spool{Fallback: folder}, undone: spool.Spool{Fallback: folder}}
}

// Close frees the trail's space.
func (t *Trail) Close() error { return errors.Join(t.done.Close(), t.undone.Close()) }

// Add takes the next entry.
func (t *Trail) Add(row record.Row, event tracker.Event) error {
	if t.first == 0 {
		t.first = row.ID
	}
	if row.State == record.Done && format1.IsWrapped(row.Patch) {
		t.latest.Add(row.ID, event)
		t.hasOld = true
	}
	switch frame := (spool.Frame{Number: row.ID, Data: []byte(row.Patch)}); {
	case row.Patch == record.NoPatch:
		return nil
	case row.State == record.Done:
		return t.done.Append(frame)
	default:
		return t.undone.Append(frame)
	}
}

// Verdict is what a walk found.
type Verdict struct {
	// Disagreement names something on the sheets that the log does not lead to, or is "".
	Disagreement string
	// Undo and Redo are the first entries that cannot be undone and redone.
	Undo, Redo *Misfit
}

// Misfit is an entry whose patch leads to no valid state.
type Misfit struct {
	Entry int64
	// Explained means that it comes of an edit to the sheets, and not of a fault in the log.
	Explained bool
	cause     error
}

func (m *Misfit) Error() string {
	return fmt.Sprintf("the patch of log entry %d: %v", m.Entry, m.cause)
}

// Walk visits every state that undo or redo can reach from valid sheets. An
// error is trouble with the spool.
func (t *Trail) Walk(head record.Head) (verdict Verdict, err error) {
	game, err := head.Sheets.Game.Load()
	if err != nil {
		return verdict, err
	}
	back := walker{head: head, game: game, events: t.latest.ByEntry()}
	if verdict.Undo, err = back.walk(t.done.Backward(), record.Undo); err != nil {
		return verdict, err
	}
	if verdict.Undo != nil && !verdict.Undo.Explained {
		if verdict.Undo.Explained, err = t.holdsTogether(head.Sheets.Game, game); err != nil {
			return verdict, err
		}
		if verdict.Undo.Explained {
			back.surprise = verdict.Undo.cause.Error()
		}
	}
	if verdict.Undo == nil && head.Floor == 0 && t.first <= 1 {
		if err := back.expectNewCampaign(); err != nil {
			return verdict, err
		}
	}
	forth := walker{head: head, game: game, surprise: back.surprise}
	verdict.Redo, err = forth.walk(t.undone.Forward(), record.Redo)
	verdict.Disagreement = forth.surprise
	return verdict, err
}

// holdsTogether reports whether the log, played from a new campaign, is valid by itself.
func (t *Trail) holdsTogether(stored record.Game, game tracker.Game) (bool, error) {
	blank, err := record.SheetsOf(tracker.NewCampaign(game), stored)
	if err != nil || t.hasOld {
		return false, err
	}
	w := walker{head: record.NewHead(blank), game: game}
	misfit, err := w.walk(t.done.Forward(), record.Redo)
	return misfit == nil && w.surprise == "", err
}

type walker struct {
	head record.Head
	// game is that of the head, kept loaded.
	game tracker.Game
	// events are those that an old patch is compared with, by their entries.
	events   map[int64]*tracker.Event
	surprise string
}

func (w *walker) walk(frames iter.Seq2[spool.Frame, error], direction record.Direction) (*Misfit, error) {
	for frame, err := range frames {
		if err != nil {
			return nil, err
		}
		if direction == record.Undo && frame.Number <= w.head.Floor {
			break
		}
		patch, err := decodePatch(frame.Data)
		if err != nil {
			return &Misfit{Entry: frame.Number, cause: err}, nil
		}
		if err := w.take(patch, w.events[frame.Number], direction); err != nil {
			explained := w.surprise != "" && patch.Old == nil
			return &Misfit{frame.Number, explained, err}, nil
		}
	}
	return nil, nil
}

func (w *walker) take(patch *Patch, event *tracker.Event, direction record.Direction) error {
	before := w.head.Sheets
	step, err := patch.apply(&w.head, event, direction)
	if w.surprise == "" {
		w.surprise = step.Surprise
	}
	if err != nil {
		return err
	}
	after := w.head.Sheets
	if patch.Campaign.Before == nil && w.validate(touchedPart(before, after, step.Touched)) == nil {
		return nil
	}
	if reflect.DeepEqual(before.Game, after.Game) {
		return w.validate(after)
	}
	c, err := after.Campaign()
	w.game = c.Game
	return err
}

func (w *walker) validate(sheets record.Sheets) error {
	c := tracker.Campaign{Game: w.game}
	if err := codec.Load(&sheets, &c); err != nil {
		return err
	}
	return c.ValidateSheets()
}

// touchedPart leaves out the characters and clocks that are as they were, and
// so still valid. That keeps a long walk quick. If a name changed, all count.
func touchedPart(before, after record.Sheets, touched []tracker.ID) record.Sheets {
	sameCharacter := func(a, b record.Character) bool { return a.ID == b.ID && a.Name == b.Name }
	sameClock := func(a, b record.Clock) bool { return a.ID == b.ID && a.Name == b.Name }
	if before.Active != after.Active ||
		!slices.EqualFunc(before.Characters, after.Characters, sameCharacter) ||
		!slices.EqualFunc(before.Clocks, after.Clocks, sameClock) {
		return after
	}
	part := after
	part.Characters, part.Clocks = nil, nil
	for _, ch := range after.Characters {
		if slices.Contains(touched, ch.ID) {
			part.Characters = append(part.Characters, ch)
		}
	}
	for _, k := range after.Clocks {
		if slices.Contains(touched, k.ID) {
			part.Clocks = append(part.Clocks, k)
		}
	}
	if part.Characters == nil {
		part.Characters = after.Characters[:1]
	}
	part.Active = part.Characters[0].Name
	return part
}

// expectNewCampaign is surprised by whatever is left when everything is undone.
func (w *walker) expectNewCampaign() error {
	left := w.head.Sheets
	blank, err := record.SheetsOf(tracker.NewCampaign(w.game), left.Game)
	if err != nil {
		return err
	}
	step := record.Step{Surprise: w.surprise}
	if key := record.FirstDifference(left, blank); key != "" {
		step.Surprised("the campaign", key)
	}
	for _, ch := range left.Characters {
		if ch.Name != blank.Active {
			step.Surprised(ch.Name, "never added")
		} else if key := record.FirstDifference(ch, blank.Characters[0]); key != "" {
			step.Surprised(ch.Name, key)
		}
	}
	for _, k := range left.Clocks {
		step.Surprised(k.Name, "never added")
	}
	w.surprise = step.Surprise
	return nil
}
