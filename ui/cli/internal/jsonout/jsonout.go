// Package jsonout gives the rules' answers the shapes that --json prints. The keys
// are promised, so each shape is written out here, apart from tracker's own structs.
package jsonout

import (
	"encoding/json"
	"strings"

	"github.com/fitd-cli/fitd/odds"
)

// Value is a value for encoding/json.
type Value any

// number is an exact value, beside the nearest float.
type number struct{ odds.Fraction }

func (n number) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Exact string  `json:"exact"`
		Value float64 `json:"value"`
	}{n.String(), n.Float()})
}

func numbers(fractions []odds.Fraction) []number {
	var all []number
	for _, f := range fractions {
		all = append(all, number{f})
	}
	return all
}

func optional(f *odds.Fraction) *number {
	if f == nil {
		return nil
	}
	return &number{*f}
}

// key is a name as the key of an object.
func key[T ~string](name T) string { return strings.ToLower(string(name)) }

// list makes an empty list [] rather than null.
func list[T any](items []T) []T { return append([]T{}, items...) }
