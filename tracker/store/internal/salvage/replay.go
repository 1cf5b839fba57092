package salvage

import (
	"bytes"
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

// replay returns the log of a file whose sheets are lost, with the sheets that
// it leads to. With no earlier head, it takes the game that fits the most entries.
func replay(tx *dbfile.Tx, log *tables.Book, earlier *record.Head) (*tables.Book, error) {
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

// replayOn redoes each later entry that stands and fits, and counts those.
func replayOn(log *tables.Book, head record.Head) (replayed record.Head, fitted int, err error) {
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
