// Package markup writes view's summaries and tables as documents: Markdown, CSV and HTML.
package markup

import (
	"fmt"
	"strings"

	"github.com/fitd-cli/fitd/ui/internal/view"
)

// SummaryMarkdown writes a summary in the Markdown that chat programs share: bold and lists.
func SummaryMarkdown(s view.Summary) string {
	var text strings.Builder
	fmt.Fprintf(&text, "**%s**\n", escape(s.Title))
	for _, section := range s.Sections {
		fmt.Fprintf(&text, "\n**%s**\n", escape(section.Heading))
		for _, point := range section.Points {
			fmt.Fprintf(&text, "- %s\n", escapeListMarker(escape(point)))
		}
	}
	return text.String()
}

// PageMarkdown writes a page as pipe tables.
func PageMarkdown(p view.Page) string {
	var text strings.Builder
	fmt.Fprintf(&text, "# %s\n", escape(p.Title))
	for _, grid := range p.Grids(len(p.Columns)) {
		fmt.Fprintf(&text, "\n## %s\n\n", grid.Title)
		for i, cells := range grid.Cells {
			fmt.Fprintf(&text, "| %s |\n", strings.Join(cells, " | "))
			if i == 0 {
				fmt.Fprintf(&text, "|---|%s\n", strings.Repeat("---:|", len(p.Columns)))
			}
		}
	}
	return text.String()
}

// escape puts a backslash before whatever could become mark-up. Both CommonMark
// and chat programs read that, whereas chat shows an entity such as &lt; as it is.
func escape(text string) string {
	var escaped strings.Builder
	for _, r := range text {
		if strings.ContainsRune("\\`*_[]<>|~&#@", r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}

// escapeListMarker keeps a line that begins "- ", "+ " or "1. " from starting a list.
func escapeListMarker(line string) string {
	word, _, _ := strings.Cut(line, " ")
	marker := strings.TrimLeft(word, "0123456789")
	numbered := marker != word && (marker == "." || marker == ")")
	if !numbered && word != "-" && word != "+" {
		return line
	}
	at := len(word) - 1
	return line[:at] + `\` + line[at:]
}
