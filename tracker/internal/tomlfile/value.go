package tomlfile

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker/internal/names"
)

// Keyword spells "Stress Boxes" and "stress-boxes" as stress_boxes.
func Keyword(text string) string {
	return strings.Map(func(r rune) rune {
		if r == ' ' || r == '-' {
			return '_'
		}
		return r
	}, names.Fold(text))
}

// Path returns the pair's full key, with dots between its parts.
func (p Pair) Path() string { return strings.Join(p.Key, ".") }

// Store puts the value where target points: in a number, a boolean, text or a
// list of names.
func (p Pair) Store(target any) error { return p.store(reflect.ValueOf(target).Elem()) }

// StoreField puts the value in the field of a struct that the last part of the
// key names. A field goes by its JSON key.
func (p Pair) StoreField(target any) error {
	key := Keyword(p.Key[len(p.Key)-1])
	var keys []string
	for name, field := range fields(reflect.ValueOf(target).Elem()) {
		if name == key {
			return p.store(field)
		}
		keys = append(keys, name)
	}
	return fmt.Errorf("unknown key %.60q: the keys here are %s", key, strings.Join(keys, ", "))
}

func (p Pair) store(target reflect.Value) error {
	switch target.Kind() {
	case reflect.Int:
		n, err := roller.ParseNumber(strings.TrimSuffix(strings.TrimSpace(p.Text), ".0"))
		if err != nil {
			return fmt.Errorf("%s takes a whole number, not %.30q", p.Path(), p.Text)
		}
		target.SetInt(int64(n))
	case reflect.Bool:
		word := Keyword(p.Text)
		if word != "true" && word != "false" {
			return fmt.Errorf("%s takes true or false, not %.30q", p.Path(), p.Text)
		}
		target.SetBool(word == "true")
	case reflect.Slice:
		return p.storeList(target)
	default:
		if p.List != nil || p.EmptyTable {
			return fmt.Errorf("%s takes text in quotes, not a list", p.Path())
		}
		target.SetString(strings.Join(strings.Fields(p.Text), " "))
	}
	return nil
}

func (p Pair) storeList(target reflect.Value) error {
	if p.List == nil {
		return fmt.Errorf(`%s takes a list, such as ["One", "Two"]`, p.Path())
	}
	if len(p.List) == 0 {
		target.SetZero()
		return nil
	}
	target.Set(reflect.MakeSlice(target.Type(), len(p.List), len(p.List)))
	for i, text := range p.List {
		name, err := names.Parse(text)
		if err != nil {
			return err
		}
		target.Index(i).SetString(name)
	}
	return nil
}
