package history

import (
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store/internal/record"
)

// Entry returns a row's entry, with [tracker.Entry.Overwritten] if it is of a kind that has that.
func Entry(row record.LogRow) (tracker.Entry, error) {
	entry, err := row.Entry()
	if err != nil || entry.Kind != tracker.HarmTaken {
		return entry, err
	}
	patch, err := decodePatch([]byte(row.Patch))
	if err != nil {
		return entry, err
	}
	entry.Overwritten, err = patch.Overwritten(entry.WhoID)
	return entry, err
}
