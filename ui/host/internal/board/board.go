// Package board serves a read-only page of the table, for phones and a TV. It
// draws on a watcher's seat, so it is never told what guests may not know.
package board

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/fitd-cli/fitd/ui/internal/live"
)

// MaxBoards is how many boards can follow one table.
const MaxBoards = 64

// Options say what a board shows, and how patient it is.
type Options struct {
	Seat *live.Seat
	// Notice is shown on every board.
	Notice string
	// Patience is how long a client may take over a request or a write. Boards are pinged as often.
	Patience time.Duration
	// Report is told of trouble that no client caused.
	Report func(error)
}

// Server is the web server of one table.
type Server struct {
	Options
	token string
	page  page
	feed  *feed
	// places has a value for each board that is following the table.
	places chan struct{}
	http   *http.Server
}

// Serve serves the board on a listener, until [Server.Close].
func Serve(listener net.Listener, options Options) *Server {
	s := &Server{
		Options: options, token: strings.ToLower(rand.Text()), page: buildPage(),
		feed: follow(options), places: make(chan struct{}, MaxBoards),
	}
	s.http = &http.Server{
		Handler:           s,
		ReadHeaderTimeout: options.Patience,
		WriteTimeout:      options.Patience,
		IdleTimeout:       options.Patience,
		MaxHeaderBytes:    32 << 10,
		// Without this, "OPTIONS *" would be answered with no token.
		DisableGeneralOptionsHandler: true,
		ErrorLog:                     log.New(reporter(options.Report), "the board: ", 0),
		ConnContext: func(ctx context.Context, conn net.Conn) context.Context {
			return context.WithValue(ctx, connKey{}, conn)
		},
	}
	go func() {
		if err := s.http.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			s.Report(err)
		}
	}()
	return s
}

type connKey struct{}

// reporter turns net/http's log into reports, since printing would spoil the host's screen.
type reporter func(error)

func (report reporter) Write(line []byte) (int, error) {
	report(errors.New(strings.TrimSpace(string(line))))
	return len(line), nil
}

// Path is where the page is. It holds a token of at least 128 bits.
func (s *Server) Path() string { return "/" + s.token }

// Close gives the boards until ctx ends to hear that the table has closed, which it must have.
func (s *Server) Close(ctx context.Context) error {
	if s.http.Shutdown(ctx) != nil {
		return s.http.Close()
	}
	return nil
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Cache-Control", "no-store")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'")

	token, rest, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	hasToken := subtle.ConstantTimeCompare([]byte(token), []byte(s.token)) == 1
	switch {
	case !hasToken || rest != "" && rest != "events":
		http.NotFound(w, r)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		header.Set("Allow", "GET, HEAD")
		http.Error(w, "The board is read-only.", http.StatusMethodNotAllowed)
	case rest == "events":
		s.stream(w, r)
	default:
		header.Set("Content-Type", "text/html; charset=utf-8")
		header.Set("Content-Security-Policy", s.page.policy)
		io.WriteString(w, s.page.html) //nolint:errcheck // the client has gone, and there is nobody else to tell
	}
}
