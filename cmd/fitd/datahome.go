//go:build !windows

package main

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// dataHome returns the folder where programs keep a user's data. It agrees with
// adrg/xdg, which reads files as the program starts, whether it is asked or not.
func dataHome() string {
	home := os.Getenv("HOME")
	if home == "" {
		home = "/"
	}
	usual := filepath.Join(home, ".local", "share")
	if runtime.GOOS == "darwin" {
		usual = filepath.Join(home, "Library", "Application Support")
	}
	for _, folder := range []string{os.Getenv("XDG_DATA_HOME"), usual} {
		if rest, found := strings.CutPrefix(folder, "~"); found {
			folder = filepath.Join(home, rest)
		} else if rest, found := strings.CutPrefix(folder, "$HOME"); found {
			folder = filepath.Join(home, rest)
		}
		if filepath.IsAbs(folder) {
			return folder
		}
	}
	return ""
}
