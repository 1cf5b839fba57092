package web

import (
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/fitd-cli/fitd/tracker"
)

func TestAStreamFollowsTheTableIsPingedAndSaysWhenItEnds(t *testing.T) {
	ts := startServer(t, testTimeout)
	streams := []follower{ts.client().follow(ts.boardURL), ts.join().pickVey().stream}
	ts.write(func(c *tracker.Campaign) (tracker.Event, error) { return c.SetStress("Vey", 4) })
	for _, stream := range streams {
		stream.until("Stress 4 of 9")
		stream.until("event: ping")
	}
	ts.close()
	for _, stream := range streams {
		stream.until("The host has closed the table")
	}
}

func TestPastTheLimitABoardIsTurnedAwayUntilOneLeaves(t *testing.T) {
	c := startServer(t, testTimeout).client()
	var last follower
	for range 64 {
		last = c.follow(c.boardURL)
	}
	c.wantReply(c.get(c.boardURL+"/events"), http.StatusServiceUnavailable, "64 boards")
	must(0, last.Close())
	c.eventually("a place was freed", func() bool { return c.get(c.boardURL+"/events").StatusCode == http.StatusOK })
}

func TestAStalledBoardHoldsNobodyUpAndIsDropped(t *testing.T) {
	ts := startServer(t, time.Second)
	stalled := must(net.Dial("tcp", ts.address))
	defer func() { must(0, stalled.Close()) }()
	must(fmt.Fprintf(stalled, "GET /%s/events HTTP/1.1\r\nHost: board\r\n\r\n", ts.server.boardToken))
	ts.eventually("it got a place", func() bool { return len(ts.server.places) == 1 })
	stream := ts.client().follow(ts.boardURL)

	// Large events soon fill the buffers of a connection that is never read.
	bulk := strings.Repeat("x", 1<<20)
	ts.eventually("it was dropped", func() bool {
		bulk += "x"
		ts.server.Board.Publish([]byte(bulk))
		stream.until(bulk)
		return len(ts.server.places) == 1
	})
	ts.write(func(c *tracker.Campaign) (tracker.Event, error) { return c.SetStress("Vey", 7) })
	stream.until("Stress 7 of 9")
}
