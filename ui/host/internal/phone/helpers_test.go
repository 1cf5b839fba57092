package phone

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store"
	"github.com/fitd-cli/fitd/tracker/table"
	"github.com/fitd-cli/fitd/tracker/table/door"
	"github.com/fitd-cli/fitd/ui/session"
)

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

// secret is in the name of a secret clock, and in the note of a secret roll.
const secret = "Betrayal"

// table has Vey and Silas, the clock Vault, and a secret clock and roll. Its time moves only when it is told to.
type hostedTable struct {
	*testing.T
	table.Table
	phones  *Phones
	host    *table.Seat
	elapsed atomic.Int64
}

func openTable(t *testing.T, game tracker.Game) *hostedTable {
	home, report := t.TempDir(), func(err error) { t.Error(err) }
	tb := &hostedTable{T: t}
	tb.Table = must(table.OpenTable(must(store.Home(home).Create("default", game)), tb.now))
	t.Cleanup(func() { must(0, tb.Close()) })
	tb.host = tb.Join()
	tb.phones = New(Options{
		Door: must(door.Open(filepath.Join(home, "links"), tb.Table, false, report)), Now: tb.now, Report: report,
		Dice: func() func(int) tracker.Dice {
			return func(n int) tracker.Dice { return tracker.Dice{Seed: "1", Number: n} }
		},
		SleepAfter: time.Millisecond, AwayAfter: time.Hour,
	})
	for _, name := range []string{"Vey", "Silas"} {
		tb.do("", func(c *campaign) (event, error) { return c.AddCharacter(name) })
	}
	tb.do("", func(c *campaign) (event, error) { return c.AddClock("Vault", 8) })
	tb.do("", func(c *campaign) (event, error) {
		return c.NewClock(tracker.Clock{Name: secret, Segments: 4, Secret: true})
	})
	tb.do("a "+secret, func(c *campaign) (event, error) {
		return c.Roll(tracker.Fortune{Pool: 1, Secret: true}, tracker.Dice{Typed: "6"})
	})
	return tb
}

func (tb *hostedTable) now() time.Time {
	return time.Date(2026, 3, 14, 19, 0, 0, 0, time.UTC).Add(time.Duration(tb.elapsed.Load()))
}

func (tb *hostedTable) wait(d time.Duration) { tb.elapsed.Add(int64(d)) }

// try makes a change as the host.
func (tb *hostedTable) try(note string, change store.Change) error {
	tb.host.Write("a change", note, change)
	for {
		if results := must(tb.host.Next(tb.Context())).Results; len(results) > 0 {
			return results[0].Err
		}
	}
}

func (tb *hostedTable) do(note string, change store.Change) { must(0, tb.try(note, change)) }

func (tb *hostedTable) sheet(who tracker.Name) tracker.Character {
	return must(tb.host.View().Campaign.Character(who))
}

func (tb *hostedTable) eventually(what string, test func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(30 * time.Second); !test(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatal("it never happened that " + what)
		}
	}
}

// player has only a phone's pages to go by, as the script has.
type player struct {
	*hostedTable
	phone      *Phone
	disconnect func()
}

func (tb *hostedTable) join(device door.DeviceID) *player {
	p := &player{hostedTable: tb, phone: must(tb.phones.Join(device, "a browser"))}
	p.disconnect = must(p.phone.Connect())
	return p
}

func (p *player) text() string { return string(p.phone.Feed.Latest().JSON) }

func (p *player) sees(text string) *player {
	p.Helper()
	p.eventually("the page had "+text, func() bool { return strings.Contains(p.text(), text) })
	return p
}

// offer is one intent that a page has, and the words on its control.
type offer struct {
	words   string
	intent  session.Intent
	isTyped bool
}

func (p *player) offers() (offers []offer) {
	var visit func(node any)
	visit = func(node any) {
		list, _ := node.([]any)
		for _, item := range list {
			visit(item)
		}
		object, _ := node.(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(object)) {
			if !slices.Contains([]string{"tap", "less", "more", "remove"}, key) {
				visit(object[key])
				continue
			}
			o := offer{words: string(must(json.Marshal(object["text"]))), isTyped: object["kind"] == nil}
			must(0, json.Unmarshal(must(json.Marshal(object[key])), &o.intent))
			offers = append(offers, o)
		}
	}
	var page any
	must(0, json.Unmarshal([]byte(p.text()), &page))
	visit(page)
	return offers
}

func (p *player) find(words string) session.Intent {
	p.Helper()
	for _, o := range p.offers() {
		if strings.Contains(o.words, `"text":"`+words) {
			return o.intent
		}
	}
	p.Fatalf("no control says %q in %s", words, p.text())
	return session.Intent{}
}

func (p *player) tap(controls ...string) *player {
	p.Helper()
	for _, words := range controls {
		must(0, p.send(p.find(words)))
	}
	return p
}

// send passes an intent through the reader, with the page's own session and turn.
func (p *player) send(intent session.Intent) error {
	var tap Tap
	must(0, json.Unmarshal([]byte(p.text()), &tap))
	tap.Intent = intent
	tap, err := ReadTap(must(json.Marshal(tap)))
	if err == nil {
		_, err = p.phone.Do(tap)
	}
	return err
}
