package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/fitd-cli/fitd/ui/cli"
)

// A release's record is an archive of facts, one to a line. Its first section
// lists the commands and flags. Each other section is named by a command line,
// and holds the exit code and the JSON keys that it gave. A later release may
// add facts, but must keep all of these.

var record = flag.String("record", "", "write the record of the release with this `number`, if it has none")

func TestReleasedInterfaceIsKept(t *testing.T) {
	commands := commandFacts(cli.CommandTree())
	for _, release := range releases(t) {
		t.Run(strings.TrimSpace(string(release.Comment)), func(t *testing.T) {
			t.Parallel()
			keeps(t, release.Files[0], commands)
			h := homeForSession(t)
			for _, section := range release.Files[1:] {
				keeps(t, section, h.runFacts(section.Name))
			}
		})
	}
}

func TestRecordRelease(t *testing.T) {
	if *record == "" {
		t.Skip("only with -record")
	}
	release := txtar.Archive{Comment: []byte("Release " + *record)}
	add := func(name string, facts []string) {
		release.Files = append(release.Files, txtar.File{Name: name, Data: []byte(strings.Join(facts, "\n"))})
	}
	add("commands and flags", commandFacts(cli.CommandTree()))
	h := homeForSession(t)
	for _, line := range splitLines(must(os.ReadFile("testdata/released/session.txt"))) {
		if line != "" && !strings.HasPrefix(line, "#") {
			add(line, h.runFacts(line))
		}
	}
	file, err := os.OpenFile("testdata/released/"+*record+".txtar", os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		t.Fatalf("a record never changes: %v", err)
	}
	must(file.Write(txtar.Format(&release)))
	check(file.Close())
}

// homeForSession holds what no command can make: a game that sets the keys which no built-in
// game does, and a campaign in an old format, which is backed up when it is first changed.
func homeForSession(t *testing.T) home {
	h := newHome(t)
	for name, source := range map[string]string{"moonlit.toml": "testdata/released/moonlit.toml", "Old.db": formatOneFile} {
		check(os.WriteFile(filepath.Join(string(h), name), must(os.ReadFile(source)), 0o600))
	}
	return h
}

// releases returns the records, oldest first.
func releases(t *testing.T) []*txtar.Archive {
	t.Helper()
	var all []*txtar.Archive
	for n := range must(filepath.Glob("testdata/released/*.txtar")) {
		all = append(all, must(txtar.ParseFile(fmt.Sprintf("testdata/released/%d.txtar", n+1))))
	}
	if len(all) == 0 {
		t.Fatal("no release has a record")
	}
	return all
}

func splitLines(text []byte) []string { return strings.Split(strings.TrimSpace(string(text)), "\n") }

func keeps(t *testing.T, released txtar.File, facts []string) {
	t.Helper()
	for _, fact := range splitLines(released.Data) {
		if !slices.Contains(facts, fact) {
			t.Errorf("%s: no longer true: %s", released.Name, fact)
		}
	}
}

// commandFacts lists a command, the flags that it defines, and the same for those below it.
func commandFacts(cmd *cobra.Command) []string {
	facts := []string{cmd.CommandPath()}
	cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
		fact := fmt.Sprintf("%s --%s %s", cmd.CommandPath(), f.Name, f.Value.Type())
		if cmd.PersistentFlags().Lookup(f.Name) != nil {
			fact += " everywhere"
		}
		facts = append(facts, fact)
	})
	for _, sub := range cmd.Commands() {
		facts = append(facts, commandFacts(sub)...)
	}
	return facts
}

// runFacts runs a command with --json. A line that ends in "> FILE" saves its output instead of describing it.
func (h home) runFacts(line string) []string {
	line, file, saved := strings.Cut(line, " > ")
	args := strings.Fields(line + " --json")
	for i := range args {
		args[i] = strings.ReplaceAll(args[i], "␣", " ")
	}
	out, err := h.command(program("fitd"), args...).Output()
	if exit, failed := errors.AsType[*exec.ExitError](err); failed {
		return []string{fmt.Sprint("exit ", exit.ExitCode())}
	}
	check(err)
	facts := []string{"exit 0"}
	if saved {
		check(os.WriteFile(filepath.Join(string(h), file), out, 0o600))
		return facts
	}
	var value any
	if json.Unmarshal(out, &value) != nil {
		return facts
	}
	keys := jsonFacts("", value)
	slices.Sort(keys)
	return append(facts, slices.Compact(keys)...)
}

// jsonFacts gives the type of everything in a value, and the value itself where scripts rely on it.
func jsonFacts(path string, value any) []string {
	if hasPromisedValue(path) {
		return []string{fmt.Sprintf("%s = %s", path, must(json.Marshal(value)))}
	}
	switch value := value.(type) {
	case map[string]any:
		return objectFacts(path, value)
	case []any:
		facts := []string{path + " list"}
		for i, item := range value {
			facts = append(facts, jsonFacts(path+"["+itemLabel(path, i, item)+"]", item)...)
		}
		return facts
	case string:
		return []string{path + " string"}
	case float64:
		return []string{path + " number"}
	case bool:
		return []string{path + " boolean"}
	default:
		return []string{path + " null"}
	}
}

func objectFacts(path string, object map[string]any) []string {
	_, hasExact := object["exact"].(string)
	_, hasValue := object["value"].(float64)
	if hasExact && hasValue {
		return []string{path + " fraction"}
	}
	facts := []string{"." + strings.TrimPrefix(path, ".") + " object"}
	for key, value := range object {
		facts = append(facts, jsonFacts(path+"."+key, value)...)
	}
	return facts
}

// hasPromisedValue picks out the dice, and the fixed words that scripts compare with.
func hasPromisedValue(path string) bool {
	key := path[strings.LastIndex(path, ".")+1:]
	switch key {
	case "dice", "seed", "roll_number", "kind", "outcome", "position", "effect", "reading", "trauma_on":
		return true
	case "name":
		return strings.HasPrefix(path, ".options[") || strings.HasPrefix(path, ".tables[")
	case "id":
		return strings.HasPrefix(path, ".games[")
	default:
		return false
	}
}

// itemLabel keeps the items of a list apart where one could hide another's loss.
func itemLabel(path string, index int, item any) string {
	switch {
	case path == ".entries":
		return fmt.Sprint(item.(map[string]any)["kind"])
	case path == ".options", strings.HasSuffix(path, ".members"):
		return fmt.Sprint(index)
	default:
		return ""
	}
}
