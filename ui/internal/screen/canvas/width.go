package canvas

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// Terminals disagree on the width of a cluster of several runes: a few measure
// the cluster, and most add up its runes. The canvas reserves room for either,
// and pads the difference when it is shown.

// firstCluster returns the first character of text as a reader sees it, and the columns to reserve for it.
func firstCluster(text string) (cluster string, width int) {
	first, size := utf8.DecodeRuneInString(text)
	if isNarrow(first) {
		if next, _ := utf8.DecodeRuneInString(text[size:]); size == len(text) || isNarrow(next) {
			return text[:size], 1
		}
	}
	cluster, width = ansi.FirstGraphemeCluster(text, ansi.GraphemeWidth)
	return cluster, max(width, ansi.StringWidthWc(withoutEmojiParts(cluster)))
}

// isNarrow reports whether a rune is surely one column wide and joins nothing:
// Latin letters, and the arrows, lines and shapes that fitd draws with.
func isNarrow(r rune) bool {
	return r >= ' ' && r <= '~' || r >= '─' && r <= '◯' || r == '›' || r == '→' || r == '…'
}

func stringWidth(text string) int {
	total := 0
	for text != "" {
		if len(text) > 1 && text[0] >= ' ' && text[0] <= '~' && text[1] < utf8.RuneSelf {
			text, total = text[1:], total+1
			continue
		}
		cluster, width := firstCluster(text)
		text, total = text[len(cluster):], total+width
	}
	return total
}

// withoutEmojiParts cuts an emoji down to its first picture. Terminals that
// add up runes have no two opinions alike on skin tones and joined emoji.
func withoutEmojiParts(cluster string) string {
	const joiner, firstTone, lastTone = '\u200d', '\U0001F3FB', '\U0001F3FF'
	first, size := utf8.DecodeRuneInString(cluster)
	isPicture := unicode.IsSymbol(first)
	for i, r := range cluster[size:] {
		isTone := r >= firstTone && r <= lastTone
		joinsPictures := isPicture && (r == joiner || unicode.Is(unicode.Cf, r))
		if isTone || joinsPictures || unicode.Is(unicode.Variation_Selector, r) {
			return cluster[:size+i]
		}
	}
	return cluster
}

// cluster returns a cluster as this terminal should get it: exactly as wide as the room reserved.
func (t *Theme) cluster(cluster string) string {
	_, reserved := firstCluster(cluster)
	width := ansi.StringWidth(cluster)
	if !t.MeasuresClusters {
		cluster = withoutEmojiParts(cluster)
		width = ansi.StringWidthWc(cluster)
	}
	return cluster + strings.Repeat(" ", max(reserved-width, 0))
}
