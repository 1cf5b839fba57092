package board

import (
	"context"
	"encoding/json"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/fitd-cli/fitd/tracker/table"
	"github.com/fitd-cli/fitd/ui/host/internal/feed"
)

// Farewell is what every page is told when the host stops.
const Farewell = "The host has closed the table."

// Options say what a board shows.
type Options struct {
	// Seat is a watcher's, so that it is never told what guests may not know.
	Seat *table.Seat
	// Notice is shown on every board.
	Notice string
	Now    func() time.Time
	// Report is told of trouble that no client caused.
	Report func(error)
}

// Follow returns a feed of the board that lasts until the campaign closes. It is encoded once for all boards.
func Follow(options Options) *feed.Feed {
	f := feed.New()
	options.publish(f, options.Seat.View())
	go func() {
		defer f.End(Farewell)
		for {
			update, err := options.Seat.Next(context.Background())
			if err != nil {
				options.publish(f, options.Seat.View()) // with what was saved at the last moment
				return
			}
			options.publish(f, update.View)
		}
	}()
	return f
}

func (o Options) publish(f *feed.Feed, state table.View) {
	defer func() {
		if bug := recover(); bug != nil {
			o.Report(fmt.Errorf("the board missed a change, through a bug in fitd: %v\n%s", bug, debug.Stack()))
		}
	}()
	data, err := json.Marshal(Of(state, o.Notice, o.Now()))
	if err != nil {
		o.Report(err)
		return
	}
	f.Publish(data)
}
