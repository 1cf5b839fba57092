package store

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// The two files were written by the release that brought in format 1. They
// must open for good: never rewrite them.
const formatOneExport, formatOneFile = "testdata/format1.json", "testdata/format1.db"

func imported(t *testing.T, export string) *Store {
	t.Helper()
	s := fresh(t)
	if err := s.Import(strings.NewReader(export)); err != nil {
		t.Fatal(err)
	}
	return s
}

func TestFormatOneOpensWhole(t *testing.T) {
	export := string(must(os.ReadFile(formatOneExport)))
	copied := fresh(t)
	check(os.WriteFile(copied.path, must(os.ReadFile(formatOneFile)), 0o600))

	for name, s := range map[string]*Store{"file": copied, "export": imported(t, export)} {
		if !bytes.Equal(must(s.Export()), must(imported(t, export).Export())) {
			t.Errorf("the %s did not open whole", name)
		}
		if redone := must(s.Redo()); redone.Note != "waits for redo" {
			t.Errorf("the %s redid %+v", name, redone)
		}
		for _, err := s.Undo(); err == nil; {
			_, err = s.Undo()
		}
		if c := sheets(s); !c.Blank() || len(c.Clocks) > 0 || c.Game.Name != "Our hack" {
			t.Errorf("undoing all of the %s left %s", name, text(c))
		}
	}
}

func TestImportTakesAnExportHoweverItWasSaved(t *testing.T) {
	clean := string(must(os.ReadFile(formatOneExport)))
	var tree any
	check(json.Unmarshal([]byte(clean), &tree))
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	for name, export := range map[string]string{
		"mark and CRLF":          "\ufeff" + crlf,
		"PowerShell":             must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)),
		"sorted and re-indented": string(must(json.MarshalIndent(tree, "", "\t"))),
	} {
		if string(must(imported(t, export).Export())) != string(must(imported(t, clean).Export())) {
			t.Errorf("%s came back changed", name)
		}
	}
}

func TestImportChecksEveryValueAndCreatesNothing(t *testing.T) {
	clean := string(must(os.ReadFile(formatOneExport)))
	for _, c := range []struct{ pattern, with, want string }{
		{`"format": 1,`, `"format": 3, "crew": 1,`, "format 3, newer"},
		{`"format": 1,`, ``, "not a fitd export"},
		{`"format": 1,`, `"format": 1, "coin": 4,`, `unknown field "coin"`},
		{`"format": 1,`, `"format": 1,,`, "line 2"},
		{`\]\n\}`, ``, "cut short"},
		{`\]\n\}`, `]} {}`, "more text"},
		{`"stress": \d`, `"stress": "x"`, "stress"},
		{`"stress": \d,`, ``, "stress is missing"},
		{`"stress": \d`, `"stress": 7`, "does not fit 6 boxes"},
		{`"stress":\d`, `"stress":-1`, "the patch of log entry"},
		{`"Scan": \d`, `"Scan": 6`, "limit of 0 to 5"},
		{`"Scan": \d`, `"Prowl": 1`, `action "Prowl"`},
		{`"segments": \d+`, `"segments": 25`, "limit of 1 to 24"},
		{`"active": ".*"`, `"active": "Nobody"`, "active character"},
		{`"name": "Silas"`, `"name": "\u001b[2J"`, "control character"},
		{`"note":"`, `"note":"\u009b`, "control character"},
		{`"note":"`, `"note":"` + strings.Repeat("x", 500), "limit of 0 to 500"},
		{`"dice":\[\d`, `"dice":[7`, "not 7"},
		{`"outcome":"success"`, `"outcome":"critical"`, "the dice show success"},
		{`"bad":"[\d/]+"`, `"bad":"1/99"`, "do not add up"},
		{`"kind":"action"`, `"kind":"heist"`, "no kind of event"},
		{`"result":"success"`, `"result":"miss"`, "the dice show success"},
		{`"kind":"stress"`, `"kind":"action"`, "do not belong"},
		{`,"patch":\{\}`, ``, "patch is missing"},
		{`"after":0,"trauma":true`, `"after":5,"trauma":true`, "cannot take stress"},
		{`"push":true`, `"push":true,"bargain":true`, "not both"},
		{`"outcome":"success"`, `"outcome":"success","overindulged":true`, "no action roll has"},
		{`"ticks":2`, `"ticks":1`, "cannot take a clock"},
		{`"from":"push","dice":1`, `"from":"push","dice":2`, "do not add up"},
		{`"helper":"[^"]*",`, ``, "helper and its marks"},
		{`"id":2,`, `"id":1,`, "ids must rise"},
		{`"state":"done"`, `"state":"undone"`, "waits for redo"},
		{`"length":\d`, `"length":99999999999`, "does not fit"},
	} {
		at := regexp.MustCompile(c.pattern).FindStringIndex(clean)
		s := fresh(t)
		err := s.Import(strings.NewReader(clean[:at[0]] + c.with + clean[at[1]:]))
		if err == nil || !strings.Contains(err.Error(), c.want) || len(must(os.ReadDir(filepath.Dir(s.path)))) != 0 {
			t.Errorf("with %.40s: got %v, want %q and no file", c.with, err, c.want)
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestImportRefusesPlayAndTooMuch(t *testing.T) {
	s := fresh(t)
	must(s.Write(evening, "", mark(1)))
	if err := s.Import(bytes.NewReader(must(s.Export()))); err == nil || !strings.Contains(err.Error(), "already holds play") {
		t.Errorf("got %v", err)
	}
	if err := fresh(t).Import(endless{}); err == nil || !strings.Contains(err.Error(), "not a fitd export") {
		t.Errorf("got %v", err)
	}
}
