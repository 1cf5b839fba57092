package view

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/fitd-cli/fitd/odds"
)

// Percent prints a chance to one decimal, halves up. Only the impossible is 0%
// and only the certain 100%.
func Percent(chance odds.Fraction) string {
	switch tenths := chance.Round(1000); {
	case chance.IsZero():
		return "0%"
	case chance.IsOne():
		return "100%"
	case tenths == 0:
		return "<0.1%"
	case tenths == 1000:
		return ">99.9%"
	default:
		return fmt.Sprintf("%d.%d%%", tenths/10, tenths%10)
	}
}

// Peril prints the chance of something bad, such as a trauma, in its [PerilTone].
func Peril(chance odds.Fraction) Text { return Say(PerilTone(chance), Percent(chance)) }

// PerilTone says how loud the chance of something bad is: a danger from one in ten.
func PerilTone(chance odds.Fraction) Tone {
	const dangerousThousandths = 100
	switch {
	case chance.IsZero():
		return Plain
	case chance.Round(1000) < dangerousThousandths:
		return Stress
	default:
		return Danger
	}
}

// Decimal prints a mean to one decimal.
func Decimal(mean odds.Fraction) string {
	tenths, sign := mean.Round(10), ""
	if tenths < 0 {
		tenths, sign = -tenths, "-"
	}
	return fmt.Sprintf("%s%d.%d", sign, tenths/10, tenths%10)
}

// Count writes "1 roll" or "3 rolls".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// Title capitalises one of the game's words.
func Title[T ~string](word T) string {
	for _, r := range word {
		return strings.Replace(string(word), string(r), string(unicode.ToUpper(r)), 1)
	}
	return ""
}

// signedCount writes "+1 level" or "-2 levels".
func signedCount(n int, noun string) string {
	if n < 0 {
		return "-" + Count(-n, noun)
	}
	return "+" + Count(n, noun)
}
