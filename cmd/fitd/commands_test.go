package main

import (
	"flag"
	"os"
	"testing"
	_ "unsafe" // for go:linkname

	"github.com/spf13/cobra"
)

// commandTree returns the root of every command and flag, hidden ones included.
// It is reached by name because ui/cli could never withdraw an exported one.
//
//go:linkname commandTree github.com/fitd-cli/fitd/ui/cli.commandTree
func commandTree() *cobra.Command

// The rest of this file serves released_test.go, which is a release's guard and so does not change.

type app struct{}

func newApp() app { return app{} }

func (app) root() *cobra.Command { return commandTree() }

func (app) subcommandNames(parent *cobra.Command) []string {
	var names []string
	for _, sub := range parent.Commands() {
		names = append(names, sub.Name())
	}
	return names
}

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
