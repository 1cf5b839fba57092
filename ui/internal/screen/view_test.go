package screen

import (
	"cmp"
	"fmt"
	"image/color"
	"math/rand/v2"
	"os"
	"reflect"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/layout"
)

// midScore has a crew of four, two of them hurt, four clocks, and some rolls made.
func midScore(t testing.TB) *player {
	p := sitDown(t).recruit("Nock", "000001220000").press("s s s s s").answer("H", "2 Stabbed")
	p.recruit("Arlyn", "010000002000").answer("H", "1 Drained").crew().answer("B", "shadow").answer("t", "Cold")
	p.answer("K", "Elixir 6").answer("D", "Sashes 4").answer("n", "Vault 8").answer("D", "Alarm 6").press("2 esc")
	p.press("N down 3 down down 2 esc w w").throw("66").press("c / w o").throw("23").press("r").throw("411")
	return p.press("c c / y p").throw("532").press("c / p")
}

func TestGoldenPictures(t *testing.T) {
	t.Parallel()
	p := midScore(t)
	for _, state := range []struct{ name, keys string }{
		{"action", "w w p"}, {"actions", "/"}, {"consequence", "esc r H Cut enter"}, {"group", "esc tab tab / p"},
		{"fortune", "tab /"}, {"clocks", "tab tab"}, {"d20", "tab"}, {"tables", "tab"}, {"sheet", "esc E"},
		{"abilities", "B"}, {"finder", "esc esc : clo"}, {"log", "esc L down"}, {"help", "esc ?"},
		{"downtime", "esc tab tab tab tab D esc d 44 enter"}, {"recap", "R"},
	} {
		p.press(state.keys)
		for _, size := range [][2]int{{80, 24}, {150, 40}} {
			p.resize(size[0], size[1])
			golden(t, fmt.Sprintf("testdata/%dx%d/%s.txt", size[0], size[1], state.name), p.screen()+"\n")
		}
	}
}

func TestTheCrewAndTheClocksFit(t *testing.T) {
	t.Parallel()
	p := midScore(t).
		sees("Harm 2 Stabbed", "Harm 1 Drained", "Elixir ○○○○○○ 0/6", "Sashes ◇◇◇◇", "Vault ●●●○○○○○ 3/8", "Alarm ◆◆")
	p.recruit("Quill", "").recruit("Birch", "")
	for range len(p.m.tabs.Offered()) {
		if tracks := regexp.MustCompile(`[■□]{9} \d`).FindAllString(p.press("tab").screen(), -1); len(tracks) != 6 {
			t.Errorf("%d stress tracks show:\n%s", len(tracks), p.screen())
		}
	}
	// A full clock gives way to an open one.
	p.press("K ! 6")
	for i := range 2 {
		p.answer("n", fmt.Sprint("Job", i, " 4"))
	}
	p.press("esc").seesNo("│ Elixir").sees("│ Job1")
}

func (p *player) fits() {
	p.Helper()
	lines := strings.Split(p.screen(), "\n")
	for _, line := range lines {
		// This terminal has not said that it measures clusters, so it adds up runes.
		if ansi.StringWidthWc(line) > p.m.width || len(lines) != p.m.height {
			p.Fatalf("%dx%d is drawn with %d lines, and %q:\n%s", p.m.width, p.m.height, len(lines), line, p.screen())
		}
	}
}

var awkwardNames = []string{"Jo", strings.Repeat("影", 59), strings.Repeat("Lady Ash ", 6), "Zoë 🗡️👩‍👩‍👧", "👍🏽",
	"किरण शर्मा"}

// crowd has twelve characters, awkward names, and everything that can be shown.
func crowd(t testing.TB) *player {
	p := sitDown(t)
	for i := range 12 {
		p.elsewhere(func(c *tracker.Campaign) (tracker.Event, error) {
			boxes := tracker.Setting{Field: tracker.StressBoxesField, Value: 9 + i%2*21}
			return c.AddCharacter(string(rune('A'+i))+awkwardNames[i%len(awkwardNames)], boxes)
		})
	}
	p.press("C C").answer("H", "3 "+strings.Repeat("傷", 60)).answer("H", "1 Bruised").
		answer("t", strings.Repeat("m", 60))
	p.answer("K", strings.Repeat("鐘", 60)+" 24").answer("D", "Alarm 4").press("esc").answer("B", "shadow")
	p.press("tab ! esc w / p + + + + + tab tab enter n esc p a enter n").answer("n", strings.Repeat("long note ", 50))
	return p.press("! P p e a")
}

