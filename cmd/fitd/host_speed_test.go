//go:build linux

package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
)

// recording is what a client was sent, and when. It is looked at only
// afterwards, so that the clients take little of the machine from the host.
type recording struct {
	mu     sync.Mutex
	chunks [][]byte
	times  []time.Time
}

func (r *recording) Write(output []byte) (int, error) {
	now := time.Now()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.chunks, r.times = append(r.chunks, bytes.Clone(output)), append(r.times, now)
	return len(output), nil
}

// arrivals returns when each of some texts, in turn, was first in what show made of a chunk.
func (r *recording) arrivals(b *testing.B, texts []string, show func(chunk []byte) string) (times []time.Time) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for i, chunk := range r.chunks {
		// A client that has fallen behind gets several rolls at once, and only the last is told in full.
		shown, awaited := show(chunk), texts[len(times):min(len(times)+4, len(texts))]
		for range 1 + slices.IndexFunc(awaited, func(text string) bool { return strings.Contains(shown, text) }) {
			times = append(times, r.times[i])
		}
	}
	if len(times) < len(texts) {
		b.Fatalf("a client never got %q, after %d rolls", texts[len(times)], len(times))
	}
	return times
}

// BenchmarkHost has 8 seats of 80x24 and 16 boards. The seats roll in turn, and
// each roll is timed from its key until the last of the other 23 has been sent it.
// The roller is left out, since their dice tumble on purpose before the result shows.
// The targets are 50 ms at the 99th percentile, 100 MB, and 2% of a core when idle.
func BenchmarkHost(b *testing.B) {
	names := []string{"Vey", "Silas", "Nock", "Arlyn", "Quill", "Orlan", "Mira", "Crow"}
	table := crewOf(b, names...).host(b)
	var keyboards []*os.File
	var seats, boards []*recording
	for _, name := range names {
		seat := &recording{}
		seats, keyboards = append(seats, seat), append(keyboards, table.dial(name, seat))
	}
	for range 16 {
		board, lines := &recording{}, table.board().lines
		boards = append(boards, board)
		go func() {
			for lines.Scan() {
				must(board.Write(lines.Bytes()))
			}
		}()
	}
	time.Sleep(time.Second)

	var pressed []time.Time
	var onSeats, onBoards []string
	for b.Loop() {
		turn := len(pressed) % len(names)
		pressed = append(pressed, time.Now())
		must(keyboards[turn].WriteString("\r"))
		onSeats = append(onSeats, names[turn]+" rolls Prowl 2d")
		onBoards = append(onBoards, `"who":"`+names[turn]+`"`)
		time.Sleep(100 * time.Millisecond) // so the dice of the last two rolls are still tumbling
	}
	time.Sleep(2 * time.Second)
	pid := table.cmd.Process.Pid
	const idleFor = 10 * time.Second
	busyBefore := timeOnCPU(pid)
	time.Sleep(idleFor)
	idle := timeOnCPU(pid) - busyBefore

	delays := make([]time.Duration, len(pressed))
	keepWorst := func(arrivals []time.Time) {
		for i, arrived := range arrivals {
			delays[i] = max(delays[i], arrived.Sub(pressed[i]))
		}
	}
	for own, seat := range seats {
		emulator := vt.NewEmulator(80, 24)
		go relay(&recording{}, emulator) // its answers go nowhere
		arrivals := seat.arrivals(b, onSeats, func(chunk []byte) string {
			must(emulator.Write(chunk))
			return emulator.String()
		})
		for roll := own; roll < len(arrivals); roll += len(names) {
			arrivals[roll] = pressed[roll]
		}
		keepWorst(arrivals)
	}
	for _, board := range boards {
		keepWorst(board.arrivals(b, onBoards, func(line []byte) string {
			latestRoll, _, _ := strings.Cut(string(line), `"subject"`)
			return latestRoll
		}))
	}
	slices.Sort(delays)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(delays[len(delays)/2].Seconds()*1000, "ms-median")
	b.ReportMetric(delays[(len(delays)*99+99)/100-1].Seconds()*1000, "ms-p99")
	b.ReportMetric(peak(pid), "MB")
	b.ReportMetric(100*float64(idle)/float64(idleFor), "%-of-a-core-idle")
}

// BenchmarkConversation times a call from the GM's key, and an offer from a player's,
// until the last of 8 seats of 80x24 has been sent what follows. The target is 50 ms.
func BenchmarkConversation(b *testing.B) {
	names := []string{"Vey", "Silas", "Nock", "Arlyn", "Quill", "Orlan", "Mira", "Crow"}
	gm, table := crewOf(b, names...).hostOnScreen(b)
	var keyboards []*os.File
	var seats []*recording
	for _, name := range names {
		seat := &recording{}
		seats, keyboards = append(seats, seat), append(keyboards, table.dial(name, seat))
	}
	gm.press("\r").sees("8 seats")
	time.Sleep(time.Second)

	const settled = 300 * time.Millisecond
	delays := map[string][]time.Duration{}
	timed := func(what string, keyboard *os.File, key string) {
		pressed, last := time.Now(), time.Time{}
		must(keyboard.WriteString(key))
		// An offer shows to the one who made it, and to the last seat, for whom the roll is called.
		for seats[0].latest().Before(pressed) || seats[len(seats)-1].latest().Before(pressed) {
			if time.Sleep(settled); time.Since(pressed) > timeout {
				b.Fatalf("the seats were not sent the %s", what)
			}
		}
		for _, seat := range seats {
			if arrived := seat.latest(); arrived.After(last) {
				last = arrived
			}
		}
		delays[what] = append(delays[what], last.Sub(pressed))
	}
	for b.Loop() {
		timed("call", gm.pty, ">")
		timed("offer", keyboards[0], "Y")
		timed("withdrawal", keyboards[0], "Y")
		timed("cancellation", gm.pty, ">")
	}
	b.ReportMetric(0, "ns/op")
	for _, what := range []string{"call", "offer"} {
		slices.Sort(delays[what])
		b.ReportMetric(delays[what][len(delays[what])/2].Seconds()*1000, "ms-median-"+what)
		b.ReportMetric(slices.Max(delays[what]).Seconds()*1000, "ms-worst-"+what)
	}
}

func (r *recording) latest() time.Time {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.times[len(r.times)-1]
}

func timeOnCPU(pid int) (total time.Duration) {
	for _, path := range must(filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid))) {
		nanoseconds := strings.Fields(string(must(os.ReadFile(path))))[0]
		total += time.Duration(must(strconv.ParseInt(nanoseconds, 10, 64)))
	}
	return total
}
