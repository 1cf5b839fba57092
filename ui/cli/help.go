package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// help leads with examples. It is code and not a cobra template, because
// text/template would make every command start more slowly.
func help(cmd *cobra.Command) {
	var text strings.Builder
	fmt.Fprintf(&text, "%s\n\nExamples:\n  %s\n", cmd.Short, strings.ReplaceAll(cmd.Example, "\n", "\n  "))
	fmt.Fprintf(&text, "\nUsage:\n  %s\n", cmd.UseLine())
	if cmd.HasAvailableSubCommands() {
		text.WriteString("\nCommands:\n")
	}
	for _, sub := range cmd.Commands() {
		if sub.IsAvailableCommand() {
			fmt.Fprintf(&text, "  %-12s %s\n", sub.Name(), sub.Short)
		}
	}
	if cmd.HasAvailableLocalFlags() {
		fmt.Fprintf(&text, "\nFlags:\n%s", cmd.LocalFlags().FlagUsagesWrapped(textWidth))
	}
	if cmd.HasParent() {
		text.WriteString("\nEverywhere: --as NAME  --campaign NAME  --seed TEXT  --json  --ascii\n")
	}
	if err := emit([]byte(text.String())); err != nil {
		warn(err)
	}
}

// misused is a mistake in a command's words. It ends with an example to copy.
func misused(cmd *cobra.Command, format string, args ...any) error {
	return fmt.Errorf("%s\nTry: %s", fmt.Sprintf(format, args...), firstExample(cmd))
}

func flagError(cmd *cobra.Command, err error) error {
	invalid, ok := errors.AsType[*pflag.InvalidValueError](err)
	if !ok {
		return misused(cmd, "%v", err)
	}
	wanted := "a whole number"
	switch flag := invalid.GetFlag(); {
	case errors.Is(err, strconv.ErrRange):
		wanted = "a number within its limit"
	case flag.NoOptDefVal != "":
		wanted = "no value"
	}
	return misused(cmd, "--%s takes %s, not %.30q", invalid.GetFlag().Name, wanted, invalid.GetValue())
}

// family makes a command of subcommands, with "list" among them and as its default.
func family(name, short, listShort string, list func() error, members ...*cobra.Command) *cobra.Command {
	run := func(*cobra.Command, []string) error { return list() }
	cmd := &cobra.Command{Use: name, Short: short, Args: words(0, 0), RunE: run}
	members = append(members, &cobra.Command{
		Use: "list", Short: listShort, Example: "fitd " + name + " list", Args: words(0, 0), RunE: run,
	})
	var examples []string
	for _, member := range members {
		examples = append(examples, firstExample(member))
	}
	cmd.Example = strings.Join(examples, "\n")
	cmd.AddCommand(members...)
	return cmd
}

func firstExample(cmd *cobra.Command) string {
	example, _, _ := strings.Cut(cmd.Example, "\n")
	return example
}
