package seats

import (
	"crypto/ed25519"
	"errors"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	gossh "golang.org/x/crypto/ssh"
)

func TestTheUserNamePicksTheCharacter(t *testing.T) {
	ts := startServer(t, testTimeout)
	for user, character := range map[string]string{"vey": "Vey Dalmore", "SILAS": "Silas", "root": "", "": ""} {
		ts.join(user).sees(`seated as "` + character + `", guest true`)
	}
}

func TestNobodyGetsInWithoutTheCode(t *testing.T) {
	ts := startServer(t, testTimeout)
	_, key, err := ed25519.GenerateKey(nil)
	answerNothing := func(string, string, []string, []bool) ([]string, error) { return nil, nil }
	for name, auth := range map[string][]gossh.AuthMethod{
		"nothing":        nil,
		"an empty code":  {gossh.Password("")},
		"a wrong code":   {gossh.Password("ope")},
		"a key":          {gossh.PublicKeys(must(gossh.NewSignerFromKey(must(key, err))))},
		"the host's key": {gossh.PublicKeys(ts.Key)},
		"a dialogue":     {gossh.KeyboardInteractive(answerNothing)},
	} {
		if _, err := ts.dial("vey", auth...); err == nil {
			t.Errorf("%s got in", name)
		}
	}
}

func TestPastTheLimitOnWrongCodesEvenTheRightOneMustWait(t *testing.T) {
	ts := startServer(t, testTimeout)
	seated := ts.join("silas")
	// The guard's own test has the rate. Here, each try is used up as soon as it is allowed.
	ts.eventually("the right code was refused", func() bool {
		for range 10 {
			ts.guard.Try(must(net.ResolveTCPAddr("tcp", ts.address)).AddrPort().Addr().Unmap(), "wrong")
		}
		c, err := ts.dial("vey", gossh.Password("open"))
		return err != nil && strings.Contains(c.sent(), "Too many wrong codes from your address. Wait ")
	})
	seated.press("a").sees("pressed a.")
}

func TestASeatGetsNothingButTheScreen(t *testing.T) {
	ts := startServer(t, testTimeout)
	marker := filepath.Join(t.TempDir(), "ran")
	for _, withTerminal := range []bool{false, true} {
		c := ts.login("vey")
		if withTerminal {
			must(0, c.session.RequestPty("xterm", 24, 80, nil))
		}
		must(0, c.session.Start("touch "+marker))
		c.exits(1).sees("a seat runs no commands")
	}
	if _, err := os.Stat(marker); err == nil {
		t.Error("the command ran")
	}
	noTerminal := ts.login("vey")
	must(0, noTerminal.session.Shell())
	noTerminal.exits(1).sees("needs a terminal")
	if ts.login("vey").session.RequestSubsystem("sftp") == nil {
		t.Error("file transfer was allowed")
	}

	c, socket := ts.join("vey"), filepath.Join(t.TempDir(), "socket")
	refusals := map[string]error{}
	_, refusals["a second session"] = c.ssh.NewSession()
	_, refusals["a forwarded port"] = c.ssh.Dial("tcp", ts.address)
	_, refusals["a forwarded socket"] = c.ssh.Dial("unix", socket)
	_, refusals["a listening port"] = c.ssh.Listen("tcp", "127.0.0.1:0")
	_, refusals["a listening socket"] = c.ssh.ListenUnix(socket)
	for what, err := range refusals {
		_, isRejection := errors.AsType[*gossh.OpenChannelError](err)
		if !isRejection && (err == nil || !strings.Contains(err.Error(), "denied")) {
			t.Errorf("%s: %v", what, err)
		}
	}
	c.press("z").sees("still running.")
}

func TestOnlyPlainFactsAboutTheTerminalAreKept(t *testing.T) {
	c := startServer(t, testTimeout).login("vey")
	for _, variable := range []string{"TEA_TRACE=trace", "TERMINFO=here", "LANG=C", "LANG=again", "COLORTERM=a/b"} {
		name, value, _ := strings.Cut(variable, "=")
		must(0, c.session.Setenv(name, value))
	}
	must(0, c.session.RequestPty("../xterm", 24, 80, nil))
	must(0, c.session.Shell())
	c.sees("with [TERM=xterm SSH_TTY=seat LANG=C].")
}

// A dropped connection leaves the terminal as the seat had it.
func TestASeatLeavesLettersAndEnterAsPlainText(t *testing.T) {
	sent := startServer(t, testTimeout).join("vey").press("q").exits(0).sent()
	requests := regexp.MustCompile(`\x1b\[[>=](\d+)[;\d]*u`).FindAllStringSubmatch(sent, -1)
	if len(requests) == 0 {
		t.Fatalf("the kitty keyboard protocol was never asked for in %q", sent)
	}
	// In that protocol, 2 reports each key's release as an escape code, and 8 each press.
	for _, request := range requests {
		if flags := must(strconv.Atoi(request[1])); flags&(2|8) != 0 {
			t.Errorf("the seat asked for the flags %05b", flags)
		}
	}
}

