package tomlfile

import (
	"fmt"
	"iter"
	"reflect"
	"strconv"
	"strings"
)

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
