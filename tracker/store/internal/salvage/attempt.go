// Package salvage recovers as much as it can from a damaged campaign.
package salvage

import (
	"bytes"
	"errors"
	"io"
	"maps"
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store/internal/codec"
	"github.com/fitd-cli/fitd/tracker/store/internal/dbfile"
	"github.com/fitd-cli/fitd/tracker/store/internal/format1"
	"github.com/fitd-cli/fitd/tracker/store/internal/history"
	"github.com/fitd-cli/fitd/tracker/store/internal/record"
	"github.com/fitd-cli/fitd/tracker/store/internal/tables"
)

// Attempt is one way to open a copy of a damaged file, and what that finds.
type Attempt struct {
	HasSheets bool
	entries   int64
	content   *io.SectionReader
	open      func(read func(*dbfile.Tx) error) error
}

// IsEmpty reports whether nothing at all was found.
func (a Attempt) IsEmpty() bool { return !a.HasSheets && a.entries == 0 }

func (a Attempt) isBetterThan(other Attempt) bool {
	if a.HasSheets != other.HasSheets {
		return a.HasSheets
	}
	return a.entries > other.entries
}

// BestAttempt tries the file as it is, and with a new first page for each format.
func BestAttempt(file dbfile.File, content *io.SectionReader) (best Attempt, err error) {
	mended := func(format int64, schema string) func(func(*dbfile.Tx) error) error {
		return func(read func(*dbfile.Tx) error) error { return file.ReadMended(content, format, schema, read) }
	}
	openers := []func(func(*dbfile.Tx) error) error{mended(record.Format, tables.Schema), mended(1, format1.Schema)}
	if _, err := file.Inspect(content); err == nil {
		asItIs := func(read func(*dbfile.Tx) error) error {
			return file.ReadCopy(io.NewSectionReader(content, 0, content.Size()), read)
		}
		openers = append([]func(func(*dbfile.Tx) error) error{asItIs}, openers...)
	}
	for _, open := range openers {
		attempt := Attempt{content: content, open: open}
		if err := open(attempt.count); err != nil && !dbfile.IsCorrupt(err) {
			return best, err
		}
		if attempt.isBetterThan(best) {
			best = attempt
		}
	}
	return best, nil
}

// load returns the log, with all of it that the pages hold, and with the sheets if they can be read.
func (a Attempt) load(tx *dbfile.Tx) (snap *tables.Snapshot, hasSheets bool, err error) {
	snap, err = tables.Open(tx)
	if _, isNewer := errors.AsType[record.UnknownGameError](err); isNewer {
		return nil, false, err
	}
	if hasSheets = err == nil; !hasSheets {
		snap = tables.LogOnly(tx, record.Head{})
	}
	return snap, hasSheets, snap.SearchPages(a.content)
}

func (a *Attempt) count(tx *dbfile.Tx) error {
	snap, hasSheets, err := a.load(tx)
	if err != nil {
		return err
	}
	a.HasSheets = hasSheets
	for item, err := range snap.Forward(0) {
		if err != nil {
			return err
		}
		if item.Row.ID != 0 {
			a.entries++
		}
	}
	return nil
}

// Open lets fillGaps add to the log, and passes the campaign to use. If its sheets are
// lost, they are rebuilt by replaying the log on those of an earlier head, or on a new
// campaign if that is nil.
func (a Attempt) Open(earlier *record.Head, fillGaps, use func(*tables.Snapshot) error) error {
	return a.open(func(tx *dbfile.Tx) error {
		snap, hasSheets, err := a.load(tx)
		if err != nil {
			return err
		}
		if err := fillGaps(snap); err != nil {
			return err
		}
		if !hasSheets {
			if snap, err = replay(tx, snap, earlier); err != nil {
				return err
			}
		}
		return use(snap)
	})
}

// replay returns the log of a file whose sheets are lost, with the sheets that
// it leads to. With no earlier head, it takes the game that fits the most entries.
func replay(tx *dbfile.Tx, log *tables.Snapshot, earlier *record.Head) (*tables.Snapshot, error) {
	var starts []record.Head
	if earlier != nil {
		starts = append(starts, *earlier)
	} else {
		for _, game := range likelyGames(tx) {
			if blank, err := tables.Blank(game); err == nil && blank.Campaign.Validate() == nil {
				starts = append(starts, blank.Head)
			}
		}
	}
	var best record.Head
	mostFitted := -1
	for _, start := range starts {
		head, fitted, err := replayOn(log, start)
		if err != nil {
			return nil, err
		}
		if fitted > mostFitted {
			best, mostFitted = head, fitted
		}
	}
	return log.WithHead(best), nil
}

// likelyGames lists whatever game can still be read out of the damaged sheets, and then the built-in ones.
func likelyGames(tx *dbfile.Tx) []record.Game {
	var games []record.Game
	for _, text := range tables.UncheckedSheets(tx) {
		_, rest, _ := bytes.Cut(text, []byte(`"game":`))
		var game record.Game
		value, err := codec.FirstValue(rest)
		if err == nil && tx.Format == 1 {
			game, err = format1.ReadGame(value)
		} else if err == nil {
			err = codec.Decode(value, &game)
		}
		if err == nil {
			games = append(games, game)
		}
	}
	games = append(games, record.Game{BuiltIn: record.DefaultGame})
	for _, id := range slices.Sorted(maps.Keys(tracker.Games())) {
		games = append(games, record.Game{BuiltIn: id})
	}
	return games
}

// replayOn redoes each later entry that is done and fits, and counts those.
func replayOn(log *tables.Snapshot, head record.Head) (replayed record.Head, fitted int, err error) {
	for item, err := range log.WithHead(head).Forward(head.Cursor) {
		if err != nil {
			return head, 0, err
		}
		if item.Row.State == record.Done && history.Replay(&head, item.Row) == nil {
			fitted++
		}
	}
	return head, fitted, nil
}
