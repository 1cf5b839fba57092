package textfile

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestTextReadsTheSameHoweverItIsSaved(t *testing.T) {
	const want = "é\n\n𠮷\n"
	for _, saved := range []string{
		want, "\ufeffe\u0301\r\n\r\n𠮷\r\n", "é\r\r𠮷\r",
		"\xff\xfe\xe9\x00\r\x00\n\x00\n\x00\x42\xd8\xb7\xdf\n\x00", "\xfe\xff\x00\xe9\x00\n\x00\n\xd8\x42\xdf\xb7\x00\n",
	} {
		if got, err := Read(strings.NewReader(saved), 1); string(got) != want {
			t.Errorf("%q read as %q (%v)", saved, got, err)
		}
	}
}

func TestAStreamMayArriveAByteAtATime(t *testing.T) {
	for _, saved := range []string{"\ufeffe\u0301\r\n𠮷\n", "\xff\xfee\x00\x01\x03\r\x00\n\x00\x42\xd8\xb7\xdf\n\x00"} {
		stream := NewStream(iotest.OneByteReader(strings.NewReader(saved)))
		if got, err := io.ReadAll(stream); string(got) != "é\r\n𠮷\n" || stream.Lines != 2 {
			t.Errorf("%q streamed as %q in %d lines (%v)", saved, got, stream.Lines, err)
		}
	}
}

func TestAnyOtherEncodingIsRefusedWithItsLine(t *testing.T) {
	for name, c := range map[string]struct{ saved, line string }{
		"Latin-1":                 {"\xe9a", "1"},
		"Latin-1 after a mark":    {"\ufeffa\n\xe9a", "2"},
		"Latin-1 far in":          {strings.Repeat("ünïcödé\r\n", 5000) + "\xff", "5001"},
		"half a letter":           {"a\nb\n\xc3", "3"},
		"UTF-16 with no mark":     {"a\x00\n\x00", "1"},
		"big-endian with no mark": {"\x00a\x00\n", "1"},
		"UTF-32":                  {"\xff\xfe\x00\x00a\x00\x00\x00", "1"},
	} {
		want := "line " + c.line + ": the text is not UTF-8, nor UTF-16 with a byte-order mark: save the file again as UTF-8"
		if _, err := Read(strings.NewReader(c.saved), 1); err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %s", name, err, want)
		}
	}
}

func TestAStreamGivesNothingAfterARefusal(t *testing.T) {
	stream := NewStream(iotest.OneByteReader(strings.NewReader("a\x00bcd")))
	_, refusal := io.ReadAll(stream)
	if rest, err := io.ReadAll(stream); refusal == nil || !errors.Is(err, refusal) || len(rest) > 0 {
		t.Errorf("after %v, got %q and %v", refusal, rest, err)
	}
}
