package dbfile

import (
	"net/url"
	"slices"
	"testing"
)

func TestOnlyMacOSGetsFullFsyncAndPlainLocks(t *testing.T) {
	for system, want := range map[string]struct {
		pragmas []string
		vfs     string
	}{
		"darwin":  {[]string{"busy_timeout(25)", "synchronous(extra)", "fullfsync(1)"}, "unix-posix"},
		"linux":   {[]string{"busy_timeout(25)", "synchronous(extra)"}, ""},
		"windows": {[]string{"busy_timeout(25)", "synchronous(extra)"}, ""},
	} {
		address, err := url.Parse(uri(system, "/games/who?.db", writeOptions))
		if err != nil {
			t.Fatal(err)
		}
		got := address.Query()
		if !slices.Equal(got["_pragma"], want.pragmas) || got.Get("vfs") != want.vfs || address.Path != "/games/who?.db" {
			t.Errorf("on %s the file is opened as %s", system, address)
		}
	}
}
