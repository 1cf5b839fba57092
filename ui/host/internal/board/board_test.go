package board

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

// giveUp only bounds a test that has already failed; nothing is timed by it.
const giveUp = 30 * time.Second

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

// table is a board on loopback, with the host's seat to play from.
type table struct {
	*testing.T
	server       *Server
	host         *live.Seat
	address, url string
	close        func()
}

func openTable(t *testing.T, patience time.Duration) *table {
	file := must(store.Home(t.TempDir()).Create("Crows", tracker.Blades()))
	open := must(live.OpenTable(file, time.Now))
	listener := must(lobby.Listen("127.0.0.1:0"))
	server := Serve(listener, Options{Seat: open.Watch(), Patience: patience, Report: func(err error) { t.Error(err) }})
	tb := &table{T: t, server: server, host: open.Join(), address: listener.Addr().String()}
	tb.url = "http://" + tb.address + server.Path()
	tb.close = sync.OnceFunc(func() {
		must(0, open.Close())
		ctx, cancel := context.WithTimeout(context.Background(), giveUp)
		defer cancel()
		must(0, server.Close(ctx))
	})
	t.Cleanup(tb.close)
	for _, name := range []string{"Vey", "Silas"} {
		prowl := tracker.Setting{Field: tracker.RatingField, Trait: "prowl", Value: 2}
		tb.do("", func(c *campaign) (event, error) { return c.AddCharacter(name, prowl) })
	}
	open.JoinAsGuest(must(tb.host.State().Campaign.Character("Vey")).ID)
	return tb
}

func (tb *table) do(note string, change store.Change) {
	tb.Helper()
	tb.host.Write("a change", note, change)
	for {
		if results := must(tb.host.Next(tb.Context())).Results; len(results) > 0 {
			if results[0].Err != nil {
				tb.Fatal(results[0].Err)
			}
			return
		}
	}
}

func (tb *table) roll(note string, move tracker.Move, faces string) {
	tb.Helper()
	tb.do(note, func(c *campaign) (event, error) { return c.Roll(move, tracker.Dice{Typed: faces}) })
}

func (tb *table) addClock(clock tracker.Clock) {
	tb.do("", func(c *campaign) (event, error) { return c.NewClock(clock) })
}

func (tb *table) setStress(who tracker.Name, level tracker.Stress) {
	tb.do("", func(c *campaign) (event, error) { return c.SetStress(who, level) })
}

func (tb *table) request(method, url string) *http.Response {
	ctx, cancel := context.WithTimeout(tb.Context(), giveUp)
	tb.Cleanup(cancel)
	return must((&http.Transport{}).RoundTrip(must(http.NewRequestWithContext(ctx, method, url, nil))))
}

func (tb *table) eventually(what string, test func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(giveUp); !test(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatal("it never happened that " + what)
		}
	}
}

// follower reads a stream of events, and keeps all of it.
type follower struct {
	*bufio.Scanner
	all strings.Builder
}

func (tb *table) follow() *follower {
	return &follower{Scanner: bufio.NewScanner(tb.request("GET", tb.url+"/events").Body)}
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
	tb, other := openTable(t, giveUp), openTable(t, giveUp)
	token := tb.server.token
	if bits := 5 * len(token); bits < 128 {
		t.Errorf("the token has %d bits", bits)
	}
	for _, path := range []string{
		"", "events", "favicon.ico", "?" + token, token[1:], token + "a", token[:25] + "/events", "x/" + token,
		"/" + token, token + "/page.js", token + "/events/x", token + "/../" + token, other.server.token,
	} {
		for _, method := range []string{"GET", "POST", "OPTIONS"} {
			response := tb.request(method, "http://"+tb.address+"/"+path)
			if response.StatusCode != http.StatusNotFound {
				t.Errorf("%s /%s: %s", method, path, response.Status)
			}
		}
	}
	for _, url := range []string{tb.url, tb.url + "/events"} {
		if response := tb.request("POST", url); response.StatusCode != http.StatusMethodNotAllowed {
			t.Errorf("POST: %s", response.Status)
		}
	}
}

func TestThePageNeedsNothingFromOutside(t *testing.T) {
	tb := openTable(t, giveUp)
	response := tb.request("GET", tb.url)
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
	tb := openTable(t, giveUp)
	stream := tb.follow()
	tb.addClock(tracker.Clock{Name: "Ambush", Segments: 4, Secret: true})
	tb.addClock(tracker.Clock{Name: "Vault", Segments: 8})
	tb.setStress("Silas", 4)
	tb.roll("", tracker.Action{Base: prowl, Boosts: tracker.Boosts{Push: true}, Clock: "Ambush"}, "6,4,2")
	tb.roll("towards the ambush", tracker.Action{Who: "Vey", Base: prowl, Clock: "Vault"}, "5,1")

	var p picture
	must(0, json.Unmarshal([]byte(strings.TrimPrefix(stream.until(t, `"verdict":"Partial"`), "data: ")), &p))
	// The odds of 3d, and of trauma at 6 stress with 1d to resist: 12.5% or 45.4% of a consequence, then a 1 to 3.
	got := fmt.Sprint(p.Clocks, p.Crew[0].Seated, p.Crew[1].Seated, p.Crew[1].Stress, p.Rolls[1].Chances)
	want := "[{Vault 2 8 false}] true false 6 [{4+ 87.5%, 6+ 42.1% plain} {trauma if resisted 28.9% danger}]"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	tb.close()
	stream.until(t, "event: closed")
	if all := stream.all.String(); strings.Contains(strings.ToLower(all), "ambush") {
		t.Error(all)
	}
}

func TestAQuietStreamIsPinged(t *testing.T) {
	openTable(t, 500*time.Millisecond).follow().until(t, "event: ping")
}

func TestPastTheLimitABoardIsTurnedAwayUntilOneLeaves(t *testing.T) {
	tb := openTable(t, giveUp)
	var first *http.Response
	for i := range 64 {
		if first = tb.request("GET", tb.url+"/events"); first.StatusCode != http.StatusOK {
			t.Fatalf("board %d: %s", i+1, first.Status)
		}
	}
	refused := tb.request("GET", tb.url+"/events")
	if why := string(must(io.ReadAll(refused.Body))); refused.StatusCode != 503 || !strings.Contains(why, "64 boards") {
		t.Errorf("%s: %s", refused.Status, why)
	}
	must(0, first.Body.Close())
	tb.eventually("a place was freed", func() bool { return tb.request("HEAD", tb.url+"/events").StatusCode == 200 })
}

func TestAStalledBoardHoldsNobodyUpAndIsDropped(t *testing.T) {
	tb := openTable(t, time.Second)
	stalled := must(net.Dial("tcp", tb.address))
	defer func() { must(0, stalled.Close()) }()
	must(fmt.Fprintf(stalled, "GET %s/events HTTP/1.1\r\nHost: board\r\n\r\n", tb.server.Path()))
	tb.eventually("it got a place", func() bool { return len(tb.server.places) == 1 })
	reader := tb.request("GET", tb.url+"/events").Body
	stream := &follower{Scanner: bufio.NewScanner(reader)}
	stream.Buffer(nil, 4<<20)

	// Large events soon fill the buffers of a connection that is never read.
	bulky := Options{Notice: strings.Repeat("x", 1<<20)}
	tb.eventually("it was dropped", func() bool {
		bulky.Notice += "x"
		tb.server.feed.publish(tb.host.State(), bulky)
		stream.until(t, bulky.Notice)
		stream.all.Reset()
		return len(tb.server.places) == 1
	})
	tb.setStress("Vey", 7)
	stream.until(t, `"stress":7`)
}
