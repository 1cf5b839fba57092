package seats

import (
	"bytes"
	"io"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

// environmentOf keeps only the variables that describe a terminal. Their values
// must be plain words, since TERM is looked up among the host's files.
func environmentOf(term string, sent []string) []string {
	if !isPlainWord(term) {
		term = "xterm"
	}
	// With SSH_TTY set, Bubble Tea queries the modes only of terminals that it
	// knows to answer. Apple's Terminal would print part of the query.
	kept := []string{"TERM=" + term, "SSH_TTY=seat"}
	for _, name := range []string{"COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE"} {
		if value := getenv(sent, name); isPlainWord(value) {
			kept = append(kept, name+"="+value)
		}
	}
	return kept
}

func getenv(environment []string, name string) string {
	for _, variable := range environment {
		if value, found := strings.CutPrefix(variable, name+"="); found {
			return value
		}
	}
	return ""
}

func isPlainWord(text string) bool {
	const plain = "abcdefghijklmnopqrstuvwxyz0123456789-_.+@"
	return text != "" && text[0] != '.' && len(text) <= 64 && strings.Trim(strings.ToLower(text), plain) == ""
}

// withPlainKeys drops the kitty keyboard flags that turn the press or release
// of a letter into an escape code. If the connection drops, nothing can turn
// them off, and the player could not even type "reset".
func withPlainKeys(view tea.View) tea.View {
	view.KeyboardEnhancements = tea.KeyboardEnhancements{
		ReportAlternateKeys: view.KeyboardEnhancements.ReportAlternateKeys,
	}
	return view
}

// indexWriter sends each line feed as ESC D, which moves down and keeps the
// column. The SSH server turns \n into \r\n, and Bubble Tea allows for that
// on every system but Windows.
type indexWriter struct{ io.Writer }

func (w indexWriter) Write(output []byte) (int, error) {
	if _, err := w.Writer.Write(bytes.ReplaceAll(output, []byte("\n"), []byte(ansi.Index))); err != nil {
		return 0, err
	}
	return len(output), nil
}
