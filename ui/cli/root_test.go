package cli

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/ui/cli/internal/argv"
)

// namesInRecord returns the subcommands and flags that could follow each command of a release.
func namesInRecord(facts []string) map[string][]string {
	names := map[string][]string{}
	var everywhere []string
	for _, fact := range facts {
		path, flag, isFlag := strings.Cut(fact, " --")
		switch {
		case strings.HasSuffix(fact, " everywhere"):
			everywhere = append(everywhere, "--"+strings.Fields(flag)[0])
		case isFlag:
			names[path] = append(names[path], "--"+strings.Fields(flag)[0])
		default:
			names[path] = nil
			if at := strings.LastIndex(path, " "); at > 0 {
				names[path[:at]] = append(names[path[:at]], path[at+1:])
			}
		}
	}
	for path := range names {
		names[path] = append(names[path], everywhere...)
	}
	return names
}

// uniquePrefixes maps each prefix that has one meaning to that meaning.
func uniquePrefixes(names []string) map[string]string {
	meanings := map[string]string{}
	for _, name := range names {
		for end := len(name) - len(strings.TrimLeft(name, "-")) + 1; end <= len(name); end++ {
			shares := func(other string) bool { return other != name && strings.HasPrefix(other, name[:end]) }
			if end == len(name) || !slices.ContainsFunc(names, shares) {
				meanings[name[:end]] = name
			}
		}
	}
	return meanings
}

// meaningOf returns the command or flag that a word names after a command, or "a word".
func meaningOf(root *cobra.Command, path, word string) string {
	if strings.HasPrefix(word, "-") {
		word += "=1"
	}
	args, err := argv.Parser{Root: root, Released: released}.Rewrite(append(strings.Fields(path)[1:], word))
	switch {
	case err != nil:
		return err.Error()
	case args[len(args)-1] != "--":
		return "a word"
	case args[len(args)-2] == "--help=true":
		return "help"
	default:
		return strings.Split(args[len(args)-2], "=")[0]
	}
}

// addRivals gives every command and flag a newer one that shares all of its prefixes.
func addRivals(root *cobra.Command, names map[string][]string) {
	for path, older := range names {
		cmd, _, err := root.Find(strings.Fields(path)[1:])
		if err != nil {
			panic(err)
		}
		for _, name := range older {
			if flag, isFlag := strings.CutPrefix(name, "--"); isFlag {
				cmd.Flags().Bool(flag+"-rival", false, "")
			} else {
				cmd.AddCommand(&cobra.Command{Use: name + "-rival"})
			}
		}
	}
}

func TestReleasedPrefixesKeepTheirMeaning(t *testing.T) {
	records, err := filepath.Glob("../../cmd/fitd/testdata/released/[12].txtar")
	if len(records) == 0 {
		t.Fatalf("no release has a record: %v", err)
	}
	for number, record := range records {
		release, err := txtar.ParseFile(record)
		if err != nil {
			t.Fatal(err)
		}
		names := namesInRecord(strings.Split(strings.TrimSpace(string(release.Files[0].Data)), "\n"))
		for _, withRivals := range []bool{false, true} {
			root := CommandTree()
			if withRivals {
				addRivals(root, names)
			}
			for path, older := range names {
				for typed, want := range uniquePrefixes(older) {
					if path == "fitd odds" && typed[0] != '-' && (len(typed) < 3 || number > 0) {
						continue // These are actions.
					}
					if got := meaningOf(root, path, typed); got != want {
						t.Errorf("%s %s (rivals: %v) means %s, want %s", path, typed, withRivals, got, want)
					}
				}
			}
		}
	}
}

func TestPrefixesOfNewNames(t *testing.T) {
	root := CommandTree()
	root.AddCommand(&cobra.Command{Use: "undercut"}, &cobra.Command{Use: "undergo"})
	subcommand(root, "odds").AddCommand(&cobra.Command{Use: "prowler"})
	subcommand(root, "version").Flags().Bool("harm", false, "") // Old elsewhere, but new here.
	for _, c := range []struct{ path, typed, want string }{
		{"fitd", "und", "undo"},
		{"fitd", "underc", "undercut"},
		{"fitd", "under", "no command"},
		{"fitd version", "--h", "--help"},
		{"fitd version", "--ha", "--harm"},
		{"fitd odds", "prowl", "a word"},
		{"fitd odds", "Prowler", "prowler"},
		{"fitd odds", "f", "a word"},
		{"fitd odds", "re", "a word"},
		{"fitd odds", "--pu", `flag "--pu" could be`},
	} {
		if got := meaningOf(root, c.path, c.typed); !strings.HasPrefix(got, c.want) {
			t.Errorf("%s %s means %s, want %s", c.path, c.typed, got, c.want)
		}
	}
	got, err := released.Match("game", "b", []string{"band-of-blades", "blades"}, "games")
	if got != "blades" {
		t.Errorf("the game b is %q, %v", got, err)
	}
}

func TestCommandsAreListedUnderTheirOwnNames(t *testing.T) {
	for _, group := range newApp().commandGroups() {
		for _, c := range group.commands {
			if built := c.build().Name(); built != c.name {
				t.Errorf("%s builds the command %s", c.name, built)
			}
		}
	}
}
