package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	xterm "github.com/charmbracelet/x/term"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/cli/internal/jsonout"
	"github.com/fitd-cli/fitd/ui/style"
)

// The columns that an answer takes. Odds are narrower, to keep each figure near its label.
const (
	textWidth = 80
	oddsWidth = 60
)

func isTerminal(file *os.File) bool {
	return xterm.IsTerminal(file.Fd()) && os.Getenv("TERM") != "dumb"
}

func noColor() bool { return os.Getenv("NO_COLOR") != "" }

func plainByDefault() bool { return !slices.Contains([]string{"", "0"}, os.Getenv("FITD_PLAIN")) }

// labelled writes one row of a list: a label padded to a column and its text or, with --plain, a sentence.
func (a *app) labelled(label string, width int, text string) string {
	if a.theme.Plain {
		return label + ": " + text + "."
	}
	return fmt.Sprintf("%-*s %s", width, label, text)
}

// emit prints text exactly as it is.
func emit(text []byte) error {
	if _, err := os.Stdout.Write(text); err != nil {
		return failure{err}
	}
	return nil
}

// print prints the lines, or with --json the data.
func (a *app) print(data jsonout.Value, lines ...string) error {
	if a.json {
		text, err := json.MarshalIndent(data, "", "  ")
		if err != nil {
			return failure{err}
		}
		return emit(append(text, '\n'))
	}
	var page strings.Builder
	for _, line := range lines {
		page.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	text := page.String()
	if a.ascii {
		text = style.ASCII(text)
	}
	return emit([]byte(text))
}

// warn prints an error in two lines at most, with nothing in them that a
// terminal would act on.
func warn(err error) {
	problem, advice, _ := strings.Cut(err.Error(), "\n")
	fmt.Fprintln(os.Stderr, strings.TrimSpace("fitd: "+tracker.Printable(problem)+"\n"+tracker.Printable(advice)))
}

// warnOfRules tells of whatever the book forbids, and was done all the same.
func warnOfRules(warnings []string) {
	for _, warning := range warnings {
		warn(errors.New("warning: " + warning))
	}
}

// quote writes a name so that it can be pasted into a shell.
func quote[T ~string](name T) string {
	switch text := string(name); {
	case !strings.ContainsAny(text, " \t'\"`$\\!*?[](){}<>|&;#~%^=,@"):
		return text
	case !strings.ContainsAny(text, "\"`$\\!"):
		return `"` + text + `"`
	default:
		return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
	}
}

func counted[N int | int64](n N, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}

func bulleted(texts []string) []string {
	var lines []string
	for _, text := range texts {
		lines = append(lines, "- "+tracker.Printable(text))
	}
	return lines
}

// listed makes no items [] in JSON, and not null.
func listed[T any](items []T) []T { return append([]T{}, items...) }
