package store

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/fitd-cli/fitd/tracker"
)

func TestMain(m *testing.M) {
	if path := os.Getenv(lockProbe); path != "" {
		probeLock(path)
	}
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

// skipIfShort is for a slow test that uses one goroutine, and so has nothing to show the race detector.
func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("it is slow")
	}
}

func errorOf[T any](_ T, err error) error { return err }

// evening is later than any test runs, so that an undo, which goes by the clock, starts no sitting.
var evening = time.Date(2226, 3, 14, 19, 0, 0, 0, time.UTC)

func fresh(t testing.TB) *Store { return must(Home(t.TempDir()).Open("")) }

// reopen returns a store of its own for the same campaign, as another process would have.
func reopen(s *Store) *Store { return must(s.home.store(s.name)) }

// holding returns a campaign whose file has these bytes.
func holding(t testing.TB, file []byte) *Store {
	s := fresh(t)
	check(os.WriteFile(s.path, file, 0o600))
	return s
}

func read(path string) []byte { return must(os.ReadFile(path)) }

func imported(t *testing.T, export string) *Store {
	t.Helper()
	s := fresh(t)
	if err := s.Import(strings.NewReader(export)); err != nil {
		t.Fatal(err)
	}
	return s
}

func tryExport(s *Store) ([]byte, error) {
	var text bytes.Buffer
	err := s.Export(&text)
	return text.Bytes(), err
}

func exported(s *Store) []byte { return must(tryExport(s)) }

func annotate(s *Store, id int64, note string) error {
	_, _, err := s.Annotate(id, note)
	return err
}

func mark(amount tracker.Stress) Change {
	return func(c *tracker.Campaign) (tracker.Event, error) { return c.MarkStress("", amount) }
}

func add(name string) Change {
	return func(c *tracker.Campaign) (tracker.Event, error) { return c.AddCharacter(name) }
}

// played returns a campaign of so many entries, each noted with its number, in one sitting.
func played(t testing.TB, entries int) *Store {
	s := fresh(t)
	must(s.Write(evening, "1", add("Vey")))
	for n := 2; n <= entries; n++ {
		must(s.Write(evening, fmt.Sprint(n), func(c *tracker.Campaign) (tracker.Event, error) {
			return c.SetStress("", tracker.Stress(n%9))
		}))
	}
	return s
}

// untilRefused undoes or redoes all that it can.
func untilRefused(step func() (tracker.Entry, error)) (err error) {
	for err == nil {
		_, err = step()
	}
	return err
}

func sheets(s *Store) tracker.Campaign { return must(reopen(s).Read(0)).Campaign }

func stress(s *Store) tracker.Stress { return sheets(s).Characters[0].Stress }

func text(c tracker.Campaign) string { return string(must(json.Marshal(c))) }

// notes lists the notes of the whole log.
func notes(s *Store) string {
	var all []string
	for _, entry := range must(s.Read(-1)).Log {
		all = append(all, string(entry.Note))
	}
	return strings.Join(all, " ")
}

func execute(path, statements string) {
	db := must(sql.Open("sqlite", path))
	must(db.Exec(statements))
	check(db.Close())
}

// files lists what is in the campaign's folder.
func files(s *Store) string {
	var names []string
	for _, entry := range must(os.ReadDir(filepath.Dir(s.path))) {
		names = append(names, entry.Name())
	}
	return strings.Join(names, " ")
}

func isFailure(err error) bool {
	_, failed := errors.AsType[*Failure](err)
	return failed
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

func wantLine(t *testing.T, lines []string, want string) {
	t.Helper()
	if !strings.Contains(strings.Join(lines, "\n"), want) {
		t.Errorf("got %q, want a line with %q", lines, want)
	}
}

// wantSound checks a campaign, and then that its export really does come back whole.
func wantSound(t *testing.T, s *Store) {
	t.Helper()
	if health, err := reopen(s).Check(); err != nil {
		t.Fatalf("%v %q", err, health.Problems)
	}
	export := exported(s)
	// Import may put the keys of an older release's entries in another order.
	if again := exported(imported(t, string(export))); !reflect.DeepEqual(parse(again), parse(export)) {
		t.Fatalf("the export came back changed, from %d bytes to %d", len(export), len(again))
	}
}
