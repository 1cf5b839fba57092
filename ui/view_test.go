package ui

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/charmbracelet/x/ansi"

	"github.com/fitd-cli/fitd/tracker"
)

func (p *table) fits() {
	p.Helper()
	lines := strings.Split(p.screen(), "\n")
	widest := ansi.StringWidth(slices.MaxFunc(lines, func(a, b string) int { return ansi.StringWidth(a) - ansi.StringWidth(b) }))
	if widest > p.m.width || len(lines) > p.m.height || !p.m.tooSmall() && len(lines) != p.m.height {
		p.Fatalf("%dx%d is drawn as %dx%d:\n%s", p.m.width, p.m.height, widest, len(lines), p.screen())
	}
}

// crowd has twelve characters, awkward names, and everything that can be shown.
func crowd(t testing.TB) *table {
	p := sitDown(t)
	for i := range 12 {
		name := fmt.Sprint(i%10, []string{"Jo", strings.Repeat("影", 59), strings.Repeat("Lady Ash ", 6), "Zoë 🗡️👩‍👩‍👧"}[i%4])
		p.elsewhere(func(c *tracker.Campaign) (tracker.Event, error) {
			return c.AddCharacter(string(rune('A'+i))+name[1:], tracker.Setting{Field: tracker.StressBoxesField, Value: 9 + i%2*21})
		})
	}
	p.reopen().press("C C").answer("H", "3 "+strings.Repeat("傷", 60)).answer("H", "1 Bruised").answer("t", strings.Repeat("m", 60))
	p.press("K").write(strings.Repeat("鐘", 60)+" 24").press("enter").answer("n", "Alarm 4").press("esc")
	p.press("tab ! esc w 9 + + + tab tab tab enter esc p a enter").answer("n", strings.Repeat("long note ", 50))
	return p.press("# P p e a")
}

func TestNothingOverflows(t *testing.T) {
	p := crowd(t)
	sweep := func() {
		for _, width := range []int{1, 49, 50, 51, 69, 70, 77, 78, 80, 115, 116, 120, 200} {
			for _, height := range []int{1, 15, 16, 17, 24, 40} {
				p.resize(width, height).fits()
			}
		}
	}
	for range tabCount {
		sweep()
		p.press("tab")
	}
	for _, key := range []string{"/", "E", "K", "L", "R", "?", "d", "n", "t", "u"} {
		p.press(key)
		sweep()
		p.press("esc")
	}
	p.overwrite(nil)
	p.press("s d")
	sweep()
}

func TestTwelveCharactersAreAllVisible(t *testing.T) {
	p := crowd(t)
	for _, size := range [][2]int{{50, 16}, {80, 24}, {120, 40}} {
		p.resize(size[0], size[1])
		if shown := regexp.MustCompile(` \d+/(9|30)\b`).FindAllString(p.screen(), -1); len(shown) != 12 {
			t.Errorf("%v shows the stress of %d:\n%s", size, len(shown), p.screen())
		}
	}
	p.resize(49, 16).sees("fitd needs 50x16")
}

func TestASCIIHasNoOtherGlyph(t *testing.T) {
	p := sitDown(t).crew().press("p enter p")
	p.m.ASCII = true
	for _, key := range append(slices.Repeat([]string{"tab"}, int(tabCount)), "/", "esc", "E", "esc", "K", "esc", "esc", "L", "?") {
		if screen := p.press(key).screen(); strings.ContainsFunc(screen, func(r rune) bool { return r > unicode.MaxASCII }) {
			t.Fatalf("after %s:\n%s", key, screen)
		}
		p.fits()
	}
}

// FuzzKeys plays any keys at any size. The screen must fit, never report a
// failed save, and show what is on the disk.
func FuzzKeys(f *testing.F) {
	keys := []string{"esc", "esc", "enter", "enter", "tab", "2 space Cut", "A Vey enter", "K Job space 4 enter", "H 2 space Cut enter", "H 3 space 傷 enter"}
	for _, b := range bindings() {
		keys = append(keys, strings.Fields(b.keys)...)
	}
	for seed := range uint8(8) {
		random := make([]byte, 250)
		must(rand.NewChaCha8([32]byte{seed}).Read(random))
		f.Add(seed*12, seed*4, random)
	}
	f.Fuzz(func(t *testing.T, width, height uint8, presses []byte) {
		p := sitDown(t).resize(minWidth+int(width), minHeight+int(height)%50)
		for _, n := range presses {
			p.press(keys[int(n)%len(keys)]).fits()
			if trouble := cmp.Or(p.m.unsaved, p.m.unread); trouble != "" {
				t.Fatal(trouble)
			}
		}
		if live, reopened := fmt.Sprint(p.m.campaign), fmt.Sprint(p.reopen().m.campaign); live != reopened {
			t.Errorf("live: %s\nreopened: %s", live, reopened)
		}
	})
}

func TestTheKeysPageListsEveryBinding(t *testing.T) {
	const path = "../docs/keys.md"
	rows := "| Key | Does |\n|---|---|\n"
	for _, b := range bindings() {
		rows += fmt.Sprintf("| `%s` | %s |\n", strings.ReplaceAll(cmp.Or(b.shown, b.keys), " ", "` `"), b.help)
	}
	page := string(must(os.ReadFile(path)))
	current := regexp.MustCompile(`\| Key \| Does \|\n(\|.*\n)*`).ReplaceAllLiteralString(page, rows)
	if *update {
		if err := os.WriteFile(path, []byte(current), 0o600); err != nil {
			t.Fatal(err)
		}
	} else if !strings.Contains(page, rows) {
		t.Errorf("%s is stale: run go test ./ui -update", path)
	}
}

// BenchmarkFrame is one key's update and view, mid-evening.
func BenchmarkFrame(b *testing.B) {
	p := sitDown(b).recruit("Nock", "1").recruit("Quill", "02").crew().press(strings.Repeat("enter ", 30))
	for _, size := range [][2]int{{80, 24}, {120, 40}} {
		p.resize(size[0], size[1])
		for id := range tabCount {
			b.Run(fmt.Sprintf("%dx%d/%s", size[0], size[1], id.tab().name), func(b *testing.B) {
				for p.m.tab = id; b.Loop(); {
					p.press("down").m.View()
				}
			})
		}
	}
	b.Run("saved-roll", func(b *testing.B) {
		for p.m.tab = actionTab; b.Loop(); {
			p.press("enter").m.View()
		}
	})
}
