package main

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/fitd-cli/fitd/tracker"
)

// spellOut rewrites a command line the way cobra wants it: commands and flags
// in full and in lower case, and every other word after "--", where a number
// such as -1 cannot be taken for a flag.
func spellOut(root *cobra.Command, args []string) ([]string, error) {
	var commands, flags, words []string
	for cmd := root; len(args) > 0; {
		arg := args[0]
		switch args = args[1:]; {
		case arg == "--":
			words, args = append(words, args...), nil
		case strings.EqualFold(arg, "--version") && cmd == root:
			args = slices.Insert(args, 0, "version")
		case len(arg) > 1 && arg[0] == '-' && (arg[1] < '0' || arg[1] > '9'):
			flag, value, given, err := findFlag(cmd, arg)
			if err != nil {
				return nil, err
			}
			if !given && len(args) == 0 {
				return nil, misused(cmd, "--%s needs a value", flag.Name)
			}
			if !given {
				value, args = args[0], args[1:]
			}
			if flags, err = addFlag(cmd, flags, flag, decimal(flag, value)); err != nil {
				return nil, err
			}
		case len(words) == 0 && cmd.HasSubCommands():
			sub, err := findCommand(cmd, arg)
			switch {
			case err != nil:
				return nil, err
			case sub == nil:
				words = append(words, arg)
			case sub.Name() == "help":
				flags = append(flags, "--help")
			default:
				cmd, commands = sub, append(commands, sub.Name())
			}
		default:
			words = append(words, arg)
		}
	}
	return slices.Concat(commands, flags, []string{"--"}, words), nil
}

// addFlag keeps a repeated flag from silently replacing the first: lists are
// joined, and anything else refused. Global flags may be overridden, as an alias needs.
func addFlag(cmd *cobra.Command, flags []string, flag *pflag.Flag, value string) ([]string, error) {
	prefix := "--" + flag.Name + "="
	switch i := slices.IndexFunc(flags, func(given string) bool { return strings.HasPrefix(given, prefix) }); {
	case i < 0 || flag.NoOptDefVal != "" || cmd.Root().PersistentFlags().Lookup(flag.Name) != nil:
		return append(flags, prefix+value), nil
	case slices.Contains([]string{"with", "harm", "resist-dice"}, flag.Name):
		flags[i] += "," + value
		return flags, nil
	default:
		return nil, fmt.Errorf("--%s is given twice: give it once", flag.Name)
	}
}

// decimal keeps pflag from reading 010 as octal.
func decimal(flag *pflag.Flag, value string) string {
	if n, err := strconv.Atoi(strings.TrimSpace(value)); err == nil && strings.HasPrefix(flag.Value.Type(), "int") {
		return strconv.Itoa(n)
	}
	return value
}

// findFlag returns a flag, and its value if it needs no further word.
func findFlag(cmd *cobra.Command, arg string) (flag *pflag.Flag, value string, given bool, err error) {
	typed, value, given := strings.Cut(strings.TrimLeft(arg, "-"), "=")
	if arg == "-h" {
		typed = "help"
	}
	var names []string
	all := map[string]*pflag.Flag{}
	for _, set := range []*pflag.FlagSet{cmd.LocalFlags(), cmd.InheritedFlags()} {
		set.VisitAll(func(f *pflag.Flag) { names, all["--"+f.Name] = append(names, "--"+f.Name), f })
	}
	name, err := tracker.Match("flag", "--"+strings.ReplaceAll(typed, "_", "-"), names)
	if err != nil {
		return nil, "", false, cmp.Or(valueAsFlag(typed), err)
	}
	if flag = all[name]; !given && flag.NoOptDefVal != "" {
		value, given = flag.NoOptDefVal, true
	}
	return flag, value, given, nil
}

// findCommand returns nil for a word that is the command's own argument.
func findCommand(cmd *cobra.Command, word string) (*cobra.Command, error) {
	var names []string
	for _, sub := range cmd.Commands() {
		names = append(names, sub.Name())
	}
	name, err := tracker.Match("command", word, names)
	// After "odds", any other word is an action, and so is a letter or two: "odds f" is Finesse.
	if cmd.Name() == "odds" && (name == "" || len(word) < 3) {
		return nil, nil
	}
	if name != "" {
		return cmd.Commands()[slices.Index(names, name)], nil
	}
	return nil, cmp.Or(nearCommand(cmd, word), err)
}
