// Package codec converts stored records to and from JSON.
package codec

import (
	"bytes"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Raw is JSON that has not been decoded.
type Raw = jsontext.Value

// Encode returns the same compact text for the same value.
func Encode(value any) ([]byte, error) {
	return json.Marshal(value, json.Deterministic(true), json.FormatNilSliceAsNull(true), json.FormatNilMapAsNull(true))
}

// Decode refuses anything that it would have to drop: an unknown key, or one given twice.
func Decode(text []byte, into any) error {
	return json.Unmarshal(text, into, json.RejectUnknownMembers(true), json.MatchCaseInsensitiveNames(true))
}

// DecodeLoosely is as forgiving as release 1, in which a key that is given twice takes its last value.
func DecodeLoosely(text []byte, into any) error {
	return json.Unmarshal(text, into, json.RejectUnknownMembers(true), json.MatchCaseInsensitiveNames(true),
		jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

// DecodeSubset decodes just the keys that into has.
func DecodeSubset(text []byte, into any) error {
	return json.Unmarshal(text, into, json.MatchCaseInsensitiveNames(true),
		jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

// FirstValue returns the JSON value with which a text begins.
func FirstValue(text []byte) (Raw, error) {
	return jsontext.NewDecoder(bytes.NewReader(text)).ReadValue()
}
