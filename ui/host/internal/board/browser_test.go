package board

import (
	"context"
	"flag"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/fitd-cli/fitd/odds/d20"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/host/internal/lobby"
)

var pictures = flag.String("pictures", "", "save pictures of the board in this `folder`")

// browser is headless Chromium with the board open.
type browser struct {
	*testServer
	ctx context.Context

	mu sync.Mutex
	// complaints are the page's exceptions, and its breaches of the policy.
	complaints []string
}

func findChromium(t *testing.T) string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("FITD_TEST_NO_SKIPS") != "" {
		t.Fatal("Chromium is not on the PATH")
	}
	t.Skip("Chromium is not on the PATH, so the board is not tested in a browser")
	return ""
}

func openBrowser(t *testing.T) *browser {
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(findChromium(t)), chromedp.WSURLReadTimeout(2 * testTimeout),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // as root it will not start with one
	}
	for _, name := range []string{
		"headless", "disable-gpu", "disable-quic", "no-first-run", "hide-scrollbars",
		"disable-background-networking", "disable-component-update", "disable-sync",
	} {
		options = append(options, chromedp.Flag(name, true))
	}
	b := &browser{testServer: startServer(t, 10*time.Second)}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	b.ctx, _ = chromedp.NewContext(allocator)
	t.Cleanup(func() {
		if err := chromedp.Cancel(b.ctx); err != nil {
			t.Log(err)
		}
		stop()
		b.mu.Lock()
		defer b.mu.Unlock()
		if b.complaints != nil {
			t.Errorf("the browser complained: %q", b.complaints)
		}
	})
	messages := chromedp.Console(b.ctx)
	go func() {
		for message, err := range messages {
			if err == nil && (message.IsException() || message.Source == "security") {
				b.mu.Lock()
				b.complaints = append(b.complaints, message.Text)
				b.mu.Unlock()
			}
		}
	}()
	must(chromedp.Run(b.ctx, chromedp.Navigate(b.url)))
	return b.sees("Silas")
}

// eval returns the value of an expression, as text.
func (b *browser) eval(expression string) string {
	return must(chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")")))
}

func (b *browser) sees(text string) *browser {
	b.Helper()
	b.eventually("the page said "+text, func() bool {
		return strings.Contains(b.eval("document.body.innerText"), text)
	})
	return b
}

// look sets the window's size and colours, and keeps a picture if asked to.
func (b *browser) look(name string, width, height int64, scheme string) {
	media := []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: scheme}, {Name: "prefers-reduced-motion", Value: "reduce"},
	}
	must(chromedp.Run(b.ctx, chromedp.EmulateViewport(width, height)))
	must(chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: media}))
	b.eval(`window.dispatchEvent(new Event("resize"))`)
	if *pictures != "" {
		png := must(chromedp.Run(b.ctx, chromedp.FullScreenshot(100)))
		must(0, os.WriteFile(filepath.Join(*pictures, fmt.Sprintf("%s-%d-%s.png", name, width, scheme)), png, 0o600))
	}
}

// playAScore leaves a crew of four in the middle of things.
func (ts *testServer) playAScore() {
	for _, name := range []string{"Nock", "Arlyn"} {
		ts.do("", func(c *campaign) (event, error) { return c.AddCharacter(name) })
	}
	ts.do("", (*campaign).StartScore)
	ts.do("", func(c *campaign) (event, error) { return c.AddCount("", "heat", 3) })
	ts.do("", func(c *campaign) (event, error) { return c.AddTrauma("Silas", "Cold") })
	ts.do("", func(c *campaign) (event, error) { return c.TakeHarm("Nock", 2, "Stabbed") })
	ts.addClock(tracker.Clock{Name: "Vault", Segments: 8})
	ts.addClock(tracker.Clock{Name: "Alarm", Segments: 6, Filled: 1, Danger: true})
	ts.addClock(tracker.Clock{Name: "Red Sashes", Segments: 4, Filled: 1, Danger: true})
	ts.setStress("Silas", 4)
	ts.setStress("Nock", 5)
	desperate := tracker.Stakes{Position: tracker.Desperate}
	ts.roll("", tracker.Fortune{Pool: 2, Reading: tracker.Engagement}, "4,1")
	ts.roll("", tracker.Action{Who: "Vey", Base: prowl, Clock: "Vault"}, "6,6")
	ts.roll("", tracker.Action{Who: "Nock", Base: tracker.Base{Pool: 2}, Stakes: desperate}, "2,3")
	ticks := &tracker.Consequence{Clock: "Alarm", Ticks: 2}
	ts.roll("", tracker.Resist{Who: "Nock", Base: tracker.Base{Pool: 2}, Against: ticks}, "4,1")
	helped := tracker.Boosts{Push: true, Helper: "Vey"}
	ts.roll("over the canal wall", tracker.Action{Who: "Silas", Base: prowl, Boosts: helped, Clock: "Vault"}, "5,3,2,1")
}

