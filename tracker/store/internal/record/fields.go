package record

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/fitd-cli/fitd/tracker/store/internal/codec"
)

// fields are some of a record's values, by their JSON keys. They are found by
// reflection, so that undo covers a new field without being told of it.
type fields map[string]codec.Raw

type keyedField struct {
	key   string
	index int
}

// patchable remembers what [fieldsOf] has found.
var patchable sync.Map

// fieldsOf lists the fields of a record that a patch covers.
func fieldsOf(record reflect.Type) []keyedField {
	if all, known := patchable.Load(record); known {
		return all.([]keyedField)
	}
	var all []keyedField
	for i := range record.NumField() {
		if tag := record.Field(i).Tag; tag.Get("patch") != "-" {
			key, _, _ := strings.Cut(tag.Get("json"), ",")
			all = append(all, keyedField{key, i})
		}
	}
	patchable.Store(record, all)
	return all
}

func same(a, b reflect.Value) bool {
	switch a.Kind() {
	case reflect.Bool, reflect.Int, reflect.String:
		return a.Equal(b)
	}
	return a.IsZero() && b.IsZero() || reflect.DeepEqual(a.Interface(), b.Interface())
}

// FirstDifference returns the key of a field in which two records differ, or "". It skips
// ids, the lists on the sheets, and the keys given.
func FirstDifference[R any](a, b R, ignored ...string) string {
	first, second := reflect.ValueOf(a), reflect.ValueOf(b)
	for _, field := range fieldsOf(first.Type()) {
		if !slices.Contains(ignored, field.key) && !same(first.Field(field.index), second.Field(field.index)) {
			return field.key
		}
	}
	return ""
}

// diffFields returns the fields in which two records differ.
func diffFields[R any](before, after R) (differ change[fields], err error) {
	first, second := reflect.ValueOf(before), reflect.ValueOf(after)
	for _, field := range fieldsOf(first.Type()) {
		was, is := first.Field(field.index), second.Field(field.index)
		if same(was, is) {
			continue
		}
		if differ.After == nil {
			differ = change[fields]{fields{}, fields{}}
		}
		if differ.Before[field.key], err = codec.Encode(was.Interface()); err != nil {
			return differ, err
		}
		if differ.After[field.key], err = codec.Encode(is.Interface()); err != nil {
			return differ, err
		}
	}
	return differ, nil
}

// patchFields sets the values in to, and notes a mismatch if the old ones were not those in from.
func patchFields[R any](patched *Patched, whose string, record *R, from, to fields) error {
	if from != nil && len(from) != len(to) {
		return fmt.Errorf(`"before" and "after" must have the same keys: %w`, ErrDoesNotFit)
	}
	target, found := reflect.ValueOf(record).Elem(), 0
	for _, field := range fieldsOf(target.Type()) {
		text, changes := to[field.key]
		if !changes {
			continue
		}
		found++
		value := target.Field(field.index)
		if from != nil {
			expected, err := decodeField(field, value.Type(), from[field.key])
			if err != nil {
				return err
			}
			if !same(value, expected) {
				patched.NoteMismatch(whose, field.key)
			}
		}
		next, err := decodeField(field, value.Type(), text)
		if err != nil {
			return err
		}
		value.Set(next)
	}
	if found != len(to) {
		return fmt.Errorf("there is an unknown field among %.100q", slices.Sorted(maps.Keys(to)))
	}
	return nil
}

func decodeField(field keyedField, as reflect.Type, text codec.Raw) (reflect.Value, error) {
	value := reflect.New(as)
	// Most changes are to one number, which this reads far sooner than a decoder.
	if as.Kind() == reflect.Int {
		if number, err := strconv.Atoi(string(text)); err == nil {
			value.Elem().SetInt(int64(number))
			return value.Elem(), nil
		}
	}
	if codec.Decode(text, value.Interface()) != nil {
		return value, fmt.Errorf("%q cannot be %.40s", field.key, text)
	}
	return value.Elem(), nil
}
