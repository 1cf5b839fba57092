package cli

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// completions returns what a shell is offered for the last word, and whether it may offer files too.
func completions(t *testing.T, words ...string) (offered []string, files bool) {
	t.Helper()
	a := newApp()
	args := append([]string{cobra.ShellCompNoDescRequestCmd}, words...)
	root := a.root(args)
	var out strings.Builder
	root.SetOut(&out)
	root.SetErr(io.Discard)
	if err := a.execute(root, args); err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSpace(out.String()), "\n")
	last := len(lines) - 1
	return lines[:last], lines[last] == fmt.Sprint(":", cobra.ShellCompDirectiveDefault)
}

func TestFilesAreOfferedOnlyWhereOneIsTaken(t *testing.T) {
	t.Setenv("FITD_HOME", t.TempDir())
	var got []string
	try := func(line string) {
		if _, files := completions(t, append(strings.Fields(line)[1:], "")...); files {
			got = append(got, line)
		}
	}
	var visit func(cmd *cobra.Command)
	visit = func(cmd *cobra.Command) {
		try(cmd.CommandPath())
		if !cmd.HasSubCommands() {
			try(cmd.CommandPath() + " word")
		}
		cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
			if f.NoOptDefVal == "" {
				try(cmd.CommandPath() + " --" + f.Name)
			}
		})
		for _, sub := range cmd.Commands() {
			visit(sub)
		}
	}
	visit(CommandTree())
	slices.Sort(got)
	if want := []string{"fitd campaign new --game", "fitd game show", "fitd game use", "fitd import"}; !slices.Equal(got, want) {
		t.Errorf("files are offered after %q, want %q", got, want)
	}
}

func TestCompletions(t *testing.T) {
	t.Setenv("FITD_HOME", t.TempDir())
	t.Chdir(t.TempDir())
	if err := os.WriteFile("storm.toml", nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for typed, want := range map[string]string{
		"game show s":             "scum-and-villainy storm.toml",
		"campaign new X --game s": "scum-and-villainy storm.toml",
		"armor armor h":           "heavy",
		"undo --as S":             "Scoundrel",
		"completion z":            "zsh",
		"t":                       "trauma table train", // Blades has no threat roll.
	} {
		if got, _ := completions(t, strings.Fields(typed)...); strings.Join(got, " ") != want {
			t.Errorf("%q is completed by %q, want %q", typed, got, want)
		}
	}
}
