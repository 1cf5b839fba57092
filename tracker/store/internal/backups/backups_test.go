package backups

import (
	"io"
	"strings"
	"testing"
	"time"
)

func TestAChangeThatWasRolledBackIsNotBackedUpTwice(t *testing.T) {
	for _, reason := range []Reason{Sitting, Migration} {
		folder := Folder(t.TempDir())
		add := func(content string, reason Reason) string {
			path, err := folder.Add(io.NewSectionReader(strings.NewReader(content), 0, int64(len(content))), time.Now(), reason)
			if err != nil {
				t.Fatal(err)
			}
			return path
		}
		first := add("whole", reason)
		add("half written", Rollback)
		if again := add("whole", reason); again != first {
			t.Errorf("%s was copied again, as %s", first, again)
		}
		if changed := add("changed", reason); changed == first {
			t.Errorf("%s served for other content", first)
		}
	}
}
