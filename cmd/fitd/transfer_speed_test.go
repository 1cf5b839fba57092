//go:build linux

package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

// longExport writes an export in the format of a build of fitd, until it has
// enough entries or bytes: pushes, resists and vices, in weekly sittings of fifty.
func longExport(b *testing.B, fitd string, enough func(entries, bytes int) bool) string {
	h := newHome(b)
	for _, name := range []string{"Vey", "Nock", "Quill", "Silas"} {
		h.timed(fitd, "character add "+name+" prowl=2 skirmish=1 sway=1 hunt=1 study=2")()
	}
	for _, line := range []string{"roll prowl --push --dice 421", "resist prowess --dice 43", "vice --dice 4"} {
		h.timed(fitd, line)()
	}
	var sample struct {
		Format, Campaign json.RawMessage
		Log              []struct{ Event, Patch json.RawMessage }
	}
	check(json.Unmarshal(must(h.command(fitd, "export").Output()), &sample))

	file := must(os.Create(filepath.Join(string(h), "long.json")))
	w := bufio.NewWriter(file)
	size := must(fmt.Fprintf(w, `{"format": %s, "campaign": %s, "log": [`, sample.Format, sample.Campaign))
	const line = "%s\n" + `{"id":%d,"time":%q,"state":"done","event":%s,"patch":%s}`
	for i, separator := 0, ""; !enough(i, size); i, separator = i+1, "," {
		from := sample.Log[min(i, 4+(i+2)%3)]
		when := time.Date(1985, 1, 1, 19, i%50, 0, 0, time.UTC).AddDate(0, 0, 7*(i/50))
		size += must(fmt.Fprintf(w, line, separator, i+1, when.Format(time.RFC3339), from.Event, from.Patch))
	}
	must(w.WriteString("]}\n"))
	check(w.Flush())
	check(file.Close())
	return file.Name()
}

// BenchmarkTransfer has release 3 for its yardstick. The limits are 1.15 times its time, and 100 MB.
func BenchmarkTransfer(b *testing.B) {
	old, measure := buildYardstick(b), build("./testdata/peak", "peak")
	// measured runs a command in a home, and keeps its peak memory.
	measured := func(h home, fitd, line string, megabytes *float64) time.Duration {
		start := time.Now()
		out := must(h.command(measure, append([]string{fitd}, strings.Fields(line)...)...).Output())
		*megabytes = must(strconv.ParseFloat(string(out), 64)) / 1024
		return time.Since(start)
	}
	compare := func(b *testing.B, name string, ours, theirs func(megabytes *float64) time.Duration) {
		b.Run(name, func(b *testing.B) {
			var peak, oldPeak float64
			sideBySide(b, "release-3", func() time.Duration { return ours(&peak) }, func() time.Duration { return theirs(&oldPeak) })
			b.ReportMetric(peak, "MB")
			b.ReportMetric(oldPeak, "MB-release-3")
		})
	}
	for _, size := range []struct {
		name   string
		enough func(entries, bytes int) bool
	}{
		{"100000", func(entries, _ int) bool { return entries == 100_000 }},
		{"256MiB", func(_, bytes int) bool { return bytes > 256<<20 }},
	} {
		b.Run(size.name, func(b *testing.B) {
			h := newHome(b)
			oldExport, export := longExport(b, old, size.enough), longExport(b, program("fitd"), size.enough)
			importing := func(fitd, path, name string) func(*float64) time.Duration {
				return func(megabytes *float64) time.Duration {
					check(os.RemoveAll(filepath.Join(string(h), name+".db")))
					return measured(h, fitd, "import --campaign "+name+" "+path, megabytes)
				}
			}
			exporting := func(fitd, name string) func(*float64) time.Duration {
				return func(megabytes *float64) time.Duration {
					return measured(h, fitd, "export --campaign "+name, megabytes)
				}
			}
			oldImport := importing(old, oldExport, "old")
			compare(b, "import", importing(program("fitd"), export, "new"), oldImport)
			compare(b, "import-older", importing(program("fitd"), oldExport, "upgraded"), oldImport)
			compare(b, "export", exporting(program("fitd"), "new"), exporting(old, "old"))
			compare(b, "export-older", exporting(program("fitd"), "old"), exporting(old, "old"))
		})
	}
}
