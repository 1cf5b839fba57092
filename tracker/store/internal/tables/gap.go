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
		return fmt.Sprint(g.First, " onward")
	}
	return fmt.Sprint(g.First, " to ", g.Last)
}

// Gaps counts gaps, and remembers the first few.
type Gaps struct {
	Count int
	first []Gap
}

// Add takes a gap, or the zero Gap.
func (g *Gaps) Add(gap Gap) {
	const remembered = 10
	if gap == (Gap{}) {
		return
	}
	if g.Count++; g.Count <= remembered {
		g.first = append(g.first, gap)
	}
}

// String begins a sentence: "log entry 4 is", or "log entries 4, 7 to 9 are".
func (g Gaps) String() string {
	if g.Count == 1 && g.first[0].First == g.first[0].Last {
		return fmt.Sprintf("log entry %v is", g.first[0])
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
	return fmt.Sprintf("log entries %s are", strings.Join(ranges, ", "))
}
