// Package board serves a read-only page of the campaign, for phones and a TV. It
// reads from a watcher's seat, so it is never told what guests may not know.
package board

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	_ "embed" // for the page
	"encoding/base64"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/fitd-cli/fitd/ui/internal/live"
)

// maxBoards is how many boards can be open at once.
const maxBoards = 64

// Options say what a board shows.
type Options struct {
	Seat *live.Seat
	// Notice is shown on every board.
	Notice string
	// Timeout is how long a client may take over a request or a write. Boards are pinged as often.
	Timeout time.Duration
	// Report is told of trouble that no client caused.
	Report func(error)
}

// Server serves the page, and its stream of events.
type Server struct {
	Options
	token string
	page  page
	feed  *feed
	// places has a value for each open stream.
	places chan struct{}
	http   *http.Server
}

// Serve serves the board on a listener, until [Server.Close].
func Serve(listener net.Listener, options Options) *Server {
	s := &Server{
		Options: options, token: strings.ToLower(rand.Text()), page: buildPage(),
		feed: follow(options), places: make(chan struct{}, maxBoards),
	}
	s.http = &http.Server{
		Handler:           s,
		ReadHeaderTimeout: options.Timeout,
		WriteTimeout:      options.Timeout,
		IdleTimeout:       options.Timeout,
		MaxHeaderBytes:    32 << 10,
		// Without this, "OPTIONS *" would be answered with no token.
		DisableGeneralOptionsHandler: true,
		ErrorLog:                     log.New(logWriter(options.Report), "the board: ", 0),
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

// logWriter turns net/http's log into reports, since printing would spoil the host's screen.
type logWriter func(error)

func (report logWriter) Write(line []byte) (int, error) {
	report(errors.New(strings.TrimSpace(string(line))))
	return len(line), nil
}

// Path is where the page is. It holds a token of at least 128 bits.
func (s *Server) Path() string { return "/" + s.token }

// Close gives the boards until ctx ends to take their last event. The campaign must be closed first.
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

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.css
	pageStyle string
	//go:embed page.js
	pageScript string
)

// page is the same for every campaign: what players have written reaches it only as JSON, and is inserted as text.
type page struct {
	html string
	// policy is its Content-Security-Policy: its own style, script and server, and nothing else.
	policy string
}

func buildPage() page {
	// A browser hashes the text after turning every line end into \n.
	style, script := strings.ReplaceAll(pageStyle, "\r\n", "\n"), strings.ReplaceAll(pageScript, "\r\n", "\n")
	fill := strings.NewReplacer(
		"<style></style>", "<style>"+style+"</style>",
		"<script></script>", "<script>"+script+"</script>",
	)
	return page{fill.Replace(pageHTML), strings.Join([]string{
		"default-src 'none'",
		"style-src " + hashSource(style),
		"script-src " + hashSource(script),
		"connect-src 'self'",
		"img-src data:",
		"base-uri 'none'",
		"form-action 'none'",
		"frame-ancestors 'none'",
		"require-trusted-types-for 'script'",
	}, "; ")}
}

func hashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
