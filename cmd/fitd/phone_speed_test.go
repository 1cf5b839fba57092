//go:build linux

package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// listener follows a stream, and tells when some text came.
type listener struct {
	mu      sync.Mutex
	awaited []byte
	arrived chan time.Time
}

// listen also returns the stream's first picture.
func listen(b *testing.B, client *http.Client, link string) (l *listener, first []byte) {
	response := must(client.Get(link + "/events"))
	b.Cleanup(func() { check(response.Body.Close()) })
	l, lines := &listener{arrived: make(chan time.Time, 1)}, bufio.NewScanner(response.Body)
	lines.Scan()
	first = []byte(strings.TrimPrefix(lines.Text(), "data: "))
	go func() {
		for lines.Scan() {
			l.mu.Lock()
			if l.awaited != nil && bytes.Contains(lines.Bytes(), l.awaited) {
				l.arrived <- time.Now()
				l.awaited = nil
			}
			l.mu.Unlock()
		}
	}()
	return l, first
}

func (l *listener) await(text string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.awaited = []byte(text)
}

// handset is a phone with no browser: it sends the taps that its page has.
type handset struct {
	*listener
	client *http.Client
	link   string
	page   []byte
}

// tap sends the intent that a pattern's group finds on the page, and returns how long the next page took.
func (h *handset) tap(pattern string) time.Duration {
	var at struct {
		Session string
		Turn    int
	}
	check(json.Unmarshal(h.page, &at))
	intent := regexp.MustCompile(pattern).FindSubmatch(h.page)[1]
	body := fmt.Sprintf(`{"session": %q, "turn": %d, "intent": %s}`, at.Session, at.Turn, intent)

	start := time.Now()
	response := must(h.client.Post(h.link+"/tap", "application/json", strings.NewReader(body)))
	h.page = must(io.ReadAll(response.Body))
	took := time.Since(start)
	if check(response.Body.Close()); response.StatusCode != http.StatusOK || bytes.Contains(h.page, []byte(`"refused"`)) {
		panic(fmt.Sprintf("%s was refused: %s", body, h.page))
	}
	return took
}

// firstLoad returns the bytes of the page and all that it names, as they are sent, and of its first picture.
func (h *handset) firstLoad() int {
	size, names := len(h.page), []string{""}
	for i := 0; i < len(names); i++ {
		get := func(encoding string) []byte {
			request := must(http.NewRequest(http.MethodGet, h.link+"/"+names[i], nil))
			request.Header.Set("Accept-Encoding", encoding)
			return must(io.ReadAll(must(h.client.Do(request)).Body))
		}
		size += len(get("gzip"))
		for _, named := range regexp.MustCompile(`(\w+\.(js|css))"`).FindAllSubmatch(get("identity"), -1) {
			if !slices.Contains(names, string(named[1])) {
				names = append(names, string(named[1]))
			}
		}
	}
	return size
}

// BenchmarkPhones has 16 phones and 64 boards. In turn each phone ticks a box, which the whole table is told, and then rolls.
// The targets are 30 ms from a tap to its odds at the 99th percentile, 50 ms at the median
// until the last of the 80 has been sent a roll, a first load of 60 KB, and under 100 MB that stay flat.
func BenchmarkPhones(b *testing.B) {
	var names []string
	for letter := 'A'; letter < 'A'+16; letter++ {
		names = append(names, "Crow"+string(letter))
	}
	table := crewOf(b, names...).host(b)
	var phones []*handset
	var boards, all []*listener
	for _, name := range names {
		h := &handset{client: &http.Client{Transport: &http.Transport{}, Jar: must(cookiejar.New(nil))}, link: table.Play}
		h.listener, h.page = listen(b, h.client, h.link)
		h.tap(name + `.*?"tap":(\{.*?\})`)
		phones, all = append(phones, h), append(all, h.listener)
	}
	for range 64 {
		board, _ := listen(b, &http.Client{Transport: &http.Transport{}}, table.Board)
		boards, all = append(boards, board), append(all, board)
	}

	const settled = 30 * time.Millisecond
	var taps, rolls []time.Duration
	var memory []float64
	for b.Loop() {
		time.Sleep(settled)
		turn := len(rolls) % len(names)
		taps = append(taps, phones[turn].tap(`"key":"bargain".*?"tap":(\{.*?\})`))
		time.Sleep(settled)

		for _, board := range boards {
			board.await(`"date":"","who":"` + names[turn] + `"`)
		}
		for _, phone := range phones {
			phone.await(`"key":"roll","text":[{"text":"` + names[turn] + `"`)
		}
		phones[turn].await(`"result":`)
		start, last := time.Now(), time.Time{}
		phones[turn].tap(`(\{"verb":"commit","seen":"[^"]+"\})`)
		for _, l := range all {
			if arrived := <-l.arrived; arrived.After(last) {
				last = arrived
			}
		}
		rolls, memory = append(rolls, last.Sub(start)), append(memory, peak(table.cmd.Process.Pid))
	}
	slices.Sort(taps)
	slices.Sort(rolls)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(taps[len(taps)/2].Seconds()*1000, "ms-median-tap")
	b.ReportMetric(taps[(len(taps)*99+99)/100-1].Seconds()*1000, "ms-p99-tap")
	b.ReportMetric(rolls[len(rolls)/2].Seconds()*1000, "ms-median-roll")
	b.ReportMetric(float64(phones[0].firstLoad())/1000, "KB-first-load")
	b.ReportMetric(memory[len(memory)/6], "MB-after-a-sixth")
	b.ReportMetric(memory[len(memory)-1], "MB")
}
