package web

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store"
	"github.com/fitd-cli/fitd/ui/host/internal/lobby"
	"github.com/fitd-cli/fitd/ui/internal/live"
)

// testTimeout only bounds a test that has already failed; nothing is timed by it.
const testTimeout = 30 * time.Second

type (
	campaign = tracker.Campaign
	event    = tracker.Event
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// testServer is a board on loopback, with the host's seat to play from.
type testServer struct {
	*testing.T
	server       *Server
	host         *live.Seat
	address, url string
	close        func()
}

func startServer(t *testing.T, timeout time.Duration) *testServer {
	file := must(store.Home(t.TempDir()).Create("Crows", tracker.Blades()))
	open := must(live.OpenTable(file, time.Now))
	listener := must(lobby.Listen("127.0.0.1:0"))
	server := Serve(listener, Options{Seat: open.Watch(), Timeout: timeout, Report: func(err error) { t.Error(err) }})
	ts := &testServer{T: t, server: server, host: open.Join(), address: listener.Addr().String()}
	ts.url = "http://" + ts.address + server.Path()
	ts.close = sync.OnceFunc(func() {
		must(0, open.Close())
		ctx, cancel := context.WithTimeout(context.Background(), testTimeout)
		defer cancel()
		must(0, server.Close(ctx))
	})
	t.Cleanup(ts.close)
	for _, name := range []string{"Vey", "Silas"} {
		prowl := tracker.Setting{Field: tracker.RatingField, Trait: "prowl", Value: 2}
		ts.do("", func(c *campaign) (event, error) { return c.AddCharacter(name, prowl) })
	}
	open.JoinAsGuest(must(ts.host.State().Campaign.Character("Vey")).ID)
	return ts
}

func (ts *testServer) do(note string, change store.Change) {
	ts.Helper()
	ts.host.Write("a change", note, change)
	for {
		if results := must(ts.host.Next(ts.Context())).Results; len(results) > 0 {
			if results[0].Err != nil {
				ts.Fatal(results[0].Err)
			}
			return
		}
	}
}

func (ts *testServer) roll(note string, move tracker.Move, faces string) {
	ts.Helper()
	ts.do(note, func(c *campaign) (event, error) { return c.Roll(move, tracker.Dice{Typed: faces}) })
}

func (ts *testServer) addClock(clock tracker.Clock) {
	ts.do("", func(c *campaign) (event, error) { return c.NewClock(clock) })
}

func (ts *testServer) setStress(who tracker.Name, level tracker.Stress) {
	ts.do("", func(c *campaign) (event, error) { return c.SetStress(who, level) })
}

func (ts *testServer) request(method, url string) *http.Response {
	ctx, cancel := context.WithTimeout(ts.Context(), testTimeout)
	ts.Cleanup(cancel)
	return must((&http.Transport{}).RoundTrip(must(http.NewRequestWithContext(ctx, method, url, nil))))
}

func (ts *testServer) eventually(what string, test func() bool) {
	ts.Helper()
	for deadline := time.Now().Add(testTimeout); !test(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			ts.Fatal("it never happened that " + what)
		}
	}
}

// follower reads a stream of events, and keeps all of it.
type follower struct {
	*bufio.Scanner
	all strings.Builder
}

func (ts *testServer) follow() *follower {
	return &follower{Scanner: bufio.NewScanner(ts.request("GET", ts.url+"/events").Body)}
}

// until returns the first line that has some text.
func (f *follower) until(t *testing.T, text string) string {
	t.Helper()
	for f.Scan() {
		if f.all.Write(f.Bytes()); strings.Contains(f.Text(), text) {
			return f.Text()
		}
	}
	t.Fatalf("the stream ended without %q: %v", text, f.Err())
	return ""
}

var prowl = tracker.Base{Trait: "prowl"}

func TestNothingIsServedWithoutTheToken(t *testing.T) {
	ts, other := startServer(t, testTimeout), startServer(t, testTimeout)
	token := ts.server.token
	if bits := 5 * len(token); bits < 128 {
		t.Errorf("the token has %d bits", bits)
	}
	for _, path := range []string{
		"", "events", "favicon.ico", "?" + token, token[1:], token + "a", token[:25] + "/events", "x/" + token,
		"/" + token, token + "/page.js", token + "/events/x", token + "/../" + token, other.server.token,
	} {
		for _, method := range []string{"GET", "POST", "OPTIONS"} {
			response := ts.request(method, "http://"+ts.address+"/"+path)
			if response.StatusCode != http.StatusNotFound {
				t.Errorf("%s /%s: %s", method, path, response.Status)
			}
		}
	}
	for _, url := range []string{ts.url, ts.url + "/events"} {
		if response := ts.request("POST", url); response.StatusCode != http.StatusMethodNotAllowed {
			t.Errorf("POST: %s", response.Status)
		}
	}
}

