package main

import (
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/fitd-cli/fitd/"

// layers is the layout in docs/design.md. A folder that is not listed belongs to the nearest one above it that is.
var layers = []string{
	"roller", "odds", "tracker", "tracker/plan", "tracker/recap", "tracker/store", "tracker/table", "ui/words",
	"ui/form", "ui/session", "ui/style", "ui/screen",
	"ui/host", "ui/cli", "ui/laws", "cmd/fitd",
}

func layerOf(path string) int {
	for {
		i := slices.Index(layers, strings.TrimPrefix(path, module))
		if i >= 0 || !strings.HasPrefix(path, module) {
			return i
		}
		path = path[:strings.LastIndex(path, "/")]
	}
}

// listPackages gives each package of the module with a list that the go command has for it: Imports, or Deps.
func listPackages(list string) map[string][]string {
	packages := map[string][]string{}
	listing := must(exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .`+list+` " "}}`, module+"...").Output())
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		packages[paths[0]] = paths[1:]
	}
	return packages
}

func TestPackagesImportOnlyEarlierLayers(t *testing.T) {
	for name, imports := range listPackages("Imports") {
		if layerOf(name) < 0 {
			t.Errorf("%s has no place in the layout", name)
		}
		for _, path := range imports {
			opensFiles := path == "os" && layerOf(name) < slices.Index(layers, "tracker/store")
			if layerOf(path) > layerOf(name) || opensFiles {
				t.Errorf("%s must not import %s", name, path)
			}
		}
	}
}

// What the front ends share must serve any of them, so it cannot depend on one, even through another package.
func TestSharedLayersKnowNoTerminalOrHTTP(t *testing.T) {
	frontEnd := regexp.MustCompile(`^(net/http|charm\.land/|github\.com/(charmbracelet|spf13)/|golang\.org/x/(term|crypto/ssh))`)
	for name, dependencies := range listPackages("Deps") {
		isShared := layerOf(name) <= slices.Index(layers, "ui/session")
		if i := slices.IndexFunc(dependencies, frontEnd.MatchString); i >= 0 && isShared {
			t.Errorf("%s must not depend on %s", name, dependencies[i])
		}
	}
}
