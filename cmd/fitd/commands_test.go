package main

import (
	"flag"
	"os"
	"testing"
)

const releasedNamesFile = "../../ui/cli/released_names.txt"

var releasedNames string

// runAndKeepRecordedNames runs the tests. Recording a release writes its names in this folder,
// so it then moves them to where they are embedded.
func runAndKeepRecordedNames(m *testing.M) int {
	flag.Parse()
	if *record == "" {
		return m.Run()
	}
	releasedNames = string(must(os.ReadFile(releasedNamesFile)))
	code := m.Run()
	if code == 0 {
		check(os.Rename("released_names.txt", releasedNamesFile))
	}
	return code
}