func TestNothingOverflows(t *testing.T) {
	t.Parallel()
	p := crowd(t)
	sweep := func() {
		for _, width := range []int{1, 49, 50, 57, 71, 77, 78, 80, 109, 110, 139, 140, 200, 260} {
			for _, height := range []int{1, 15, 16, 17, 24, 32, 60} {
				p.resize(width, height).fits()
			}
		}
	}
	for range len(p.m.tabs.Offered()) {
		sweep()
		p.press("tab")
	}
	for _, key := range []string{"/", "E", "K", "L", "R", "?", "d", "n", "t", "B", "N", ":", "r", "u"} {
		p.press(key)
		sweep()
		p.press("esc")
	}
	check(os.WriteFile(p.file(), nil, 0o600))
	p.press("s d")
	sweep()
}

func TestBordersHoldRoundAwkwardNames(t *testing.T) {
	t.Parallel()
	p := sitDown(t)
	for _, name := range awkwardNames {
		p.elsewhere(addCharacter(name))
	}
	for _, measure := range []func(string) int{ansi.StringWidthWc, ansi.StringWidth} {
		for _, line := range strings.Split(p.screen(), "\n")[1:23] {
			if measure(line) != 80 {
				t.Errorf("a line is %d wide:\n%s", measure(line), line)
			}
		}
		p.send(tea.ModeReportMsg{Mode: ansi.ModeUnicodeCore, Value: ansi.ModeReset})
	}
	p.sees("👍🏽")
}

func TestTwelveCharactersAreAllVisible(t *testing.T) {
	t.Parallel()
	p := crowd(t).press("! p e a")
	for _, size := range [][2]int{{50, 16}, {80, 24}, {120, 40}} {
		p.resize(size[0], size[1])
		if shown := regexp.MustCompile(` \d+/(9|30)\b`).FindAllString(p.screen(), -1); len(shown) != 12 {
			t.Errorf("%v shows the stress of %d:\n%s", size, len(shown), p.screen())
		}
	}
	p.resize(49, 16).sees("fitd needs 50x16")
}

// tour visits every tab and page.
var tour = strings.Fields("p tab tab tab tab tab tab tab tab / esc E B esc esc K esc L esc R esc ? esc : esc N esc r d esc")

func TestASCIIHasNoOtherGlyph(t *testing.T) {
	t.Parallel()
	p := midScore(t)
	p.m.theme.ASCII = true
	for _, size := range [][2]int{{50, 16}, {80, 24}, {200, 50}} {
		p.resize(size[0], size[1])
		for _, key := range tour {
			if strings.ContainsFunc(p.press(key).screen(), func(r rune) bool { return r > unicode.MaxASCII }) {
				t.Fatalf("after %s:\n%s", key, p.screen())
			}
		}
	}
}

func TestEachOutcomeHasItsOwnColourAndTexture(t *testing.T) {
	t.Parallel()
	p := sitDown(t)
	bar := regexp.MustCompile("(\x1b\\[[\\d;]*m)?([█▓▒░])+")
	distinct := func(part int) int {
		var seen []string
		for _, run := range bar.FindAllStringSubmatch(strings.NewReplacer("█▓", "█\x1b[m▓").Replace(p.m.View().Content), -1) {
			seen = append(seen, run[part])
		}
		return len(slices.Compact(slices.Sorted(slices.Values(seen))))
	}
	for _, terminal := range []tea.Msg{
		tea.BackgroundColorMsg{Color: color.Black}, tea.BackgroundColorMsg{Color: color.White},
		tea.ColorProfileMsg{Profile: colorprofile.ANSI},
	} {
		if p.send(terminal); distinct(1) != 4 {
			t.Errorf("with %v the bar has %d colours", terminal, distinct(1))
		}
	}
	if strings.Contains(p.m.View().Content, "38;5") {
		t.Error("a terminal of 16 colours was sent another")
	}
	if p.send(tea.ColorProfileMsg{Profile: colorprofile.ASCII}); !regexp.MustCompile("█+▓+▒+░+").
		MatchString(p.screen()) {
		t.Errorf("without colour the outcomes look alike:\n%s", p.screen())
	}
}

func TestViewChangesNothing(t *testing.T) {
	t.Parallel()
	p := midScore(t)
	for _, key := range tour {
		before := fmt.Sprintf("%+v %+v", p.press(key).m.pane(), p.m.table)
		if first := p.screen(); first != p.screen() || before != fmt.Sprintf("%+v %+v", p.m.pane(), p.m.table) {
			t.Errorf("after %s, drawing changed something", key)
		}
	}
}

