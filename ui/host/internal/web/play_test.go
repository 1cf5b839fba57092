package web

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"golang.org/x/time/rate"
)

// player is a browser that has joined, with the little of its page that a tap needs.
type player struct {
	*client
	stream follower
	page   struct {
		Session string
		Turn    int
	}
}

func (ts *testServer) join() *player {
	p := &player{client: ts.client()}
	p.stream = p.follow(ts.playURL)
	must(0, json.Unmarshal([]byte(p.stream.until("Who are you playing?")), &p.page))
	return p
}

func (p *player) pickVey() *player {
	id := must(p.file.Read(0)).Campaign.Characters[0].ID
	reply := p.post(p.tapOf(fmt.Sprintf(`{"verb": "answer", "field": "seat", "value": "%d"}`, id)))
	must(0, json.Unmarshal([]byte(p.wantReply(reply, http.StatusOK, `"name":"Vey"`)), &p.page))
	return p
}

func (p *player) tapOf(intent string) string {
	return fmt.Sprintf(`{"session": %q, "turn": %d, "intent": %s}`, p.page.Session, p.page.Turn, intent)
}

func (p *player) marking() string {
	return p.tapOf(`{"verb": "set", "form": "marks", "field": "mark-stress", "value": "on"}`)
}

func (p *player) post(body string, headers ...string) *http.Response {
	return p.request("POST", p.playURL+"/tap", strings.NewReader(body), headers...)
}

func TestATapCountsOnceHoweverOftenItIsSent(t *testing.T) {
	vey := startServer(t, testTimeout).join().pickVey()
	replies := make(chan *http.Response)
	for range 5 {
		go func() { replies <- vey.post(vey.marking()) }()
	}
	for range 5 {
		vey.wantReply(<-replies, http.StatusOK, "Stress 1 of 9")
	}
	vey.wantReply(vey.post(vey.tapOf(`{"verb": "undo"}`)), http.StatusConflict, "out of date")
	vey.page.Turn++
	vey.page.Session = "from before a restart"
	vey.wantReply(vey.post(vey.marking()), http.StatusConflict, "out of date")
	vey.wantStress(1)
}

func TestABadRequestIsRefusedInWordsAndChangesNothing(t *testing.T) {
	vey := startServer(t, testTimeout).join().pickVey()
	mark := vey.marking()
	padded := mark + strings.Repeat(" ", 16<<10-len(mark))
	for _, body := range []string{"", "mark", "[]", mark[:len(mark)-1], mark + mark, strings.Replace(mark, "turn", "round", 1)} {
		vey.wantReply(vey.post(body), http.StatusBadRequest, "not a tap from this page")
	}
	vey.wantReply(vey.post(vey.tapOf(`{"verb": "manage", "value": "backup"}`)), http.StatusBadRequest, `no verb "manage"`)
	vey.wantReply(vey.post(padded+" "), http.StatusRequestEntityTooLarge, "16 KiB")
	ofUnknownLength := io.MultiReader(strings.NewReader(padded + " "))
	vey.wantReply(vey.request("POST", vey.playURL+"/tap", ofUnknownLength), http.StatusRequestEntityTooLarge, "16 KiB")
	vey.wantReply(vey.post(mark, "Origin", "http://elsewhere.test"), http.StatusForbidden, "table's own page")
	vey.wantReply(vey.post(mark, "Sec-Fetch-Site", "cross-site"), http.StatusForbidden, "table's own page")
	vey.wantReply(vey.testServer.client().request("POST", vey.playURL+"/tap", strings.NewReader(mark)), http.StatusForbidden, "cookies allowed")
	vey.wantReply(vey.get(vey.playURL+"/tap"), http.StatusMethodNotAllowed, "Nothing can be changed")
	vey.wantStress(0)

	vey.wantReply(vey.post(padded, "Origin", "https://tunnel.test"), http.StatusOK, "Stress 1 of 9")
}

func TestATapThatNeverFinishesIsGivenUp(t *testing.T) {
	vey := startServer(t, 300*time.Millisecond).join().pickVey()
	conn := must(net.Dial("tcp", vey.address))
	defer func() { must(0, conn.Close()) }()
	must(0, conn.SetDeadline(time.Now().Add(testTimeout)))
	must(fmt.Fprintf(conn, "POST /%s/tap HTTP/1.1\r\nHost: table\r\nCookie: %s\r\nContent-Length: 1000\r\n\r\n%s",
		vey.server.playToken, vey.cookie(), vey.marking()))
	must(io.ReadAll(conn))
	vey.wantStress(0)
}

func TestADeviceThatAsksTooOftenIsRefusedAndOthersAreNot(t *testing.T) {
	ts := startServer(t, testTimeout)
	vey, other := ts.join().pickVey(), ts.join()
	allowance := ts.server.Phones.Find(deviceOf(vey.cookie().Value)).Allowance
	if allowance.Limit() != 20 || allowance.Burst() != 20 {
		t.Errorf("the allowance is %v a second, and %d at once", allowance.Limit(), allowance.Burst())
	}
	allowance.SetLimit(rate.Every(time.Hour)) // so that a slow machine earns no more meanwhile
	for range 20 {
		vey.post("")
	}
	vey.wantReply(vey.post(vey.marking()), http.StatusTooManyRequests, "20 requests a second")
	vey.wantReply(vey.get(ts.playURL+"/events"), http.StatusTooManyRequests, "20 requests a second")
	ts.wantStress(0)
	other.wantReply(other.post(other.tapOf(`{"verb": "back"}`)), http.StatusOK, "Who are you playing?")
}

func TestTheSeventeenthPlayerWaitsForASeat(t *testing.T) {
	ts := startServer(t, testTimeout)
	ts.server.newcomers.SetLimit(rate.Inf)
	var last *player
	for range 16 {
		last = ts.join()
	}
	late := ts.client()
	ts.wantReply(late.get(ts.playURL+"/events"), http.StatusServiceUnavailable, "16 seats")
	must(0, last.stream.Close())
	ts.eventually("a seat was freed", func() bool { return late.get(ts.playURL+"/events").StatusCode == http.StatusOK })
	ts.wantReply(last.get(ts.playURL+"/events"), http.StatusServiceUnavailable, "16 seats")
}

func TestFetchingTheLinkTakesNoSeat(t *testing.T) {
	preview := startServer(t, testTimeout).client()
	preview.wantReply(preview.get(preview.playURL), http.StatusOK, "play.js")
	preview.wantReply(preview.request("HEAD", preview.playURL+"/events", nil), http.StatusOK, "")
	if players, _ := preview.server.Phones.Door.Players(); players != nil {
		t.Errorf("the players are %v", players)
	}
}

func (p *player) cookie() *http.Cookie {
	return p.Jar.Cookies(must(url.Parse(p.playURL + "/tap")))[0]
}
