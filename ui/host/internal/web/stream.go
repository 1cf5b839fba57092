package web

import (
	"fmt"
	"net/http"
	"time"

	"github.com/fitd-cli/fitd/ui/host/internal/feed"
	"github.com/fitd-cli/fitd/ui/host/internal/lobby"
)

// maxBoards is how many boards can be open at once.
const maxBoards = 64

func (s *Server) streamBoard(w http.ResponseWriter, r *http.Request) {
	select {
	case s.places <- struct{}{}:
		defer func() { <-s.places }()
		s.stream(w, r, s.Board)
	default:
		w.Header().Set("Retry-After", "5")
		refusal := fmt.Sprintf("This table already has its %d boards. Waiting for a place…", maxBoards)
		http.Error(w, refusal, http.StatusServiceUnavailable)
	}
}

// stream sends a feed as server-sent events, until it ends or the client leaves. Each unnamed event is a whole picture.
func (s *Server) stream(w http.ResponseWriter, r *http.Request, pictures *feed.Feed) {
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no") // or nginx would hold the events back
	w.Header().Set("Connection", "close")
	lobby.Admit(connOf(r))

	ping := time.NewTicker(s.PingEvery)
	defer ping.Stop()
	for {
		picture := pictures.Latest()
		if !s.send(w, "data: %s\n\n", picture.JSON) {
			return
		}
		if picture.Farewell != "" {
			s.send(w, "event: closed\ndata: {\"why\":%q}\n\n", picture.Farewell)
			return
		}
		for isCurrent := true; isCurrent; {
			select {
			case <-picture.Outdated:
				isCurrent = false
			case <-ping.C:
				if !s.send(w, "event: ping\ndata: {}\n\n") {
					return
				}
			case <-r.Context().Done():
				return
			}
		}
	}
}

// send reports whether the client took an event in time.
func (s *Server) send(w http.ResponseWriter, format string, values ...any) bool {
	response := http.NewResponseController(w)
	if response.SetWriteDeadline(time.Now().Add(s.Timeout)) != nil {
		return false
	}
	_, err := fmt.Fprintf(w, format, values...)
	return err == nil && response.Flush() == nil
}