// FuzzKeysAndClicks plays any keys and clicks at any size. The screen must fit,
// never report a failed save, and show what is on the disk.
func FuzzKeysAndClicks(f *testing.F) {
	keys := strings.Split("esc,esc,esc,enter,enter,enter,tab,tab,2 space Cut,A Vey enter 0120102 esc,K n Job space 4 enter,"+
		"K D Doom space 6 enter,H 2 space Cut enter,H 3 space 傷 enter,B enter,B down down down down enter,: down down enter,"+
		"up,down,left,right,space,0,1,2,5,pgup,pgdown,shift+tab,ctrl+r", ",")
	keys = append(keys,
		strings.Fields("d + - / o f p e b a ! @ # $ P w v U T m g D x r i I s S t F W E N K L R c C n y u ?")...)
	for seed := range uint8(12) {
		random := make([]byte, 250)
		must(rand.NewChaCha8([32]byte{seed}).Read(random))
		f.Add(seed*13, seed*seed, random)
	}
	f.Fuzz(func(t *testing.T, width, height uint8, presses []byte) {
		p := sitDown(t).resize(layout.MinWidth+int(width), layout.MinHeight+int(height)%50)
		p.m.options.Join = nil
		for i, n := range presses {
			x, y := i*37%p.m.width, int(n)*7%p.m.height
			switch {
			case n >= 250:
				p.send(tea.MouseWheelMsg{X: x, Y: y, Button: tea.MouseWheelDown})
			case n >= 220:
				p.send(tea.MouseClickMsg{X: x, Y: y, Button: tea.MouseLeft})
			default:
				p.press(keys[int(n)%len(keys)])
			}
			if p.fits(); cmp.Or(p.m.notices.unsaved, p.m.trouble()) != "" {
				t.Fatal(p.m.trouble())
			}
		}
		if shown, stored := p.m.table.Campaign, p.onDisk().Campaign; !reflect.DeepEqual(shown, stored) {
			t.Errorf("shown: %v\nstored: %v", shown, stored)
		}
	})
}

func TestTheKeysPageListsEveryKey(t *testing.T) {
	t.Parallel()
	const path = "../../../docs/keys.md"
	p, table, listed := midScore(t), "| Key | Does |\n|---|---|\n", " up down left right _ = 0 1 2 3 4 5 6 7 8 9 "
	for _, row := range p.m.keyRows() {
		table += fmt.Sprintf("| `%s` | %s |\n", strings.ReplaceAll(row.keys, " ", "` `"), row.does)
		listed += row.keys + " "
	}
	page := string(must(os.ReadFile(path)))
	golden(t, path, regexp.MustCompile(`\| Key \| Does \|\n(\|.*\n)*`).ReplaceAllLiteralString(page, table))
	for range len(p.m.tabs.Offered()) {
		for _, binding := range p.press("tab w").m.bindings() {
			if key := binding.Keys()[0]; !strings.Contains(listed, " "+key+" ") {
				t.Errorf("%s has the key %s, which the help leaves out", p.m.tabs.Current().Name(), key)
			}
		}
	}
}

// BenchmarkFrame is one key's update and view, in the middle of a score.
func BenchmarkFrame(b *testing.B) {
	defer debug.SetGCPercent(debug.SetGCPercent(gcPercent)) // as Run does
	p := midScore(b)
	frame := func(key tea.KeyPressMsg) func(*testing.B) {
		return func(b *testing.B) {
			// It keeps its own time, since stopping the benchmark's empties the allocator's caches.
			var spent time.Duration
			for b.Loop() {
				p.now = p.now.Add(p.keyGap)
				start := time.Now()
				_, cmd := p.m.Update(key)
				p.m.View()
				spent += time.Since(start)

				p.start(cmd) // this happens away from the keys
				p.settle()
			}
			b.ReportMetric(float64(spent)/float64(b.N), "ns/op")
		}
	}
	for _, size := range [][2]int{{80, 24}, {200, 50}} {
		p.resize(size[0], size[1]).press("esc w w")
		run := func(name, key string) { b.Run(fmt.Sprintf("%dx%d/%s", size[0], size[1], name), frame(keysOf(key)[0])) }
		run("push", "p")
		run("position", "o")
		for _, tab := range p.m.tabs.Offered() {
			p.m.tabs.Show(tab)
			run(tab.Name(), "down")
		}
		p.press("esc")
		for _, page := range []string{"E", "L", "?", ":"} {
			p.press(page)
			run("page-"+page, "down")
			p.press("esc")
		}
		p.press("w w tab tab tab")
		run("saved-roll", "enter")
	}
}
