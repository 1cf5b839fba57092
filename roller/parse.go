package roller

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// ParsePool reads a pool written as 3, 3d or 3d6.
// Like the other parsers, it takes the digits and signs that [ParseNumber] does.
func ParsePool(text string) (Pool, error) {
	count, sides, _ := strings.Cut(strings.ToLower(strings.TrimSpace(toASCII(text))), "d")
	dice, err := strconv.Atoi(count)
	switch {
	case errors.Is(err, strconv.ErrRange):
		return 0, fmt.Errorf("%.20q is past the limit of %d dice in a pool", text, MaxPool)
	case err != nil, sides != "" && sides != "6":
		return 0, fmt.Errorf("%.20q is not a pool: write 3, 3d or 3d6", text)
	}
	return NewPool(dice)
}

// Parse reads faces written as 6,4,2 or 6 4 2 or, for d6s, 642.
func (d Die) Parse(text string) ([]Face, error) {
	var faces []Face
	for _, word := range strings.FieldsFunc(toASCII(text), separatesDice) {
		numbers := []string{word}
		if d == D6 {
			numbers = strings.Split(word, "")
		}
		for _, number := range numbers {
			face, err := strconv.ParseUint(number, 10, 16)
			if err != nil {
				return nil, fmt.Errorf("%.20q is not a face of a d%d: type numbers from 1 to %d", word, d, d)
			}
			faces = append(faces, Face(face))
		}
	}
	if len(faces) == 0 {
		return nil, fmt.Errorf("no dice given: type each face, from 1 to %d", d)
	}
	if err := d.Check(faces); err != nil {
		return nil, err
	}
	return faces, nil
}

func separatesDice(r rune) bool { return r == ',' || unicode.IsSpace(r) }

// ParseThrows reads the faces of several pools, a slash between one pool's
// and the next: 6,4/3/2,5.
func ParseThrows(text string, pools []Pool) ([][]Face, error) {
	parts := strings.Split(toASCII(text), "/")
	if len(parts) != len(pools) {
		return nil, fmt.Errorf(
			"dice were typed for %d, but %d rolling: put a / between one player's dice and the next",
			len(parts), len(pools))
	}
	throws := make([][]Face, len(pools))
	for i, part := range parts {
		faces, err := D6.Parse(part)
		if err != nil {
			return nil, err
		}
		if err := pools[i].Check(faces); err != nil {
			return nil, err
		}
		throws[i] = faces
	}
	return throws, nil
}
