package roller

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// ParseNumber reads a whole number in base ten, with or without a sign, as any
// keyboard types it: the digits may be full-width or of another script, and the
// minus may be any dash. An error wraps [strconv.ErrRange] for a number too
// large for an int, and otherwise [strconv.ErrSyntax].
func ParseNumber(text string) (int, error) {
	n, err := strconv.Atoi(strings.TrimSpace(toASCII(text)))
	if errors.Is(err, strconv.ErrRange) {
		return 0, numberError{fmt.Sprintf("%.30s is far past the limit", text), strconv.ErrRange}
	}
	if err != nil {
		return 0, numberError{fmt.Sprintf("%.30q is not a whole number", text), strconv.ErrSyntax}
	}
	return n, nil
}

// numberError is worded for a player, and keeps its cause for [errors.Is].
type numberError struct {
	message string
	cause   error
}

func (e numberError) Error() string { return e.message }
func (e numberError) Unwrap() error { return e.cause }

// toASCII rewrites the other forms of everything that numbers and dice are
// written with. It drops curly quotes around them, which a shell passes on.
func toASCII(text string) string {
	return strings.Map(asciiRune, strings.Trim(text, "“”„‘’«»"))
}

func asciiRune(r rune) rune {
	switch {
	case r <= unicode.MaxASCII:
		return r
	case r >= '！' && r <= '～': // The full-width forms are in ASCII's order.
		return r - '！' + '!'
	case unicode.IsDigit(r):
		return '0' + digitValue(r)
	case unicode.Is(unicode.Dash, r), strings.ContainsRune("˗➖ーｰ", r): // ー is the minus key in Japanese input.
		return '-'
	case strings.ContainsRune("˖➕﹢﬩⁺₊", r):
		return '+'
	case strings.ContainsRune("،、､﹐", r):
		return ','
	case strings.ContainsRune("⁄∕・", r): // ・ is the slash key in Japanese input.
		return '/'
	case unicode.Is(unicode.Cf, r), unicode.Is(unicode.Variation_Selector, r): // Unseen, as marks of direction are.
		return -1
	default:
		return r
	}
}

// digitValue relies on Unicode's rule that each script's digits are a run from 0 to 9.
func digitValue(digit rune) rune {
	first := digit
	for unicode.IsDigit(first - 1) {
		first--
	}
	return (digit - first) % 10
}
