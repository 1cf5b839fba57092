package table

import (
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func mark(who tracker.Name) store.Change {
	return func(c *tracker.Campaign) (tracker.Event, error) { return c.MarkStress(who, 1) }
}

// openCrew opens a campaign of Vey and Silas, who never run out of stress boxes.
func openCrew(t *testing.T) (*Campaign, *store.Store) {
	file := must(store.Home(t.TempDir()).Open(""))
	for _, name := range []string{"Vey", "Silas"} {
		must(file.Write(time.Now(), "", func(c *tracker.Campaign) (tracker.Event, error) {
			return c.AddCharacter(name, tracker.Setting{Field: tracker.StressBoxesField, Value: 30})
		}))
	}
	c := must(Open(file, time.Now))
	t.Cleanup(func() {
		if err := c.Close(); err != nil && !strings.Contains(err.Error(), "locked") {
			t.Error(err)
		}
	})
	return c, file
}

// answer waits for the seat's next result.
func answer(t *testing.T, seat *Seat) (Result, View) {
	for {
		if update := must(seat.Next(t.Context())); len(update.Results) > 0 {
			return update.Results[0], update.View
		}
	}
}

func veysStress(c tracker.Campaign) tracker.Stress { return must(c.Character("Vey")).Stress }

func TestEverySeatIsToldOfAChangeFromAnywhere(t *testing.T) {
	c, file := openCrew(t)
	writer, watcher := c.Join(), c.Join()
	writer.Write("stress", "", mark("Vey"))
	if result, state := answer(t, writer); result.Err != nil || veysStress(state.Campaign) != 1 {
		t.Errorf("the result %v came with stress %d", result.Err, veysStress(state.Campaign))
	}
	if update := must(watcher.Next(t.Context())); len(update.Results) > 0 || veysStress(update.View.Campaign) != 1 {
		t.Errorf("the watcher was told %+v", update)
	}
	must(file.Write(time.Now(), "", mark("Vey")))
	if got := veysStress(must(watcher.Next(t.Context())).View.Campaign); got != 2 {
		t.Errorf("after a change from the shell, stress is %d", got)
	}
}

func TestCloseSavesEverythingAskedForInOrder(t *testing.T) {
	c, file := openCrew(t)
	var wg sync.WaitGroup
	for _, who := range []tracker.Name{"Vey", "Silas"} {
		seat := c.Join() // which never listens
		wg.Go(func() {
			for i := range 10 {
				seat.Write("stress", fmt.Sprint(i+1), mark(who))
			}
		})
	}
	wg.Wait()
	if err := c.Close(); err != nil {
		t.Fatal(err)
	}
	log := must(file.Read(-1)).Log[2:]
	for _, e := range log {
		if fmt.Sprint(e.Marks[0].After) != string(e.Note) {
			t.Errorf("request %s of %s was served in place %d", e.Note, e.Who, e.Marks[0].After)
		}
	}
	if len(log) != 20 {
		t.Errorf("%d of 20 were saved", len(log))
	}
}

func TestCloseSaysWhatALockKeptFromBeingSaved(t *testing.T) {
	c, file := openCrew(t)
	db := must(sql.Open("sqlite", filepath.Join(string(file.Home()), "default.db")))
	db.SetMaxOpenConns(1)
	must(db.Exec(`BEGIN EXCLUSIVE`))
	c.Join().Write("1 stress on Vey", "", mark("Vey"))

	other, _ := openCrew(t)
	seat := other.Join()
	seat.Write("stress", "", mark("Vey"))
	if result, _ := answer(t, seat); result.Err != nil {
		t.Errorf("another campaign was held up: %v", result.Err)
	}

	err := errors.Join(c.Close(), db.Close())
	if err == nil || !strings.Contains(err.Error(), "NOT SAVED: 1 stress on Vey") {
		t.Errorf("got %v", err)
	}
	if got := veysStress(must(file.Read(0)).Campaign); got != 0 {
		t.Errorf("stress is %d", got)
	}
}

func TestAPinnedSeatUndoesOnlyItsOwn(t *testing.T) {
	c, file := openCrew(t)
	vey := c.Join()
	vey.Pin(must(vey.View().Campaign.Character("Vey")).ID)
	vey.Write("stress", "", mark("Vey"))
	answer(t, vey)
	must(file.Write(time.Now(), "", mark("Silas")))
	vey.Undo()
	if result, _ := answer(t, vey); result.Err == nil || !strings.Contains(result.Err.Error(), "is Silas's") {
		t.Errorf("got %v", result.Err)
	}
	must(file.Undo())
	vey.Undo()
	if result, state := answer(t, vey); result.Err != nil || veysStress(state.Campaign) != 0 {
		t.Errorf("got %v", result.Err)
	}
}

func TestAPanicEndsOneRequest(t *testing.T) {
	c, _ := openCrew(t)
	seat := c.Join()
	seat.Write("a bug", "", func(*tracker.Campaign) (tracker.Event, error) { panic("midway") })
	result, _ := answer(t, seat)
	if _, isPanic := errors.AsType[Panic](result.Err); !isPanic {
		t.Errorf("got %v", result.Err)
	}
	seat.Write("stress", "", mark("Vey"))
	if result, state := answer(t, seat); result.Err != nil || veysStress(state.Campaign) != 1 {
		t.Errorf("afterwards: %v", result.Err)
	}
}
