package cli

import (
	"slices"

	"github.com/spf13/cobra"
)

// subcommand is a command that is built only when it is needed. Building them
// all, with their flags, would slow every start.
type subcommand struct {
	name  string
	build func() *cobra.Command
}

// offer gives a command subcommands without building them.
func (a *app) offer(parent *cobra.Command, subcommands ...subcommand) {
	a.unbuilt[parent] = append(a.unbuilt[parent], subcommands...)
}

// subcommandNames lists a command's subcommands, built or not.
func (a *app) subcommandNames(parent *cobra.Command) []string {
	var names []string
	for _, sub := range parent.Commands() {
		names = append(names, sub.Name())
	}
	for _, sub := range a.unbuilt[parent] {
		names = append(names, sub.name)
	}
	slices.Sort(names)
	return names
}

// subcommand returns the subcommand with this whole name, or nil. It builds it if need be.
func (a *app) subcommand(parent *cobra.Command, name string) *cobra.Command {
	unbuilt := a.unbuilt[parent]
	if i := slices.IndexFunc(unbuilt, func(sub subcommand) bool { return sub.name == name }); i >= 0 {
		parent.AddCommand(unbuilt[i].build())
		a.unbuilt[parent] = slices.Delete(unbuilt, i, i+1)
	}
	for _, sub := range parent.Commands() {
		if sub.Name() == name {
			return sub
		}
	}
	return nil
}

// buildAll builds every command below this one, as help, advice and completion need.
func (a *app) buildAll(cmd *cobra.Command) {
	for _, sub := range a.unbuilt[cmd] {
		cmd.AddCommand(sub.build())
	}
	delete(a.unbuilt, cmd)
	for _, sub := range cmd.Commands() {
		a.buildAll(sub)
	}
}
