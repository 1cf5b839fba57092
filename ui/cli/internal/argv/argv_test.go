package argv

import (
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

// newParser has a small tree with one command of each kind.
func newParser() Parser {
	root := &cobra.Command{Use: "fitd"}
	root.PersistentFlags().String("as", "", "")
	root.PersistentFlags().Bool("plain", false, "")
	root.PersistentFlags().BoolP("help", "h", false, "")
	add := func(parent *cobra.Command, name string, kind Kind) *cobra.Command {
		cmd := &cobra.Command{Use: name, Annotations: Takes(kind), Run: func(*cobra.Command, []string) {}}
		parent.AddCommand(cmd)
		return cmd
	}
	for _, name := range []string{"version", "stress", "undo", "undercut"} {
		add(root, name, "")
	}
	add(root, "note", Prose)
	add(add(root, "clock", ""), "tick", Names)
	odds := add(root, "odds", WordOrCommand)
	add(odds, "fortune", "")
	add(odds, "threat", "")
	roll := add(root, "roll", "")
	roll.Flags().Bool("push", false, "")
	roll.Flags().Bool("push-effect", false, "")
	roll.Flags().Int("bonus", 0, "")
	roll.Flags().String("tick", "", "")
	roll.Flags().StringArray("use", nil, "")
	roll.Flags().String("with", "", "")
	JoinRepeats(roll, "with")
	root.InitDefaultHelpCmd()
	return Parser{root}
}

func TestRewrite(t *testing.T) {
	// What is typed is split at spaces. What is wanted has a bar between arguments.
	for typed, want := range map[string]string{
		"":                         "--",
		"ROL 2 --Push":             "roll|--push=true|--|2",
		"--as Vey clo ti Vault -1": "clock|tick|--as=Vey|--|Vault|-1",
		"roll -- --push":           "roll|--|--push",
		"roll -push":               "roll|--push=true|--",
		"roll --push_effect=false": "roll|--push-effect=false|--",
		"roll --tick --push":       "roll|--tick=--push|--",
		"help roll":                "roll|--help=true|--",
		"roll -h":                  "roll|--help=true|--",
		"--version":                "version|--",

		// Unique prefixes.
		"underc":    "undercut|--",
		"roll --pl": "roll|--plain=true|--",

		// Beside a command's own word, a subcommand needs three letters.
		"odds for 2":  "odds|fortune|--|2",
		"odds fo":     "odds|fortune|--",
		"odds thr":    "odds|threat|--",
		"odds Threat": "odds|threat|--",

		// Other keyboards.
		"stress −1":              "stress|--|−1",
		"roll —bon＝＋２":           "roll|--bonus=+2|--",
		"roll --bonus 010":       "roll|--bonus=10|--",
		"—as “Silas Crane” undo": "undo|--as=Silas Crane|--",
		"clock tick ‘Vey’s way’": "clock|tick|--|Vey’s way",
		"clock tick —Pl":         "clock|tick|--|—Pl",
		"clock tick —plain":      "clock|tick|--plain=true|--",
		"note —a “b c”":          "note|--|—a|“b|c”",

		// Repeats.
		"roll --with a --with b": "roll|--with=a,b|--",
		"roll --use a --use b":   "roll|--use=a|--use=b|--",
		"roll --as a --as b":     "roll|--as=a|--as=b|--",
	} {
		args, err := newParser().Rewrite(strings.Fields(typed))
		if got := strings.Join(args, "|"); got != want || err != nil {
			t.Errorf("%q gives %q, %v; want %q", typed, got, err, want)
		}
	}
}

func TestRewriteRefuses(t *testing.T) {
	for typed, want := range map[string]string{
		"roll --tick":            "--tick needs a value",
		"roll --tick a --tick b": "--tick is given twice",
		"roll --fly":             `no flag "--fly"`,
		"roll --p":               "could be --push, --push-effect or --plain",
		"und":                    "could be undercut or undo",
		"stres5":                 "Try: fitd stress",
		"tick":                   "Try: fitd clock tick",
		"xyzzy":                  "choose clock, help, note",
	} {
		if _, err := newParser().Rewrite(strings.Fields(typed)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", typed, err, want)
		}
	}
}

func TestRewriteUnfinished(t *testing.T) {
	for typed, want := range map[string]string{
		"ro":                 "ro",
		"ROL pr":             "roll|pr",
		"clo ti Vault -1 --": "clock|tick|word|word|--",
		"rol --ti V":         "roll|--tick|V",
		"rol --ti=V":         "roll|--tick=V",
		"hel clo t":          "help|clock|t",
		"xyzzy a":            "xyzzy|a",
	} {
		if got := strings.Join(newParser().RewriteUnfinished(strings.Fields(typed)), "|"); got != want {
			t.Errorf("%q gives %q, want %q", typed, got, want)
		}
	}
}

func TestSplitNames(t *testing.T) {
	known := []string{"Nock", "Nock, the Knife", "甲、乙", "A,"}
	for list, want := range map[string]string{
		"":                         "",
		" a ,, b，c,":               "a|b|c",
		"Nock, the Knife":          "Nock, the Knife",
		"Vey, Nock, the Knife ,2":  "Vey|Nock, the Knife|2",
		"Nock, the Knife,Nock,甲、乙": "Nock, the Knife|Nock|甲、乙",
		"Nock, the":                "Nock|the",
		"A,,B":                     "A,|B",
	} {
		items := SplitNames(list, func(item string) bool { return slices.Contains(known, item) })
		if got := strings.Join(items, "|"); got != want {
			t.Errorf("%q gives %q, want %q", list, got, want)
		}
	}
}

func TestALongListIsSplitInLinearTime(t *testing.T) {
	tries := 0
	items := SplitNames(strings.Repeat("1,", 1000), func(string) bool { tries++; return false })
	if len(items) != 1000 || tries > 20*1000 {
		t.Errorf("%d items took %d tries", len(items), tries)
	}
}
