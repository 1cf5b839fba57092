package tomlfile

import (
	"fmt"
	"iter"
	"reflect"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"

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
		n, isWhole := p.wholeNumber()
		if !isWhole {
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

// wholeNumber reads plain digits, in quotes or not, and leaves TOML's other
// forms of a number, such as 1_0, 0x0A and 1e1, to the library.
func (p Pair) wholeNumber() (n int, isWhole bool) {
	n, err := roller.ParseNumber(strings.TrimSuffix(strings.TrimSpace(p.Text), ".0"))
	if err == nil {
		return n, true
	}
	var decoded struct{ N any }
	if !p.isNumber || toml.Unmarshal([]byte("N = "+p.Text), &decoded) != nil {
		return 0, false
	}
	switch number := decoded.N.(type) {
	case int64:
		return int(number), true
	case float64:
		return int(number), float64(int(number)) == number
	default:
		return 0, false
	}
}

func (p Pair) storeList(target reflect.Value) error {
	if target.Type().Elem().Kind() == reflect.Struct && (p.List == nil || len(p.List) > 0) {
		return fmt.Errorf("%s takes a list of tables, such as [{ KEY = VALUE }]", p.Path())
	}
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

// Key writes a key, in quotes if it needs them.
func Key[T ~string](key T) string {
	const bare = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-"
	if strings.Trim(string(key), bare) == "" {
		return string(key)
	}
	return strconv.Quote(string(key))
}

// Value writes a number, a boolean, text, a list, or a struct as an inline
// table without its zeros.
func Value(value any) string { return write(reflect.ValueOf(value)) }

func write(value reflect.Value) string {
	var parts []string
	switch value.Kind() {
	case reflect.String:
		return strconv.Quote(value.String())
	case reflect.Slice:
		for i := range value.Len() {
			parts = append(parts, write(value.Index(i)))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case reflect.Struct:
		for name, field := range fields(value) {
			if !field.IsZero() {
				parts = append(parts, name+" = "+write(field))
			}
		}
		if parts == nil {
			return "{}"
		}
		return "{ " + strings.Join(parts, ", ") + " }"
	default:
		return fmt.Sprint(value.Interface())
	}
}

// fields yields a struct's fields, embedded ones too, by their JSON keys. It
// leaves out those tagged toml:"-".
func fields(value reflect.Value) iter.Seq2[string, reflect.Value] {
	return func(yield func(string, reflect.Value) bool) {
		for i := range value.NumField() {
			field := value.Type().Field(i)
			key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if field.Anonymous {
				for key, inner := range fields(value.Field(i)) {
					if !yield(key, inner) {
						return
					}
				}
			} else if field.Tag.Get("toml") != "-" && !yield(key, value.Field(i)) {
				return
			}
		}
	}
}
