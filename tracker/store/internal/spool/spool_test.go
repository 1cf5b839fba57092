package spool

import (
	"bytes"
	"os"
	"testing"
)

func TestFramesComeBackFromEitherEndAndLeaveNoFile(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	data := func(n int64) []byte { return bytes.Repeat([]byte{byte(n)}, int(n*n*n%400_000)) }
	for _, count := range []int64{0, 5, 150} { // the last is far past the memory limit
		var s Spool
		for n := range count {
			if err := s.Append(Frame{n, data(n)}); err != nil {
				t.Fatal(err)
			}
		}
		next := int64(0)
		for frame, err := range s.Forward() {
			if err != nil || frame.Number != next || !bytes.Equal(frame.Data, data(next)) {
				t.Fatalf("forward, frame %d is wrong: %v", next, err)
			}
			next++
		}
		if next != count || len(s.memory) > memoryLimit {
			t.Errorf("%d of %d frames came back, with %d bytes in memory", next, count, len(s.memory))
		}
		for frame, err := range s.Backward() {
			if next--; err != nil || frame.Number != next || !bytes.Equal(frame.Data, data(next)) {
				t.Fatalf("backward, frame %d is wrong: %v", next, err)
			}
		}
		err := s.Close()
		if left, unread := os.ReadDir(folder); next != 0 || err != nil || unread != nil || len(left) > 0 {
			t.Errorf("%d frames short; closing gave %v and left %v", next, err, left)
		}
	}
}
