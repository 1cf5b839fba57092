package tables

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fitd-cli/fitd/tracker/store/internal/record"
)

// Gap is a range of entries' numbers. The zero Gap is none.
type Gap struct{ First, Last int64 }

func (g Gap) String() string {
	switch g.Last {
	case g.First:
		return fmt.Sprint(g.First)
	case record.MaxID:
		return fmt.Sprint(g.First, " onward (if any)")
	}
	return fmt.Sprint(g.First, " to ", g.Last)
}

// Gaps counts gaps, and remembers the first few.
type Gaps struct {
	Count int
	first []Gap
	// end is the last entry of the latest gap.
	end int64
}

// Add takes a gap, or the zero Gap.
func (g *Gaps) Add(gap Gap) {
	const remembered = 10
	if gap == (Gap{}) {
		return
	}
	g.end = gap.Last
	if g.Count++; g.Count <= remembered {
		g.first = append(g.first, gap)
	}
}

// AddEntry takes one entry, which joins the latest gap if it follows on from that.
func (g *Gaps) AddEntry(id int64) {
	if g.Count == 0 || id != g.end+1 {
		g.Add(Gap{id, id})
		return
	}
	g.end = id
	if g.Count == len(g.first) {
		g.first[g.Count-1].Last = id
	}
}

func (g Gaps) isOneEntry() bool { return g.Count == 1 && g.first[0].First == g.first[0].Last }

// String begins a sentence: "log entry 4 is", or "log entries 4, 7 to 9 are".
func (g Gaps) String() string {
	if g.isOneEntry() {
		return g.Names() + " is"
	}
	return g.Names() + " are"
}

// Names is "log entry 4", or "log entries 4, 7 to 9".
func (g Gaps) Names() string {
	if g.isOneEntry() {
		return fmt.Sprint("log entry ", g.first[0])
	}
	var ranges []string
	for _, gap := range slices.SortedFunc(slices.Values(g.first), func(a, b Gap) int {
		return cmp.Compare(a.First, b.First)
	}) {
		ranges = append(ranges, gap.String())
	}
	if g.Count > len(g.first) {
		ranges = append(ranges, fmt.Sprintf("and those at %d more places", g.Count-len(g.first)))
	}
	return "log entries " + strings.Join(ranges, ", ")
}
