package board

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"runtime/debug"
	"sync"
	"time"

	"github.com/fitd-cli/fitd/ui/host/internal/lobby"
	"github.com/fitd-cli/fitd/ui/internal/live"
)

// The events besides the unnamed one, which holds a whole [picture].
const (
	// The ping is an event because a script cannot see a comment in the stream.
	pingEvent   = "event: ping\ndata: {}\n\n"
	closedEvent = "event: closed\ndata: {}\n\n"
)

// feed holds the latest event. It is encoded once for all boards, and a slow
// board skips to the latest instead of building a backlog.
type feed struct {
	mu    sync.Mutex
	event string
	// outdated closes when there is a newer event, and ended when the campaign has closed.
	outdated, ended chan struct{}
}

func follow(options Options) *feed {
	f := &feed{outdated: make(chan struct{}), ended: make(chan struct{})}
	f.publish(options.Seat.State(), options)
	go func() {
		defer close(f.ended)
		for {
			update, err := options.Seat.Next(context.Background())
			if err != nil {
				f.publish(options.Seat.State(), options) // with what was saved at the last moment
				return
			}
			f.publish(update.State, options)
		}
	}()
	return f
}

func (f *feed) publish(state live.State, options Options) {
	defer func() {
		if bug := recover(); bug != nil {
			options.Report(fmt.Errorf("the board missed a change, through a bug in fitd: %v\n%s", bug, debug.Stack()))
		}
	}()
	data, err := json.Marshal(pictureOf(state, options.Notice))
	if err != nil {
		options.Report(err)
		return
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if event := "data: " + string(data) + "\n\n"; event != f.event {
		close(f.outdated)
		f.event, f.outdated = event, make(chan struct{})
	}
}

func (f *feed) latest() (event string, outdated <-chan struct{}) {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.event, f.outdated
}

// stream sends server-sent events until the client leaves or the campaign closes.
func (s *Server) stream(w http.ResponseWriter, r *http.Request) {
	select {
	case s.places <- struct{}{}:
		defer func() { <-s.places }()
	default:
		w.Header().Set("Retry-After", "5")
		refusal := fmt.Sprintf("This table already has its %d boards. Close one, and try again.", maxBoards)
		http.Error(w, refusal, http.StatusServiceUnavailable)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	if r.Method == http.MethodHead {
		return
	}
	w.Header().Set("Connection", "close")
	if conn, found := r.Context().Value(connKey{}).(net.Conn); found {
		lobby.Admit(conn)
	}

	ping := time.NewTicker(s.Timeout)
	defer ping.Stop()
	event, outdated := s.feed.latest()
	for s.send(w, event) {
		select {
		case <-outdated:
			event, outdated = s.feed.latest()
		case <-ping.C:
			event = pingEvent
		case <-s.feed.ended:
			last, _ := s.feed.latest()
			s.send(w, last+closedEvent)
			return
		case <-r.Context().Done():
			return
		}
	}
}

// send reports whether the client took the event in time.
func (s *Server) send(w http.ResponseWriter, event string) bool {
	response := http.NewResponseController(w)
	if response.SetWriteDeadline(time.Now().Add(s.Timeout)) != nil {
		return false
	}
	_, err := io.WriteString(w, event)
	return err == nil && response.Flush() == nil
}