// lowestContrast is the worst ratio between any text and what is behind it, as WCAG defines it.
const lowestContrast = `(() => {
	const luminance = (colour) => {
		const [r, g, b] = colour.match(/[\d.]+/g).map((v) => v / 255)
			.map((v) => v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4);
		return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
	};
	const behind = (node) => {
		const colour = getComputedStyle(node).backgroundColor;
		return colour === "rgba(0, 0, 0, 0)" ? behind(node.parentElement) : colour;
	};
	const hasText = (node) => [...node.childNodes].some((child) => child.nodeType === 3 && child.data.trim());
	return Math.min(...[...document.querySelectorAll("header *, main *")].filter(hasText).map((node) => {
		const a = luminance(getComputedStyle(node).color), b = luminance(behind(node));
		return Math.max(a, b) / Math.min(a, b);
	}));
})()`

// checkLayout wants no sideways scrolling on a phone, none at all on a TV, and text that can be read.
func (b *browser) checkLayout(name string) {
	b.Helper()
	for _, scheme := range []string{"dark", "light"} {
		for _, size := range [][2]int64{{360, 740}, {1920, 1080}} {
			b.look(name, size[0], size[1], scheme)
			overflowing := b.eval(`[document.documentElement, ...document.querySelectorAll("section")].filter((node) =>
				node.scrollWidth > node.clientWidth + 1 || innerWidth > 360 && node.scrollHeight > node.clientHeight + 1
			).map((node) => node.tagName + "#" + node.id)`)
			if overflowing != "" {
				b.Errorf("%s at %v: %s overflows", name, size, overflowing)
			}
			if b.eval(lowestContrast+" >= 4.5") != "true" {
				b.Errorf("%s in %s: the lowest contrast is %s", name, scheme, b.eval(lowestContrast))
			}
		}
	}
}

func TestBrowserShowsAScore(t *testing.T) {
	b := openBrowser(t).sees("Waiting for the next roll")
	b.checkLayout("empty")
	b.playAScore()
	for _, text := range []string{"over the canal wall", "Partial", "4+ 93.8%", "trauma if resisted", "Vault", "5/8"} {
		b.sees(text)
	}
	b.checkLayout("score")

	nodes := must(chromedp.Call(b.ctx, accessibility.GetFullAXTree, accessibility.GetFullAXTreeParams{})).Nodes
	var spoken strings.Builder
	for _, node := range nodes {
		if !node.Ignored && node.Name != nil {
			fmt.Fprintf(&spoken, "%s %s\n", node.Role.Value, node.Name.Value)
		}
	}
	for _, want := range []string{
		`"region" "CREW"`, `"heading" "Nock"`, `"image" "Stress 7 of 9"`, `"image" "5 of 8 filled"`,
		`"image" "Dice: 5, 3, 2, 1"`, `"image" "at the table"`,
	} {
		if !strings.Contains(spoken.String(), want) {
			t.Errorf("a screen reader is not given %s in:\n%s", want, &spoken)
		}
	}
	announced := `document.querySelector("[aria-live]").textContent`
	if got := b.eval(announced); !strings.HasPrefix(got, "Silas Prowl 4d: Partial, stress 4 → 6") {
		t.Errorf("the roll was announced as %q", got)
	}
	b.setStress("Arlyn", 2)
	b.eventually("stress was announced", func() bool { return b.eval(announced) == "Arlyn: stress 2 of 9" })

	// A crowded table: more of everything, an undone roll, and a group action that ends in trauma.
	for i := range 7 {
		name := tracker.Name(fmt.Sprint("The Spirit Wardens ", i))
		b.addClock(tracker.Clock{Name: name, Segments: 1 + 3*i, Filled: 1})
	}
	for _, name := range []string{"Quill", strings.Repeat("Wm", 30), "Orlan"} {
		b.do("", func(c *campaign) (event, error) { return c.AddCharacter(name) })
	}
	b.do("", func(c *campaign) (event, error) { return c.TakeHarm("Orlan", tracker.Fatal, "Drowned") })
	b.do("", func(*campaign) (event, error) {
		return tracker.RollD20(d20.Check{Target: 13}, 1, tracker.Dice{Typed: "17"})
	})
	b.host.Undo()
	b.sees("undone")
	must(b.host.Next(t.Context()))
	members := []tracker.Member{{Who: "Vey"}, {Who: "Silas"}, {Dice: 3}}
	b.roll("", tracker.Group{Who: "Nock", Base: prowl, With: members}, "1,5/6,2/3,3/1,2,2")
	b.sees("Nock takes a trauma").checkLayout("crowded")
}

