package store

import (
	"bytes"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fitd-cli/fitd/tracker/store/internal/dbfile"
)

func execute(path, statements string) {
	db := must(sql.Open("sqlite", path))
	must(db.Exec(statements))
	check(db.Close())
}

func TestABadFileIsReportedAndLeftAlone(t *testing.T) {
	rewrite := func(edit func([]byte) []byte) func(string) {
		return func(path string) { check(os.WriteFile(path, edit(must(os.ReadFile(path))), 0o600)) }
	}
	run := func(statements string) func(string) { return func(path string) { execute(path, statements) } }
	for name, c := range map[string]struct {
		spoil func(path string)
		want  string
	}{
		"emptied":      {rewrite(func([]byte) []byte { return nil }), "is damaged"},
		"text":         {rewrite(func([]byte) []byte { return []byte("dear diary") }), "is damaged"},
		"a page short": {rewrite(func(b []byte) []byte { return b[:len(b)-4096] }), "is damaged"},
		"a byte short": {rewrite(func(b []byte) []byte { return b[:len(b)-1] }), "is damaged"},
		"sheets wiped": {rewrite(func(b []byte) []byte { clear(b[4096 : 3*4096]); return b }), "is damaged"},
		"no sheets":    {run(`DELETE FROM campaign; DELETE FROM spare`), "is damaged"},
		"changed sheets": {run(`UPDATE campaign SET sheets = replace(sheets, '"stress":3', '"stress":2');
			UPDATE spare SET sheets = replace(sheets, '"stress":3', '"stress":2')`), "is damaged"},
		"newer":              {run(`PRAGMA user_version = 3`), "format 3, newer"},
		"someone else's WAL": {run(`PRAGMA application_id = 0; PRAGMA journal_mode = WAL`), "another program's"},
	} {
		t.Run(name, func(t *testing.T) {
			s := fresh(t)
			must(s.Write(evening, "", mark(3)))
			export := must(s.Export())
			c.spoil(s.path)
			before := must(os.ReadFile(s.path))

			s = reopen(s)
			_, read := s.Read(0)
			_, write := s.Write(evening, "", mark(1))
			_, undo := s.Undo()
			_, exported := s.Export()
			for _, err := range []error{read, write, undo, exported, s.Use(""), s.Import(bytes.NewReader(export))} {
				if _, failed := errors.AsType[*Failure](err); !failed || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), s.path) {
					t.Errorf("got %v, want a failure with the path and %q", err, c.want)
				}
			}
			if !bytes.Equal(before, must(os.ReadFile(s.path))) || len(must(os.ReadDir(filepath.Dir(s.path)))) != 1 {
				t.Error("the file or its folder changed")
			}
		})
	}
}

func TestAFileThatVanishesIsNotANewCampaign(t *testing.T) {
	s := fresh(t)
	must(s.Write(evening, "", mark(3)))
	check(os.Remove(s.path))
	if _, err := s.Write(evening, "", mark(1)); err == nil || !strings.Contains(err.Error(), "is missing") {
		t.Errorf("got %v", err)
	}
}

func TestAFullDatabaseSaysSo(t *testing.T) {
	s := fresh(t)
	must(s.Write(evening, "", mark(3)))
	err := s.explain(s.file().Update(t.Context(), func(tx *dbfile.Tx) error {
		return tx.Exec(`PRAGMA max_page_count = 1; UPDATE campaign SET sheets = hex(zeroblob(99999))`)
	}))
	if err == nil || !strings.Contains(err.Error(), "the disk is full") || sheets(s).Characters[0].Stress != 3 {
		t.Errorf("got %v", err)
	}
}
