package codec

import (
	"encoding"
	"fmt"
	"reflect"
	"sync"
)

// Store returns a value as a record of type R.
//
// A record mirrors a struct by the names of its fields, at every depth, so a
// new field costs one line. The fields of an embedded struct count as the
// struct's own, a [Fraction] stands for a value that has a text form, and a
// field tagged mirror:"-" has no counterpart. No list or map is shared with the
// original, and an empty one becomes nil.
func Store[R any](value any) (R, error) {
	var record R
	err := mirror{storing: true}.copy(reflect.ValueOf(&record).Elem(), reflect.ValueOf(value))
	return record, err
}

// Load is the reverse of [Store]. It sets only the fields that the record has.
func Load(record, into any) error {
	return mirror{}.copy(reflect.ValueOf(into).Elem(), reflect.Indirect(reflect.ValueOf(record)))
}

// mirror copies in one direction. A record that does not match its struct is a
// mistake in the program, and panics.
type mirror struct{ storing bool }

func (m mirror) copy(to, from reflect.Value) error {
	switch to.Kind() {
	case reflect.Bool:
		to.SetBool(from.Bool())
	case reflect.String:
		if from.Kind() == reflect.Struct {
			return storeFraction(to, from)
		}
		to.SetString(from.String())
	case reflect.Struct:
		if from.Kind() == reflect.String {
			return loadFraction(to, from.String())
		}
		return m.copyFields(to, from)
	case reflect.Slice:
		return m.copyItems(to, from)
	case reflect.Map:
		return m.copyEntries(to, from)
	case reflect.Pointer:
		to.SetZero()
		if !from.IsNil() {
			to.Set(reflect.New(to.Type().Elem()))
			return m.copy(to.Elem(), from.Elem())
		}
	default:
		if to.OverflowInt(from.Int()) {
			return fmt.Errorf("the number %d is too large", from.Int())
		}
		to.SetInt(from.Int())
	}
	return nil
}

func storeFraction(to, from reflect.Value) error {
	text, err := from.Interface().(encoding.TextMarshaler).MarshalText()
	to.SetString(string(text))
	return err
}

func loadFraction(to reflect.Value, text string) error {
	to.SetZero()
	if text == "" {
		return nil
	}
	return to.Addr().Interface().(encoding.TextUnmarshaler).UnmarshalText([]byte(text))
}

func (m mirror) copyFields(to, from reflect.Value) error {
	record, original := from, to
	if m.storing {
		record, original = to, from
	}
	for i, path := range counterparts(record.Type(), original.Type()) {
		if path == nil {
			continue
		}
		to, from := original.FieldByIndex(path), record.Field(i)
		if m.storing {
			to, from = from, to
		}
		if err := m.copy(to, from); err != nil {
			return err
		}
	}
	return nil
}

func (m mirror) copyItems(to, from reflect.Value) error {
	to.SetZero()
	if from.Len() == 0 {
		return nil
	}
	to.Grow(from.Len())
	to.SetLen(from.Len())
	to.SetCap(from.Len()) // so that two appends never write to the same place
	for i := range from.Len() {
		if err := m.copy(to.Index(i), from.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

func (m mirror) copyEntries(to, from reflect.Value) error {
	to.SetZero()
	if from.Len() == 0 {
		return nil
	}
	to.Set(reflect.MakeMapWithSize(to.Type(), from.Len()))
	variable := func(t reflect.Type) reflect.Value { return reflect.New(t).Elem() }
	key, value := variable(to.Type().Key()), variable(to.Type().Elem())
	fromKey, fromValue := variable(from.Type().Key()), variable(from.Type().Elem())
	for entries := from.MapRange(); entries.Next(); {
		fromKey.SetIterKey(entries)
		fromValue.SetIterValue(entries)
		if err := m.copy(key, fromKey); err != nil {
			return err
		}
		if err := m.copy(value, fromValue); err != nil {
			return err
		}
		to.SetMapIndex(key, value)
	}
	return nil
}

// paired remembers what [counterparts] has found.
var paired sync.Map

// counterparts returns, for each field of a record, the path to the original's field of the same name.
func counterparts(record, original reflect.Type) [][]int {
	key := [2]reflect.Type{record, original}
	if paths, known := paired.Load(key); known {
		return paths.([][]int)
	}
	paths := make([][]int, record.NumField())
	for i := range paths {
		field := record.Field(i)
		if field.Tag.Get("mirror") == "-" {
			continue
		}
		counterpart, found := original.FieldByName(field.Name)
		if !found {
			panic(fmt.Sprintf("%s has no field %s for %s to mirror", original, field.Name, record))
		}
		paths[i] = counterpart.Index
	}
	paired.Store([2]reflect.Type{record, original}, paths)
	return paths
}