func TestBrowserLeavesRoomBesideALongResult(t *testing.T) {
	b := openBrowser(t)
	b.roll("", tracker.Fortune{Pool: 1, Reading: tracker.Entanglement}, "1")
	b.roll("", tracker.Action{Who: "Vey", Base: prowl}, "6,6")
	b.sees("Critical").sees("The Usual Suspects").checkLayout("long")
	for _, size := range [][2]int64{{360, 740}, {1920, 1080}} {
		b.look("long", size[0], size[1], "dark")
		const heightInEms = `((node) => node.offsetHeight / parseFloat(getComputedStyle(node).fontSize))`
		if b.eval(heightInEms+`(document.querySelector(".past .what")) < 3`) != "true" {
			t.Errorf("at %v the roll's name takes more than two lines", size)
		}
	}
}

func TestBrowserSaysWhoseAnEarlierTraumaWas(t *testing.T) {
	b := openBrowser(t)
	b.setStress("Silas", 8)
	b.roll("", tracker.Action{Who: "Vey", Base: prowl, Boosts: tracker.Boosts{Helper: "Silas"}}, "5,3,2")
	b.roll("", tracker.Action{Who: "Vey", Base: prowl}, "6,6")
	b.sees("Critical").sees("Silas: TRAUMA")
}

func TestBrowserKeepsPlayersWordsAsText(t *testing.T) {
	b := openBrowser(t)
	const markup = `<img src=x onerror=alert(1)></script>&amp;"`
	b.do("", func(c *campaign) (event, error) { return c.AddCharacter(markup) })
	b.do("", func(c *campaign) (event, error) { return c.TakeHarm("", 1, markup) })
	b.do("", func(c *campaign) (event, error) { return c.AddTrauma("", markup) })
	b.addClock(tracker.Clock{Name: markup, Segments: 4})
	b.roll("note "+markup, tracker.Action{Base: prowl, Clock: markup}, "6,6")
	b.sees("note " + markup)
	// The name, harm, trauma and clock; then the roller, the tick and the note.
	if count := strings.Count(b.eval(`document.querySelector("main").innerText`), markup); count != 7 {
		t.Errorf("the text is there %d times", count)
	}
	if got := b.eval(`document.querySelectorAll("img, script").length`); got != "1" {
		t.Errorf("there are %s images and scripts", got)
	}
}

func TestBrowserSaysWhenItIsOutOfDateAndReconnects(t *testing.T) {
	b := openBrowser(t)
	// serveAgain puts a server back at the board's address.
	serveAgain := func(handler http.Handler) *http.Server {
		server := &http.Server{Handler: handler, ReadHeaderTimeout: testTimeout}
		go server.Serve(must(lobby.Listen(b.address))) //nolint:errcheck // it ends with Close
		t.Cleanup(func() { must(0, server.Close()) })
		return server
	}
	must(0, b.server.http.Close())
	b.sees("Out of date").sees("Reconnecting").look("stale", 360, 740, "dark")
	b.addClock(tracker.Clock{Name: "Missed meanwhile", Segments: 4})
	again := serveAgain(b.server)
	b.sees("Missed meanwhile")
	if status := b.eval(`document.getElementById("status").textContent`); status != "" {
		t.Errorf("it still says %q", status)
	}

	b.close()
	b.sees("The host has closed the table")
	must(0, again.Close())
	serveAgain(startServer(t, testTimeout).server)
	b.sees("from an earlier sitting")
}
