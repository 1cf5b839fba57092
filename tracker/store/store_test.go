package store

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/fitd-cli/fitd/odds/d20"
	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
)

func TestMain(m *testing.M) {
	// Defaults only: -rapid.seed and -rapid.checks still widen the search.
	check(flag.Set("rapid.seed", "1"))
	check(flag.Set("rapid.checks", "20"))
	os.Exit(m.Run())
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

var evening = time.Date(2026, 3, 14, 19, 0, 0, 0, time.UTC)

func fresh(t testing.TB) *Store { return must(Home(t.TempDir()).Open("")) }

func mark(amount tracker.Stress) Change {
	return func(c *tracker.Campaign) (tracker.Event, error) { return c.MarkStress("", amount) }
}

func add(name string) Change {
	return func(c *tracker.Campaign) (tracker.Event, error) { return c.AddCharacter(name) }
}

// sheets reads the campaign through a store of its own, as another process would.
func sheets(s *Store) tracker.Campaign { return must(reopen(s).Read(0)).Campaign }

func reopen(s *Store) *Store { return must(s.home.store(s.name)) }

func text(c tracker.Campaign) string { return string(must(json.Marshal(c))) }

// anyChange draws a move of any kind, which the rules may or may not allow.
func anyChange(t *rapid.T) Change {
	name := func(label string) tracker.Name {
		return rapid.SampledFrom([]tracker.Name{"", "Silas", "Véy", "Nock"}).Draw(t, label)
	}
	who, other, n := name("who"), name("other"), rapid.IntRange(0, 5).Draw(t, "n")
	dice, pool := tracker.Dice{Seed: "any", Number: rapid.IntRange(1, 99).Draw(t, "roll")}, roller.Pool(n)
	type campaign = *tracker.Campaign
	roll := func(move tracker.Move) Change {
		return func(c campaign) (tracker.Event, error) { return c.Roll(move, dice) }
	}
	changes := []Change{
		add(string(who)),
		roll(tracker.Action{Who: who, Base: tracker.Base{Pool: pool}, Boosts: tracker.Boosts{Push: true, Helper: other}}),
		roll(tracker.Resist{Who: who}),
		roll(tracker.Vice{Who: who}),
		roll(tracker.Group{Who: who, Base: tracker.Base{Trait: "prowl"}, With: []tracker.Member{{Who: other}}, Clock: other}),
		roll(tracker.Fortune{Who: who, Pool: pool, Reading: tracker.Recovery}),
		func(campaign) (tracker.Event, error) { return tracker.RollD20(d20.Check{Target: 15}, n, dice) },
		func(c campaign) (tracker.Event, error) { return c.MarkStress(who, tracker.Stress(2*n-2)) },
		func(c campaign) (tracker.Event, error) { return c.AddTrauma(who, "Morose") },
		func(c campaign) (tracker.Event, error) { return c.RemoveTrauma(who, "") },
		func(c campaign) (tracker.Event, error) { return c.TakeHarm(who, tracker.HarmLevel(n%3+1), "Cut") },
		func(c campaign) (tracker.Event, error) { return c.SpendArmor(who, "") },
		campaign.RestoreCrewArmor,
		func(c campaign) (tracker.Event, error) { return c.AddClock(string(who), n) },
		func(c campaign) (tracker.Event, error) { return c.RemoveClock(who) },
		func(c campaign) (tracker.Event, error) { return c.RenameCharacter(who, string(other)) },
		func(c campaign) (tracker.Event, error) { return c.RemoveCharacter(who) },
		func(c campaign) (tracker.Event, error) {
			return c.SetCharacter(who, tracker.Setting{Field: tracker.RatingField, Trait: "prowl", Value: n})
		},
	}
	return changes[rapid.IntRange(0, len(changes)-1).Draw(t, "change")]
}

// The model is a list of whole snapshots, and a place in it.
func TestUndoRedoReopenAndImportAgreeWithSnapshots(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		s := fresh(t)
		history, at := []tracker.Campaign{tracker.NewCampaign(tracker.Blades())}, 0
		write := func(rt *rapid.T) {
			change, live := anyChange(rt), history[at]
			_, refused := change(&live)
			if _, err := s.Write(evening, "", change); (err == nil) != (refused == nil) {
				rt.Fatalf("saved: %v; in memory: %v", err, refused)
			}
			if refused == nil {
				history, at = append(history[:at+1], live), at+1
			}
		}
		travel := func(by int, step func(*Store) (tracker.Entry, error)) func(*rapid.T) {
			return func(rt *rapid.T) {
				possible := at+by >= 0 && at+by < len(history)
				if _, err := step(s); (err == nil) != possible {
					rt.Fatalf("at %d of %d: %v", at, len(history), err)
				}
				if possible {
					at += by
				}
			}
		}
		rt.Repeat(map[string]func(*rapid.T){
			"write": write, "write again": write, "write more": write,
			"undo": travel(-1, (*Store).Undo), "redo": travel(1, (*Store).Redo),
			"move house": func(rt *rapid.T) {
				export := must(s.Export())
				s = fresh(t)
				if err := s.Import(bytes.NewReader(export)); err != nil || !bytes.Equal(must(s.Export()), export) {
					rt.Fatalf("the export did not come back whole: %v", err)
				}
			},
			"": func(rt *rapid.T) {
				if got, want := text(sheets(s)), text(history[at]); got != want {
					rt.Fatalf("on disk: %s\nwant: %s", got, want)
				}
			},
		})
	})
}

