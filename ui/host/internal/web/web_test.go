package web

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"net/http/cookiejar"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store"
	"github.com/fitd-cli/fitd/tracker/table"
	"github.com/fitd-cli/fitd/tracker/table/door"
	"github.com/fitd-cli/fitd/ui/host/internal/board"
	"github.com/fitd-cli/fitd/ui/host/internal/lobby"
	"github.com/fitd-cli/fitd/ui/host/internal/phone"
)

// testTimeout only bounds a test that has already failed; nothing is timed by it.
const testTimeout = 30 * time.Second

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// testServer is a table on loopback, whose crew is Vey.
type testServer struct {
	*testing.T
	server                     *Server
	file                       *store.Store
	address, playURL, boardURL string
	close                      func()
}

func startServer(t *testing.T, timeout time.Duration) *testServer {
	t.Parallel()
	home := t.TempDir()
	ts := &testServer{T: t, file: must(store.Home(home).Create("Crows", tracker.Blades()))}
	ts.write(func(c *tracker.Campaign) (tracker.Event, error) { return c.AddCharacter("Vey") })
	table := must(table.OpenTable(ts.file, time.Now))
	report := func(err error) { t.Error(err) }
	listener := must(lobby.Listen("127.0.0.1:0"))
	ts.server = must(Serve(listener, Options{
		Board: board.Follow(board.Options{Seat: table.Watch(), Now: time.Now, Report: report}),
		Phones: phone.New(phone.Options{
			Door: must(door.Open(filepath.Join(home, "links"), table, false, report)), Now: time.Now, Report: report,
			Dice: func() func(int) tracker.Dice {
				return func(n int) tracker.Dice { return tracker.Dice{Seed: "1", Number: n} }
			},
			SleepAfter: time.Millisecond, AwayAfter: time.Hour,
		}),
		Origin: "https://tunnel.test", Timeout: timeout, PingEvery: 20 * time.Millisecond, Report: report,
	}))
	ts.address = listener.Addr().String()
	ts.playURL, ts.boardURL = "http://"+ts.address+"/"+ts.server.playToken, "http://"+ts.address+"/"+ts.server.boardToken
	ts.close = sync.OnceFunc(func() {
		must(0, table.Close())
		ctx, cancel := context.WithTimeout(context.Background(), testTimeout)
		defer cancel()
		must(0, ts.server.Close(ctx))
	})
	t.Cleanup(ts.close)
	return ts
}

// write changes the campaign as a command in the shell does.
func (ts *testServer) write(change store.Change) { must(ts.file.Write(time.Now(), "", change)) }

func (ts *testServer) wantStress(want tracker.Stress) {
	ts.Helper()
	if got := must(ts.file.Read(0)).Campaign.Characters[0].Stress; got != want {
		ts.Errorf("Vey's stress is %d, want %d", got, want)
	}
}

func (ts *testServer) eventually(what string, test func() bool) {
	ts.Helper()
	for deadline := time.Now().Add(testTimeout); !test(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			ts.Fatal("it never happened that " + what)
		}
	}
}

// client is one browser, with its own cookies.
type client struct {
	*testServer
	http.Client
}

func (ts *testServer) client() *client {
	return &client{ts, http.Client{Transport: &http.Transport{}, Jar: must(cookiejar.New(nil)), Timeout: testTimeout}}
}

// request takes its headers as names and values in turn.
func (c *client) request(method, url string, body io.Reader, headers ...string) *http.Response {
	request := must(http.NewRequestWithContext(c.Context(), method, url, body))
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	return must(c.Do(request))
}

func (c *client) get(url string) *http.Response { return c.request("GET", url, nil) }

func (ts *testServer) wantReply(response *http.Response, status int, words string) string {
	ts.Helper()
	if response.StatusCode != status {
		ts.Fatalf("%s %s: %s, want %d", response.Request.Method, response.Request.URL.Path, response.Status, status)
	}
	body := string(must(io.ReadAll(response.Body)))
	if !strings.Contains(body, words) {
		ts.Fatalf("%s %s: %q lacks %q", response.Request.Method, response.Request.URL.Path, body, words)
	}
	return body
}

// follower reads a stream of events.
type follower struct {
	*testing.T
	*bufio.Scanner
	io.Closer
}

func (c *client) follow(link string) follower {
	c.Helper()
	response := c.get(link + "/events")
	if response.StatusCode != http.StatusOK {
		c.Fatalf("%s: %s", response.Status, must(io.ReadAll(response.Body)))
	}
	lines := bufio.NewScanner(response.Body)
	lines.Buffer(nil, 4<<20)
	return follower{c.T, lines, response.Body}
}

// until returns the first line that has some text, less the name of its field.
func (f follower) until(text string) string {
	f.Helper()
	for f.Scan() {
		if strings.Contains(f.Text(), text) {
			return strings.TrimPrefix(f.Text(), "data: ")
		}
	}
	f.Fatalf("the stream ended without %.80q: %v", text, f.Err())
	return ""
}

func TestNothingIsServedWithoutAToken(t *testing.T) {
	c := startServer(t, testTimeout).client()
	for _, token := range []string{c.server.playToken, c.server.boardToken} {
		for _, path := range []string{
			"", "events", "tap", "play.js", "favicon.ico", "?" + token, token[1:], token + "a", token[:20] + "/events",
			"x/" + token, "/" + token, token + "/play.html", token + "/events/x", token + "/../" + token,
		} {
			for _, method := range []string{"GET", "POST", "OPTIONS"} {
				c.wantReply(c.request(method, "http://"+c.address+"/"+path, nil), http.StatusNotFound, "Ask the host for the new one")
			}
		}
	}
}

func TestTheBoardsLinkChangesNothingAndDoesNotLeadToPlay(t *testing.T) {
	ts := startServer(t, testTimeout)
	vey := ts.join().pickVey()
	for _, path := range []string{"", "/tap", "/events", "/play.js"} {
		response := vey.request("POST", ts.boardURL+path, strings.NewReader(vey.marking()), "Cookie", vey.cookie().String())
		ts.wantReply(response, http.StatusMethodNotAllowed, "Nothing can be changed")
	}
	ts.wantStress(0)

	tv := ts.client()
	if sent := ts.wantReply(tv.get(ts.boardURL), http.StatusOK, "board.js") + tv.follow(ts.boardURL).until("Vey"); strings.Contains(sent, ts.server.playToken) {
		t.Error("the board was sent the link for phones")
	}
}

func TestThePagesNeedNothingFromOutsideAndLoadInUnder60KB(t *testing.T) {
	c := startServer(t, testTimeout).client()
	response := c.get(c.playURL)
	if policy := response.Header.Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none';") || strings.Contains(policy, "unsafe") {
		t.Errorf("the policy is %q", policy)
	}
	all := c.wantReply(response, http.StatusOK, "play.js") + c.wantReply(c.get(c.boardURL), http.StatusOK, "board.js")
	size := len(all)
	for name := range c.server.files {
		all += c.wantReply(c.get(c.playURL+"/"+name), http.StatusOK, "{")
		size += len(c.wantReply(c.request("GET", c.playURL+"/"+name, nil, "Accept-Encoding", "gzip"), http.StatusOK, ""))
	}
	if before, _, found := strings.Cut(strings.ReplaceAll(all, "http://www.w3.org/2000/svg", ""), "://"); found {
		t.Errorf("there is an address after %q", before[len(before)-60:])
	}
	if size >= 60_000 {
		t.Errorf("both pages together take %d bytes", size)
	}
}