func TestThePageNeedsNothingFromOutside(t *testing.T) {
	ts := startServer(t, testTimeout)
	response := ts.request("GET", ts.url)
	policy := response.Header.Get("Content-Security-Policy")
	if !strings.HasPrefix(policy, "default-src 'none';") || strings.Contains(policy, "unsafe") {
		t.Errorf("the policy is %q", policy)
	}
	page := strings.ReplaceAll(string(must(io.ReadAll(response.Body))), "http://www.w3.org/2000/svg", "")
	if strings.Contains(page, "://") || !strings.Contains(page, "EventSource") {
		t.Errorf("the page is:\n%s", page)
	}
}

func TestTheStreamFollowsTheTableButNotItsSecrets(t *testing.T) {
	ts := startServer(t, testTimeout)
	stream := ts.follow()
	ts.addClock(tracker.Clock{Name: "Ambush", Segments: 4, Secret: true})
	ts.addClock(tracker.Clock{Name: "Vault", Segments: 8})
	ts.setStress("Silas", 4)
	ts.roll("", tracker.Action{Base: prowl, Boosts: tracker.Boosts{Push: true}, Clock: "Ambush"}, "6,4,2")
	ts.roll("towards the ambush", tracker.Action{Who: "Vey", Base: prowl, Clock: "Vault"}, "5,1")

	var p picture
	must(0, json.Unmarshal([]byte(strings.TrimPrefix(stream.until(t, `"verdict":"Partial"`), "data: ")), &p))
	// The odds of 3d, and of trauma at 6 stress with 1d to resist: 12.5% or 45.4% of a consequence, then a 1 to 3.
	got := fmt.Sprint(p.Clocks, p.Crew[0].Seated, p.Crew[1].Seated, p.Crew[1].Stress, p.Rolls[1].Chances)
	want := "[{Vault 2 8 false}] true false 6 [{4+ 87.5%, 6+ 42.1% plain} {trauma if resisted 28.9% danger}]"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	ts.close()
	stream.until(t, "event: closed")
	if all := stream.all.String(); strings.Contains(strings.ToLower(all), "ambush") {
		t.Error(all)
	}
}

func TestAQuietStreamIsPinged(t *testing.T) {
	startServer(t, 500*time.Millisecond).follow().until(t, "event: ping")
}

func TestPastTheLimitABoardIsTurnedAwayUntilOneLeaves(t *testing.T) {
	ts := startServer(t, testTimeout)
	var first *http.Response
	for i := range 64 {
		if first = ts.request("GET", ts.url+"/events"); first.StatusCode != http.StatusOK {
			t.Fatalf("board %d: %s", i+1, first.Status)
		}
	}
	refused := ts.request("GET", ts.url+"/events")
	if why := string(must(io.ReadAll(refused.Body))); refused.StatusCode != 503 || !strings.Contains(why, "64 boards") {
		t.Errorf("%s: %s", refused.Status, why)
	}
	must(0, first.Body.Close())
	ts.eventually("a place was freed", func() bool { return ts.request("HEAD", ts.url+"/events").StatusCode == 200 })
}

func TestAStalledBoardHoldsNobodyUpAndIsDropped(t *testing.T) {
	ts := startServer(t, time.Second)
	stalled := must(net.Dial("tcp", ts.address))
	defer func() { must(0, stalled.Close()) }()
	must(fmt.Fprintf(stalled, "GET %s/events HTTP/1.1\r\nHost: board\r\n\r\n", ts.server.Path()))
	ts.eventually("it got a place", func() bool { return len(ts.server.places) == 1 })
	reader := ts.request("GET", ts.url+"/events").Body
	stream := &follower{Scanner: bufio.NewScanner(reader)}
	stream.Buffer(nil, 4<<20)

	// Large events soon fill the buffers of a connection that is never read.
	bulky := Options{Notice: strings.Repeat("x", 1<<20)}
	ts.eventually("it was dropped", func() bool {
		bulky.Notice += "x"
		ts.server.feed.publish(ts.host.State(), bulky)
		stream.until(t, bulky.Notice)
		stream.all.Reset()
		return len(ts.server.places) == 1
	})
	ts.setStress("Vey", 7)
	stream.until(t, `"stress":7`)
}