func TestAnUndoneRollStaysInTheLog(t *testing.T) {
	s := fresh(t)
	must(s.Write(evening, "", mark(1)))
	must(s.Undo())
	must(s.Write(evening, "again", mark(2)))
	must(s.Annotate(1, "a slip"))
	log := must(s.Read(-1)).Log
	if got := fmt.Sprint(log[0].Undone, log[1].Undone, " ", log[0].Note, ", ", log[1].Note); got != "true false a slip, again" {
		t.Errorf("got %s", got)
	}
	if _, err := s.Redo(); err == nil {
		t.Error("an entry was redone after something else had happened")
	}
}

func TestUndoPassesOverASwitchOfCharacter(t *testing.T) {
	s := fresh(t)
	must(s.Write(evening, "", add("Vey")))
	must(s.Write(evening, "", add("Silas")))
	must(s.Write(evening, "", func(c *tracker.Campaign) (tracker.Event, error) { return c.RenameCharacter("Vey", "Veyra") }))
	check(s.Use("veyra"))
	must(s.Undo())
	if active := sheets(s).Active; active != "Vey" {
		t.Errorf("%s is active, want Vey", active)
	}
}

func TestSixHoursStartANewSitting(t *testing.T) {
	s := fresh(t)
	for _, after := range []time.Duration{0, 6 * time.Hour, 12*time.Hour - time.Second, 13 * time.Hour} {
		must(s.Write(evening.Add(after), "", mark(1)))
	}
	if log := must(s.Sitting()); len(log) != 3 || log[0].ID != 2 {
		t.Errorf("the sitting is %+v, want entries 2 to 4", log)
	}
}

func TestOnlyAChangeMakesAFileAndOnlyOne(t *testing.T) {
	home := Home(t.TempDir())
	s := must(home.Open(""))
	must(s.Read(20))
	if _, err := s.Write(evening, "", add("")); err == nil || len(must(os.ReadDir(string(home)))) != 0 {
		t.Errorf("a read and a refusal (%v) left %v", err, must(os.ReadDir(string(home))))
	}
	must(s.Write(evening, "", mark(1)))
	if files := must(os.ReadDir(string(home))); len(files) != 1 || files[0].Name() != "default.db" {
		t.Errorf("at rest there is %v", files)
	}
}

func TestAPanicInsideAWriteChangesNothing(t *testing.T) {
	s := fresh(t)
	must(s.Write(evening, "", mark(1)))
	defer func() {
		panicked := recover()
		must(s.Write(evening, "", mark(1)))
		if stress := sheets(s).Characters[0].Stress; panicked == nil || stress != 2 {
			t.Errorf("after panic %v, stress is %d, want 2", panicked, stress)
		}
	}()
	must(s.Write(evening, "", func(c *tracker.Campaign) (tracker.Event, error) {
		must(c.MarkStress("", 5))
		panic("midway")
	}))
}

func TestCampaignNamesStayInTheFolder(t *testing.T) {
	home := Home(t.TempDir())
	for _, name := range []string{"../out", `..\out`, "/etc/x", "..", ".hidden", "c:x", "NUL", "com1.x", "a\x00b", ""} {
		if _, err := home.Create(name, tracker.Blades()); err == nil {
			t.Errorf("%q was accepted", name)
		}
	}
	odd := []string{"100% #1 & Crow's", strings.Repeat("𠮷", 60)}
	for _, name := range odd {
		must(must(home.Create(name, tracker.Blades())).Write(evening, "", mark(1)))
	}
	if _, err := home.Create("100% #1 & CROW'S", tracker.Blades()); err == nil {
		t.Error("a campaign was made twice")
	}
	if got, want := fmt.Sprint(must(home.Names())), fmt.Sprint(append([]string{"default"}, odd...)); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
