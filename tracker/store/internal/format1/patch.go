package format1

import (
	"slices"
	"strings"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/internal/mirror"
	"github.com/fitd-cli/fitd/tracker/store/internal/codec"
	"github.com/fitd-cli/fitd/tracker/store/internal/record"
)

// Patch undoes an entry that is done, and redoes one that is undone. It holds
// whole characters and clocks by position, so it can only be given ids when
// the sheets that it was made for are at hand: as it is applied.
type Patch struct {
	Characters *listPatch[character] `json:"characters,omitzero"`
	Clocks     *listPatch[clock]     `json:"clocks,omitzero"`
	Active     string                `json:"active,omitzero"`
}

// listPatch cuts or grows a list to a length, then sets items by position.
type listPatch[T any] struct {
	Length int       `json:"length"`
	Set    map[int]T `json:"set,omitzero"`
}

// Wrap returns the JSON of a format 1 patch as later formats hold it.
func Wrap(patch string) string {
	if patch == record.NoPatch {
		return patch
	}
	return wrapper + patch + "}"
}

const wrapper = `{"format1":`

// IsWrapped reports whether a patch came from [Wrap].
func IsWrapped(patch string) bool { return strings.HasPrefix(patch, wrapper) }

// Upgrade checks a row of a format 1 file, and returns it in the current format.
func Upgrade(row record.LogRow) (record.LogRow, error) {
	var event Event
	if err := codec.Decode([]byte(row.Event), &event); err != nil {
		return row, err
	}
	if _, err := event.Load(); err != nil {
		return row, err
	}
	if err := codec.Decode([]byte(row.Patch), new(Patch)); err != nil {
		return row, err
	}
	row.Patch = Wrap(row.Patch)
	return row, row.Validate()
}

// Apply is [record.Patch.Apply] for the patch of an event. A character or a
// clock that it brings back has no id, nor has one renamed if the event is nil.
func (p Patch) Apply(s record.Sheets, event *tracker.Event, direction record.Direction) (patched record.Patched, err error) {
	patched.Sheets = s
	renames := event != nil && event.Kind == tracker.CharacterRenamed
	patched.Sheets.Characters, err = applyList(p.Characters, s.Characters, func(place int, ch character) int {
		if renames {
			return place
		}
		return slices.IndexFunc(s.Characters, func(old record.Character) bool { return old.Name == ch.Name })
	})
	if err != nil {
		return patched, err
	}
	patched.Sheets.Clocks, err = applyList(p.Clocks, s.Clocks, func(_ int, k clock) int {
		return slices.IndexFunc(s.Clocks, func(old record.Clock) bool { return old.Name == k.Name })
	})
	if err != nil {
		return patched, err
	}
	// No event adds more than one at a time.
	if len(s.Characters) > len(patched.Sheets.Characters)+1 {
		patched.NoteMismatch("the characters", "one was never added")
	}
	if len(s.Clocks) > len(patched.Sheets.Clocks)+1 {
		patched.NoteMismatch("the clocks", "one was never added")
	}
	for place := range p.Characters.set() {
		patched.Touched = append(patched.Touched, patched.Sheets.Characters[place].ID)
	}
	for place := range p.Clocks.set() {
		patched.Touched = append(patched.Touched, patched.Sheets.Clocks[place].ID)
	}
	if err := patched.Sheets.Activate(0, s); err != nil {
		return patched, err
	}
	if p.Active != "" {
		patched.Sheets.Active = p.Active
	}
	if event != nil && direction == record.Undo {
		compare(&patched, event, patched.Sheets, s)
	}
	return patched, nil
}

func (p *listPatch[T]) set() map[int]T {
	if p == nil {
		return nil
	}
	return p.Set
}

// applyList patches a list. Each item keeps the id of the one at the index that find returns.
func applyList[Old any, T record.Item](p *listPatch[Old], items []T, find func(place int, item Old) int) ([]T, error) {
	if p == nil {
		return items, nil
	}
	if p.Length < 0 || p.Length > len(items)+len(p.Set) {
		return nil, record.ErrDoesNotFit
	}
	patched := slices.Grow([]T(nil), p.Length)[:p.Length]
	copy(patched, items)
	for place, item := range p.Set {
		if place < 0 || place >= p.Length {
			return nil, record.ErrDoesNotFit
		}
		var next T
		if was := find(place, item); was >= 0 && was < len(items) {
			next = items[was]
		}
		mirror.Load(item, &next)
		patched[place] = next
	}
	return patched, nil
}
