package roller

import (
	"errors"
	"fmt"
	"strconv"
	"testing"
)

func TestNumbersFromAnyKeyboard(t *testing.T) {
	for want, texts := range map[int][]string{
		-1: {"-1", "−1", "–1", "—1", "‐1", "‑1", "﹣1", "－１", "ー１", "➖\ufe0f1", "\u200e-1", "\u061c-١"},
		2:  {"2", "+2", "“2”", "＋２", "﹢2", "➕2", " 2\u00a0", "\u3000２"},
		10: {"010", "１０", "١٠", "۱۰", "१०", "১০", "๑๐"},
		59: {"５９", "٥٩", "५९", "𝟓𝟗", "𝟝𝟡", "𝟻𝟿"},
	} {
		for _, text := range texts {
			if got, err := ParseNumber(text); got != want || err != nil {
				t.Errorf("%q is %d, %v; want %d", text, got, err, want)
			}
		}
	}
}

func TestWhatIsNotANumber(t *testing.T) {
	for _, text := range []string{"", "−", "−−1", "1−", "1.5", "1,000", "1 2", "0x10", "1_0", "2²", "½", "Ⅳ", "\xff"} {
		if got, err := ParseNumber(text); !errors.Is(err, strconv.ErrSyntax) {
			t.Errorf("%q is %d, %v", text, got, err)
		}
	}
	if _, err := ParseNumber("９９９９９９９９９９９９９９９９９９９９"); !errors.Is(err, strconv.ErrRange) {
		t.Errorf("twenty digits gave %v", err)
	}
}

func TestDiceFromAnyKeyboard(t *testing.T) {
	for _, text := range []string{"３", "３ｄ", "３Ｄ６", "٣d٦"} {
		if got, err := ParsePool(text); got != 3 || err != nil {
			t.Errorf("%q is %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"６４／３", "６，４／３", "６、４・３", "٦،٤/٣", "6\u30004/3"} {
		if got, err := ParseThrows(text, []Pool{2, 1}); fmt.Sprint(got) != "[[6 4] [3]]" {
			t.Errorf("%q is %v, %v", text, got, err)
		}
	}
	if got, err := D20.Parse("１５，２０"); fmt.Sprint(got) != "[15 20]" {
		t.Errorf("got %v, %v", got, err)
	}
}
