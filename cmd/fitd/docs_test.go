package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/ui/cli"
)

const formatOneFile = "../../tracker/store/testdata/format1.db"

func needShell(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("sh"); err != nil {
		skipWithout(t, "sh", err)
	}
}

// Each page runs in a home of its own, from top to bottom. A command with no
// output below it need only succeed.
func TestExamplesInTheDocs(t *testing.T) {
	needShell(t)
	block, example := regexp.MustCompile("(?s)```console\n.*?```"), regexp.MustCompile("(?m)^\\$ (.*)\n((?:[^$`\n].*\n|\n)*)")
	clock := regexp.MustCompile(`Recap of .*\d`)
	paths := append([]string{"../../README.md"}, must(filepath.Glob("../../docs/*.md"))...)
	for _, path := range paths[:fewerIfShort(len(paths), 1)] {
		h, page := newHome(t), string(must(os.ReadFile(path)))
		for _, file := range regexp.MustCompile("(?s)```toml\n# (\\S+)\n(.*?)```").FindAllStringSubmatch(page, -1) {
			check(os.WriteFile(filepath.Join(string(h), file[1]), []byte(file[2]), 0o600))
		}
		run := func(text string) string {
			parts := example.FindStringSubmatch(text)
			line, shown := parts[1], parts[2]
			out, err := h.command("sh", "-c", line).CombinedOutput()
			if (err != nil) != strings.HasPrefix(shown, "fitd: ") {
				t.Errorf("%s: %s: %v\n%s", path, line, err, out)
			}
			if shown == "" || clock.ReplaceAllString(shown, "") == clock.ReplaceAllString(string(out), "") {
				return text
			}
			if !*update {
				t.Errorf("%s is stale (go test ./cmd/fitd -update): %s now prints\n%s", path, line, out)
			}
			return "$ " + line + "\n" + string(out)
		}
		current := block.ReplaceAllStringFunc(page, func(text string) string { return example.ReplaceAllStringFunc(text, run) })
		if *update {
			check(os.WriteFile(path, []byte(current), 0o600))
		}
	}
}

func TestExamplesInTheHelp(t *testing.T) {
	manual := string(must(os.ReadFile("../../docs/commands.md")))
	forEachCommand(t, func(cmd *cobra.Command, h home, examples string) {
		if out, err := h.command("sh", "-ec", examples).CombinedOutput(); err != nil || examples == "" {
			t.Errorf("the examples of %s: %v\n%s", cmd.CommandPath(), err, out)
		}
		if cmd.Parent() == cmd.Root() && !strings.Contains(manual, "`"+cmd.Name()) {
			t.Errorf("docs/commands.md leaves out %s", cmd.Name())
		}
	})
}

// forEachCommand gives each command's examples as a script, and a home in which they can run.
// Under -short it takes every eighth command.
func forEachCommand(t *testing.T, try func(cmd *cobra.Command, h home, examples string)) {
	needShell(t)
	ready := newHome(t)
	for _, line := range []string{"character add Vey prowl=1", "character add Silas prowl=2", "clock add Vault 8", "stress 3", "stress +1", "undo"} {
		ready.fitd(line)
	}
	var visit func(cmd *cobra.Command)
	visit = func(cmd *cobra.Command) {
		h, script := newHome(t), cmd.Example
		if cmd.HasParent() {
			check(os.WriteFile(h.file(), must(os.ReadFile(ready.file())), 0o600))
		}
		switch cmd.Name() {
		case "import":
			script = "fitd export > crew.json\n" + script
		case "backup", "restore":
			// The first change to a campaign of release 1 makes a backup.
			check(os.WriteFile(h.file(), must(os.ReadFile(formatOneFile)), 0o600))
			h.fitd("stress +1")
		case "host":
			// They would listen on every interface until stopped, so their flags are only read.
			script = strings.ReplaceAll(script, "fitd host", "fitd host --help")
		case "threat":
			script = "fitd campaign new Cuts --game deep-cuts\nfitd count edge 1\nfitd clock add Vault 8\n" + script
		}
		try(cmd, h, script)
		for i, sub := range cmd.Commands() {
			if sub.IsAvailableCommand() && (!testing.Short() || i%8 == 0) {
				visit(sub)
			}
		}
	}
	visit(cli.CommandTree())
}
