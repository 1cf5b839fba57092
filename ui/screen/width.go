package screen

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// forRuneWidths adapts a frame to a terminal that adds up the widths of runes, as most do,
// where Lip Gloss has measured whole grapheme clusters. Without it a name such as "Zoë 🗡️" moves a border.
func forRuneWidths(frame string) string {
	lines := strings.Split(frame, "\n")
	for i, line := range lines {
		if strings.ContainsFunc(line, mayJoinACluster) {
			lines[i] = lineForRuneWidths(line)
		}
	}
	return strings.Join(lines, "\n")
}

// mayJoinACluster is false for Latin letters, and for the arrows, lines and shapes that fitd draws with.
func mayJoinACluster(r rune) bool {
	return r > 'ÿ' && (r < '─' || r > '◯') && !strings.ContainsRune("›→←↑↓…", r)
}

// lineForRuneWidths pads a cluster that the terminal would draw narrower than
// was measured. One that it would draw wider takes its room from the padding that follows.
func lineForRuneWidths(line string) string {
	var adapted strings.Builder
	excess, previous := 0, ""
	for line != "" {
		cluster, measured := ansi.FirstGraphemeCluster(line, ansi.GraphemeWidth)
		line = line[len(cluster):]
		isPadding := cluster == previous && (cluster == " " || cluster == "─")
		previous = cluster
		if isPadding && excess > 0 {
			excess--
			continue
		}
		if utf8.RuneCountInString(cluster) > 1 {
			cluster = withoutEmojiParts(cluster)
			gap := measured - ansi.StringWidthWc(cluster)
			cluster += strings.Repeat(" ", max(gap, 0))
			excess += max(-gap, 0)
		}
		adapted.WriteString(cluster)
	}

	// A full line has no padding, and gives up its last spaces.
	line = adapted.String()
	for ; excess > 0 && strings.Contains(line, " "); excess-- {
		last := strings.LastIndex(line, " ")
		line = line[:last] + line[last+1:]
	}
	return line
}

// withoutEmojiParts cuts an emoji down to its first picture, since such terminals
// disagree on skin tones and joined emoji.
func withoutEmojiParts(cluster string) string {
	const firstTone, lastTone = '\U0001F3FB', '\U0001F3FF'
	first, size := utf8.DecodeRuneInString(cluster)
	for i, r := range cluster[size:] {
		isTone := r >= firstTone && r <= lastTone
		joinsPictures := unicode.IsSymbol(first) && unicode.Is(unicode.Cf, r)
		if isTone || joinsPictures || unicode.Is(unicode.Variation_Selector, r) {
			return cluster[:size+i]
		}
	}
	return cluster
}
