package ui

import (
	"context"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store"
)

var update = flag.Bool("update", false, "rewrite the generated docs")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// table is a player at the screen, for tests that read as scenarios.
type table struct {
	testing.TB
	m    *model
	home string
}

func sitDown(t testing.TB) *table { return (&table{TB: t, home: t.TempDir()}).reopen() }

func (p *table) store() *store.Store { return must(store.Home(p.home).Open("")) }

func (p *table) file() string { return filepath.Join(p.home, "default.db") }

func (p *table) reopen() *table {
	now := func() time.Time { return time.Date(2026, 3, 14, 19, 0, 0, 0, time.UTC) }
	p.m = must(newModel(context.Background(), Options{Store: p.store(), Seed: "42", Now: now}))
	return p.resize(80, 24)
}

func (p *table) resize(width, height int) *table {
	p.m.Update(tea.WindowSizeMsg{Width: width, Height: height})
	return p
}

// elsewhere changes the campaign from another terminal.
func (p *table) elsewhere(change store.Change) { must(p.store().Write(p.m.Now(), "", change)) }

var namedKeys = map[string]tea.KeyPressMsg{
	"enter": {Code: tea.KeyEnter}, "esc": {Code: tea.KeyEscape}, "space": {Code: tea.KeySpace, Text: " "},
	"tab": {Code: tea.KeyTab}, "shift+tab": {Code: tea.KeyTab, Mod: tea.ModShift},
	"up": {Code: tea.KeyUp}, "down": {Code: tea.KeyDown}, "left": {Code: tea.KeyLeft}, "right": {Code: tea.KeyRight},
	"pgup": {Code: tea.KeyPgUp}, "pgdown": {Code: tea.KeyPgDown},
	"ctrl+r": {Code: 'r', Mod: tea.ModCtrl}, "ctrl+c": {Code: 'c', Mod: tea.ModCtrl}, "ctrl+u": {Code: 'u', Mod: tea.ModCtrl},
}

// press presses keys, given with spaces between.
func (p *table) press(keys string) *table {
	for name := range strings.FieldsSeq(keys) {
		if key, named := namedKeys[name]; named {
			p.m.Update(key)
		} else {
			p.write(name)
		}
	}
	return p
}

func (p *table) write(text string) *table {
	for _, r := range text {
		p.m.Update(tea.KeyPressMsg{Code: r, Text: string(r)})
	}
	return p
}

// answer presses a key that prompts, and answers it.
func (p *table) answer(key, text string) *table { return p.press(key).write(text).press("enter") }

// throw rolls real dice.
func (p *table) throw(faces string) *table { return p.answer("d", faces) }

// recruit adds a character, with ratings in the order of the sheet.
func (p *table) recruit(name, ratings string) *table {
	return p.answer("A", name).write(ratings).press("esc")
}

// crew has Vey, and Silas active at stress 4 with Prowl 2 and Prowess 2.
func (p *table) crew() *table {
	return p.recruit("Vey", "010001000112").recruit("Silas", "100002100100").press("/ p s s s s")
}

func (p *table) screen() string { return ansi.Strip(p.m.View().Content) }

func squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }

// sees checks for each text on the screen, however it is spaced.
func (p *table) sees(texts ...string) *table {
	p.Helper()
	for _, text := range texts {
		if !strings.Contains(squeeze(p.screen()), text) {
			p.Fatalf("%q is not on the screen:\n%s", text, p.screen())
		}
	}
	return p
}

func (p *table) seesNo(text string) *table {
	p.Helper()
	if strings.Contains(squeeze(p.screen()), text) {
		p.Fatalf("%q is on the screen:\n%s", text, p.screen())
	}
	return p
}

// saved checks a character's stress in the file.
func (p *table) saved(who tracker.Name, stress tracker.Stress) *table {
	p.Helper()
	if got := must(must(p.store().Read(0)).Campaign.Character(who)).Stress; got != stress {
		p.Fatalf("%s has stress %d on the disk, want %d", who, got, stress)
	}
	return p
}

func (p *table) overwrite(content []byte) {
	if err := os.WriteFile(p.file(), content, 0o600); err != nil {
		p.Fatal(err)
	}
}