// Apple's Terminal prints the last letter of a mode query. It calls itself
// xterm-256color, and its ssh does not pass TERM_PROGRAM on.
func TestModesAreQueriedOnlyInTerminalsKnownToAnswer(t *testing.T) {
	ts := startServer(t, testTimeout)
	modeQuery := regexp.MustCompile(`\x1b\[\??\d+\$p`)
	for term, wantQueries := range map[string]bool{"xterm-256color": false, "xterm-kitty": true} {
		c := ts.login("vey")
		must(0, c.session.RequestPty(term, 24, 80, nil))
		must(0, c.session.Shell())
		if sent := c.sees("seated").press("q").exits(0).sent(); modeQuery.MatchString(sent) != wantQueries {
			t.Errorf("%s was sent %q", term, sent)
		}
	}
}

// Bubble Tea redraws the digits alone, and may move down to each with a line feed.
func TestARedrawKeepsToItsColumn(t *testing.T) {
	c := startServer(t, testTimeout).join("vey")
	c.press("1").shows("   column 1\n   column 1\n   column 1")
	c.press("2").shows("   column 2\n   column 2\n   column 2")
}

func TestWindowSizes(t *testing.T) {
	ts := startServer(t, testTimeout)
	ts.login("vey").shell(501, 24).exits(1).sees("501x24 is over the limit of 500x200")
	ts.login("vey").shell(80, 1<<30).exits(1).sees("over the limit")
	ts.login("vey").shell(0, 0).sees("size 80x24.")
	c := ts.login("vey").shell(150, 40)
	for rows := range 100 {
		must(0, c.session.WindowChange(rows+1, 100))
	}
	c.sees("size 100x100.")
	must(0, c.session.WindowChange(1<<30, 1<<30))
	c.sees("size 500x200.")
}

func TestPastTheLimitAPlayerIsTurnedAwayUntilOneLeaves(t *testing.T) {
	ts := startServer(t, testTimeout)
	var seated []*client
	for range 16 {
		seated = append(seated, ts.join("vey"))
	}
	ts.login("silas").shell(80, 24).exits(1).sees("all 16 seats at this table are taken")

	seated[0].press("q").exits(0)
	must(0, seated[1].session.Close())
	seated[2].hangUp()
	ts.awaitGuests(13)
	ts.join("silas")
}

func TestSilentConnectionsShutNobodyOut(t *testing.T) {
	ts := startServer(t, testTimeout)
	seated := ts.join("silas")
	for range 100 {
		silent := must(net.Dial("tcp", ts.address))
		t.Cleanup(func() { must(0, silent.Close()) })
	}
	ts.join("vey")
	seated.press("a").sees("pressed a.")
}

func TestAVanishedOrStalledClientLosesItsSeatButAnIdleOneDoesNot(t *testing.T) {
	ts := startServer(t, 2*time.Second)
	idle, vanished, stalled := ts.join("vey"), ts.join("vey"), ts.join("silas")
	vanished.conn.frozen.Lock()
	defer vanished.conn.frozen.Unlock()
	// This one still answers keepalives, but takes no more output.
	stalled.outputMu.Lock()
	defer stalled.outputMu.Unlock()
	stalled.press("f")

	ts.join("silas").press("a").sees("pressed a.").press("q").exits(0)
	ts.awaitGuests(1)
	idle.press("b").sees("pressed b.")
}

func TestAPanicEndsOneSeat(t *testing.T) {
	ts := startServer(t, testTimeout)
	other := ts.join("silas")
	for key, where := range map[string]string{"U": "in Update", "V": "in View", "C": "in a command"} {
		c := ts.join("vey").press(key).exits(1).sees("a bug in fitd ended this screen")
		sent := c.sent()
		if strings.Contains(sent, ".go") || !strings.Contains(sent, ansi.ResetModeAltScreenSaveCursor) {
			t.Errorf("the player was sent %q", sent)
		}
		report := (<-ts.reports).Error()
		if !strings.Contains(report, where) || !strings.Contains(report, "helpers_test.go") {
			t.Errorf("the host was told %s", report)
		}
	}
	ts.awaitGuests(1)
	other.press("a").sees("pressed a.")
}

func TestClosingTellsTheSeats(t *testing.T) {
	ts := startServer(t, testTimeout)
	vey, silas := ts.join("vey"), ts.join("silas")
	go ts.close()
	for _, c := range []*client{vey, silas} {
		_, after, _ := strings.Cut(c.exits(0).sent(), ansi.ResetModeAltScreenSaveCursor)
		if !strings.HasSuffix(after, "Good night.\r\n") {
			t.Errorf("the last words were %q", after)
		}
	}
	ts.close()
}

func TestTheKeyIsMadeOnceForItsOwner(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new folder", "key")
	first := gossh.FingerprintSHA256(must(LoadKey(path)).PublicKey())
	wantPrivate := func() {
		t.Helper()
		if mode := must(os.Stat(path)).Mode().Perm(); mode != 0o600 && runtime.GOOS != "windows" {
			t.Errorf("the key's mode is %v", mode)
		}
	}
	wantPrivate()
	must(0, os.Chmod(path, 0o644))
	if again := gossh.FingerprintSHA256(must(LoadKey(path)).PublicKey()); again != first {
		t.Errorf("the key went from %s to %s", first, again)
	}
	wantPrivate()

	must(0, os.WriteFile(path, []byte("damaged"), 0o600))
	if _, err := LoadKey(path); err == nil || string(must(os.ReadFile(path))) != "damaged" {
		t.Errorf("a damaged key gave %v", err)
	}
}
