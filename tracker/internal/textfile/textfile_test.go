package textfile

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestTextReadsTheSameHoweverItIsSavedOrSplit(t *testing.T) {
	const want = "é\n\n𠮷\n"
	for _, saved := range []string{
		want, "\ufeff\ufeffe\u0301\r\n\r\n𠮷\r\n", "é\r\r𠮷\r",
		"\xff\xfe\xe9\x00\r\x00\n\x00\n\x00\x42\xd8\xb7\xdf\n\x00", "\x00\xe9\x00\n\x00\n\xd8\x42\xdf\xb7\x00\n",
	} {
		whole, err := Read(strings.NewReader(saved), 1)
		stream := NewStream(iotest.OneByteReader(strings.NewReader(saved)))
		streamed, failed := io.ReadAll(stream)
		if string(whole) != want || string(streamed) != want || stream.Lines != 3 {
			t.Errorf("%q read as %q (%v), and streamed as %q (%v)", saved, whole, err, streamed, failed)
		}
	}
}

func TestWhatIsNotUTF8IsRefusedWithItsLine(t *testing.T) {
	long := strings.Repeat("ünïcödé\r\n", 5000)
	for saved, want := range map[string]string{
		"\xe9a": "line 1:", "a\rb\n\xc3": "line 3:", long + "\xff": "line 5001:",
	} {
		if _, err := Read(strings.NewReader(saved), 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
