package dbfile

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

// numbersAndTexts returns a database, and the rows that SQLite was given to put in it before a last statement.
func numbersAndTexts(t *testing.T, last string) (content []byte, rows map[int64]Columns) {
	rows = map[int64]Columns{}
	for i := range int64(126) {
		id := i*i*i*i + 1
		rows[id] = Columns{id, (1 - i%2*2) << (i / 2), strings.Repeat("x", int(i*i))}
	}
	fill := func(conn *Conn) error {
		err := conn.Exec(`CREATE TABLE t (id INTEGER PRIMARY KEY, number INTEGER, words TEXT)`)
		for _, row := range rows {
			if err == nil {
				err = conn.Exec(`INSERT INTO t VALUES (?, ?, ?)`, row[0], row[1], row[2])
			}
		}
		// Only pages that have reached the file keep their rows when they are freed.
		return errors.Join(err, conn.Exec(`COMMIT; BEGIN; `+last))
	}
	err := File{Path: filepath.Join(t.TempDir(), "t.db")}.Build(fill, func(temp TempFile) (err error) {
		content, err = os.ReadFile(string(temp))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return content, rows
}

func looseRows(t *testing.T, content []byte) map[int64]Columns {
	found := map[int64]Columns{}
	for row, err := range LooseRows(io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content)))) {
		if err != nil {
			t.Fatal(err)
		}
		found[row.Int(0)] = row
	}
	return found
}

func TestLooseRowsAreThoseThatSQLiteWrote(t *testing.T) {
	content, rows := numbersAndTexts(t, "")
	found := looseRows(t, content)
	for id, want := range rows {
		if !reflect.DeepEqual(found[id], want) {
			t.Errorf("row %d is %.40v, want %.40v", id, found[id], want)
		}
	}
}

func TestLooseRowsLeavesOutPagesThatAreNotInUse(t *testing.T) {
	content, _ := numbersAndTexts(t, `DELETE FROM t`)
	if !bytes.Contains(content, []byte("xxxx")) {
		t.Fatal("the freed pages were wiped, so this shows nothing")
	}
	if found := looseRows(t, content); len(found) > 0 {
		t.Errorf("%d deleted rows were found", len(found))
	}
}

func TestLooseRowsGetsPastAnyDamage(t *testing.T) {
	whole, _ := numbersAndTexts(t, "")
	random := rand.New(rand.NewPCG(1, 2))
	tries := 100
	if testing.Short() {
		tries = 5
	}
	for range tries {
		content := bytes.Clone(whole[:len(whole)-random.IntN(2*pageSize)])
		for range 2000 {
			content[random.IntN(len(content))] = byte(random.Uint32())
		}
		if len(looseRows(t, content)) == 0 {
			t.Fatal("nothing was found")
		}
	}
}
