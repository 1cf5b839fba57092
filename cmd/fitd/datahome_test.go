//go:build !windows

package main

import (
	"testing"

	"github.com/adrg/xdg"
)

// Release 1 asked adrg/xdg, so any difference would hide someone's campaigns.
func TestDataHomeAgreesWithXDG(t *testing.T) {
	for _, home := range []string{"/home/vey", "/home/vey/", "", "relative", "~"} {
		for _, data := range []string{"", "/data", "relative", "~", "~/data", "~data", "$HOME/data"} {
			t.Setenv("HOME", home)
			t.Setenv("XDG_DATA_HOME", data)
			xdg.Reload()
			if got := dataHome(); got != xdg.DataHome {
				t.Errorf("HOME=%s XDG_DATA_HOME=%s gives %q, want %q", home, data, got, xdg.DataHome)
			}
		}
	}
}
