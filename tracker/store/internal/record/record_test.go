package record

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/internal/mirror"
	"github.com/fitd-cli/fitd/tracker/store/internal/codec"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// filler gives every field, at every depth, a value of its own that is not zero.
type filler struct{ count int }

// notStored lists the fields that no record holds. The log's row has them, or they are worked out, or they last only for one request.
var notStored = []string{
	"Entry.ID", "Entry.Time", "Entry.Undone", "Entry.Retracted", "Entry.Overwritten",
	"Dice.Typed", "Event.Warnings", "Consequence.SecretClock", "Consequence.Marked",
}

// isStored is also false for a boost with no key, which the log has among the sources of its pool.
func isStored(parent reflect.Type, field reflect.StructField) bool {
	isOnlyASource := parent == reflect.TypeFor[tracker.Boosts]() && field.Tag.Get("json") == "-"
	return !isOnlyASource && !slices.Contains(notStored, parent.Name()+"."+field.Name)
}

func (f *filler) fill(v reflect.Value) {
	f.count++
	if fraction, ok := v.Addr().Interface().(interface{ UnmarshalText([]byte) error }); ok {
		must(0, fraction.UnmarshalText(fmt.Appendf(nil, "1/%d", f.count+1)))
		return
	}
	switch v.Kind() {
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Int, reflect.Int64:
		v.SetInt(int64(f.count))
	case reflect.String:
		v.SetString("é" + strconv.Itoa(f.count))
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		f.fill(v.Elem())
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		f.fill(v.Index(0))
		f.fill(v.Index(1))
	case reflect.Map:
		key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		f.fill(key)
		f.fill(value)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(key, value)
	case reflect.Struct:
		for i := range v.NumField() {
			if isStored(v.Type(), v.Type().Field(i)) {
				f.fill(v.Field(i))
			}
		}
	default:
		panic(fmt.Sprint("teach mirror.Store, and then this test, to store a ", v.Type()))
	}
}

func filled[T any](start int) (value T) {
	(&filler{start}).fill(reflect.ValueOf(&value).Elem())
	return value
}

// differences names the fields in which two values differ.
func differences(path string, a, b reflect.Value) (paths []string) {
	if reflect.DeepEqual(a.Interface(), b.Interface()) {
		return nil
	}
	switch {
	case a.Kind() == reflect.Struct && a.Type().Field(0).IsExported():
		for i := range a.NumField() {
			paths = append(paths, differences(a.Type().Name()+"."+a.Type().Field(i).Name, a.Field(i), b.Field(i))...)
		}
	case a.Kind() == reflect.Pointer && !a.IsNil() && !b.IsNil():
		paths = differences(path, a.Elem(), b.Elem())
	case a.Kind() == reflect.Slice && a.Len() > 0 && b.Len() > 0:
		paths = differences(path, a.Index(0), b.Index(0))
	}
	if paths == nil {
		return []string{path}
	}
	return paths
}

func keepsEveryField[R, T any](t *testing.T, prepare func(*T)) {
	t.Helper()
	original := filled[T](0)
	prepare(&original)
	var loaded T
	text := must(codec.Encode(mirror.Store[R](original)))
	var record R
	must(0, codec.Decode(text, &record))
	mirror.Load(record, &loaded)
	for _, path := range differences("", reflect.ValueOf(original), reflect.ValueOf(loaded)) {
		t.Errorf("tracker.%s is not stored: give it a JSON key, here too if its struct has a record", path)
	}
}

func TestRecordsHoldEveryField(t *testing.T) {
	keepsEveryField[Event](t, func(*tracker.Entry) {})
	keepsEveryField[Game](t, func(*tracker.Game) {})
	keepsEveryField[Sheets](t, func(c *tracker.Campaign) { c.Game = tracker.Game{} })
}

// An event is loaded without reflection, for speed, so a new field could be left out there.
func TestLoadingAnEventKeepsEveryField(t *testing.T) {
	original := filled[tracker.Entry](0)
	event := mirror.Store[Event](original)
	loaded, err := event.Load()
	if lost := differences("", reflect.ValueOf(original), reflect.ValueOf(loaded)); lost != nil || err == nil {
		t.Errorf("it lost %v, and found its made-up values to be valid: %t", lost, err == nil)
	}
}

func TestACloneHoldsEveryFieldAndSharesNone(t *testing.T) {
	original := filled[tracker.Campaign](0)
	clone := mirror.Clone(original)
	if wrong := differences("", reflect.ValueOf(original), reflect.ValueOf(clone)); wrong != nil {
		t.Errorf("the clone differs in %v", wrong)
	}
	clone.Characters[0].Harm[0].Level++
	clone.Game.Attributes[0].Name += "x"
	clear(clone.Characters[1].Ratings)
	if wrong := differences("", reflect.ValueOf(original), reflect.ValueOf(filled[tracker.Campaign](0))); wrong != nil {
		t.Errorf("an edit to the clone changed %v", wrong)
	}
}

func TestAPatchCoversEveryField(t *testing.T) {
	full, other := filled[Sheets](0), filled[Sheets](1000)
	full.Active, other.Active = full.Characters[0].Name, other.Characters[1].Name
	full.Conversation, other.Conversation = tracker.Conversation{}, tracker.Conversation{} // undo leaves it alone
	edited := other
	edited.Characters, edited.Clocks = slices.Clone(other.Characters), slices.Clone(other.Clocks)
	for i := range 2 {
		edited.Characters[i].ID, edited.Clocks[i].ID = full.Characters[1-i].ID, full.Clocks[1-i].ID
	}
	bare := Sheets{Active: "x", Characters: []Character{{ID: full.Characters[1].ID, Name: "x"}}}

	for name, after := range map[string]Sheets{"replaced": other, "edited and reordered": edited, "emptied": bare} {
		var patch Patch
		must(0, codec.Decode(must(codec.Encode(must(Diff(full, after)))), &patch))
		for direction, ends := range map[Direction][2]Sheets{Redo: {full, after}, Undo: {after, full}} {
			patched := must(patch.Apply(ends[0], direction))
			wrong := differences("", reflect.ValueOf(patched.Sheets), reflect.ValueOf(ends[1]))
			if wrong != nil || patched.Mismatch != "" {
				t.Errorf("%s, redo=%v: wrong in %v, with the mismatch %q", name, direction, wrong, patched.Mismatch)
			}
		}
	}
}

func TestAChecksumCoversEveryFieldOfARow(t *testing.T) {
	row := filled[LogRow](0)
	for i := range reflect.TypeFor[LogRow]().NumField() {
		changed := row
		(&filler{100}).fill(reflect.ValueOf(&changed).Elem().Field(i))
		if changed.Checksum() == row.Checksum() {
			t.Errorf("%s is not covered", reflect.TypeFor[LogRow]().Field(i).Name)
		}
	}
}
