package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/cli/internal/argv"
)

// anyNumber is the most words for a command that takes all that it is given.
const anyNumber = 1 << 16

// wordCount checks how many words follow a command.
func wordCount(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return misused(cmd, "something is missing: it goes %q", strings.TrimSuffix(cmd.UseLine(), " [flags]"))
		case len(args) > most:
			return spareWord(cmd, args, args[most])
		}
		return nil
	}
}

func number[N ~int](cmd *cobra.Command, what, text string) (N, error) {
	n, err := roller.ParseNumber(text)
	if errors.Is(err, strconv.ErrRange) {
		return 0, misused(cmd, "%s: %.30s is far past the limit", what, text)
	}
	if err != nil {
		return 0, misused(cmd, "%s must be a whole number, not %.30q", what, text)
	}
	return N(n), nil
}

// numberOr is number, with a fallback for when nothing was typed.
func numberOr(cmd *cobra.Command, what, text string, fallback int) (int, error) {
	if text == "" {
		return fallback, nil
	}
	return number[int](cmd, what, text)
}

// word returns the argument at i, or "" if there is none.
func word(args []string, i int) string {
	if i < len(args) {
		return args[i]
	}
	return ""
}

// isSegments reports whether text is a number of segments, and not the name of a clock.
func isSegments(text string) bool {
	return strings.TrimFunc(text, func(r rune) bool { return argv.IsSign(r) || unicode.IsDigit(r) }) == ""
}

// abbreviates reports whether what was typed is a word, or a prefix of it.
func abbreviates[T ~string](typed, word T) bool {
	_, err := tracker.Match("word", typed, []T{word})
	return err == nil
}

func isAmong[T ~string](text string, names []T) bool {
	return slices.ContainsFunc(names, func(name T) bool { return tracker.SameName(string(name), text) })
}

// isOneName reports whether text is one item of a list: it has no comma, or it is the whole of a known name.
func isOneName[T ~string](text string, known []T) bool {
	return !strings.ContainsFunc(text, argv.IsComma) || isAmong(text, known)
}

// splitNames splits a list at its commas, apart from those in a known name.
func splitNames[T ~string](list string, known []T) []string {
	return argv.SplitNames(list, func(item string) bool { return isAmong(item, known) })
}

// adjustment is a number for a sheet as it was typed: 3 sets it, and +1 or -1
// changes it. It is also a flag's value.
type adjustment struct {
	amount          int
	given, relative bool
}

func (n *adjustment) Set(text string) error {
	amount, err := roller.ParseNumber(text)
	*n = adjustment{amount: amount, given: true, relative: argv.HasSign(text)}
	return err
}

func (n *adjustment) String() string { return strconv.Itoa(n.amount) }

func (n *adjustment) Type() string { return "int" }

// appliedTo returns what the number becomes.
func (n *adjustment) appliedTo(current int) int {
	switch {
	case !n.given:
		return current
	case n.relative:
		return current + n.amount
	default:
		return n.amount
	}
}

func (n *adjustment) appliedToStress(current tracker.Stress) tracker.Stress {
	return tracker.Stress(n.appliedTo(int(current)))
}

// textFlag defines a flag whose value is one of tracker's names or words.
func textFlag[T ~string](cmd *cobra.Command, value *T, name, usage string) {
	cmd.Flags().Var(textValue[T]{value}, name, usage)
}

type textValue[T ~string] struct{ text *T }

func (v textValue[T]) String() string { return string(*v.text) }

func (v textValue[T]) Type() string { return "string" }

func (v textValue[T]) Set(text string) error {
	*v.text = T(text)
	return nil
}

// hideFlags keeps flags out of the help. They are still accepted, so that any roll's words can follow "odds".
func hideFlags(cmd *cobra.Command, flags ...string) {
	for _, name := range flags {
		cmd.Flags().Lookup(name).Hidden = true
	}
}

// formatFlag defines --format, and returns its reader.
func formatFlag(cmd *cobra.Command, formats []string) func() (string, error) {
	format := cmd.Flags().String("format", formats[0], "the `FORMAT`: "+strings.Join(formats, ", "))
	cmd.Flags().Lookup("format").Annotations = map[string][]string{choicesKey: formats}
	return func() (string, error) {
		if tracker.SameName(*format, "md") {
			return "markdown", nil
		}
		return tracker.Match("format", *format, formats)
	}
}

// readFile reads a file that the user has named; "-" is the standard input.
func readFile(path string, read func(io.Reader) error) error {
	if path == "-" {
		return read(os.Stdin)
	}
	file, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("%w\nCheck the file's name and folder", err)
	}
	return errors.Join(read(file), file.Close())
}
