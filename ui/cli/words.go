package cli

import (
	"errors"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/roller"
)

// anyNumber is the most words for a command that takes all that it is given.
const anyNumber = 1 << 16

// words checks how many words follow a command.
func words(least, most int) cobra.PositionalArgs {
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

func commas(text string) []string {
	var items []string
	for item := range strings.FieldsFuncSeq(text, isComma) {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}
