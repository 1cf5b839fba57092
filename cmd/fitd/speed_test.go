//go:build linux

package main

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// Each benchmark takes turns between two things, so that whatever else the
// machine is doing falls on both, and reports the ratio of their medians.
func sideBySide(b *testing.B, yardstickName string, subject, yardstick func() time.Duration) {
	var ours, theirs []time.Duration
	for b.Loop() {
		ours, theirs = append(ours, subject()), append(theirs, yardstick())
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(ours).Seconds()*1000, "ms")
	b.ReportMetric(median(theirs).Seconds()*1000, "ms-"+yardstickName)
	b.ReportMetric(float64(median(ours))/float64(median(theirs)), "x-"+yardstickName)
}

func median[T ~int64](samples []T) T {
	slices.Sort(samples)
	return samples[len(samples)/2]
}

func (h home) timed(path, line string) func() time.Duration {
	return func() time.Duration {
		cmd, start := h.command(path, strings.Fields(line)...), time.Now()
		check(cmd.Run())
		return time.Since(start)
	}
}

func crewOfFour(b *testing.B) home {
	h := newHome(b)
	for _, name := range []string{"Vey", "Nock", "Quill", "Silas"} {
		h.fitd("character add " + name + " prowl=2 skirmish=1 sway=1 hunt=1 study=2")
	}
	return h
}

func longCampaign(b *testing.B, entries int) home {
	h := newHome(b)
	h.fitd("import " + longExport(b, program("fitd"), func(n, _ int) bool { return n == entries }))
	return h
}

// peak returns the most memory that a running process has held, in MB.
func peak(pid int) float64 {
	status := must(os.ReadFile(fmt.Sprintf("/proc/%d/status", pid)))
	return must(strconv.ParseFloat(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]), 64)) / 1024
}

func BenchmarkLongCampaign(b *testing.B) {
	long, short := longCampaign(b, 100_000), longCampaign(b, 100)
	measure := build("./testdata/peak", "peak")
	// Rolling comes last, since it starts a new sitting.
	for _, c := range []struct{ name, line, after string }{
		{"status", "status", ""}, {"log", "log", ""}, {"recap", "recap", ""}, {"undo", "undo", "redo"}, {"roll", "roll prowl", ""},
	} {
		b.Run(c.name, func(b *testing.B) {
			tidy := func(h home) {
				if c.after != "" {
					h.fitd(c.after)
				}
			}
			run := func(h home) func() time.Duration {
				return func() time.Duration {
					defer tidy(h)
					return h.timed(program("fitd"), c.line)()
				}
			}
			memory := func(h home) float64 {
				var samples []int64
				for range 9 {
					out := must(h.command(measure, append([]string{program("fitd")}, strings.Fields(c.line)...)...).Output())
					samples = append(samples, must(strconv.ParseInt(string(out), 10, 64)))
					tidy(h)
				}
				return float64(median(samples))
			}
			sideBySide(b, "short", run(long), run(short))
			b.ReportMetric(memory(long)/memory(short), "x-memory")
		})
	}
	b.Run("screen", func(b *testing.B) {
		memory := map[home]float64{}
		opening := func(h home) func() time.Duration {
			return func() time.Duration {
				start := time.Now()
				s := h.screen(b)
				defer func() {
					memory[h] = peak(s.cmd.Process.Pid)
					s.press("q").wait()
				}()
				return time.Since(start)
			}
		}
		sideBySide(b, "short", opening(long), opening(short))
		b.ReportMetric(memory[long]/memory[short], "x-memory")
	})
}

// BenchmarkOpenScreen plays for a while, then sits idle for ten seconds a turn.
func BenchmarkOpenScreen(b *testing.B) {
	s := crewOfFour(b).screen(b)
	for range 50 {
		s.press("pp\r\t\t\t\t\t\t\t\t")
		time.Sleep(50 * time.Millisecond)
	}
	s.press("?").sees("Help")
	time.Sleep(2 * time.Second)
	pid := s.cmd.Process.Pid
	before := timeOnCPU(pid)
	for b.Loop() {
		time.Sleep(10 * time.Second)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(100*float64(timeOnCPU(pid)-before)/float64(b.Elapsed()), "%-of-a-core")
	b.ReportMetric(peak(pid), "MB")
}
