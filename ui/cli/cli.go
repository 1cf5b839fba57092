// Package cli is fitd's commands. It turns a command line into calls on tracker and store, and prints the answers.
package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store"
)

const (
	exitFailed  = 1
	exitRefused = 2
)

// failure is an error that is not the user's doing.
type failure struct{ error }

// Run carries out a command line, given without the program's name, on the process's own
// standard streams and environment. It returns the exit code. "fitd version" shows the version,
// or the module's if that is empty.
func Run(version string, args []string) int {
	err := run(version, args)
	if err == nil {
		return 0
	}
	warn(withRemedy(err))
	_, inStore := errors.AsType[*store.Failure](err)
	if _, failed := errors.AsType[failure](err); failed || inStore {
		return exitFailed
	}
	return exitRefused
}

func run(version string, args []string) (err error) {
	// With this text, cobra answers a double click on Windows by sending the user to cmd.exe.
	cobra.MousetrapHelpText = ""

	a := newApp()
	a.version = version
	defer a.printWarnings()
	root := a.bareRoot()
	if strings.HasPrefix(word(args, 0), cobra.ShellCompRequestCmd) {
		var reached *cobra.Command
		args, reached = a.spellOutForCompletion(root, args)
		err = a.teachCompletion(root, reached)
	} else {
		args, err = a.spellOut(root, args)
	}
	if err != nil {
		return err
	}
	root.SetArgs(args)
	return root.Execute()
}

// warn prints an error in two lines at most, with nothing in them that a
// terminal would act on.
func warn(err error) {
	problem, advice, _ := strings.Cut(err.Error(), "\n")
	fmt.Fprintln(os.Stderr, strings.TrimSpace("fitd: "+tracker.Printable(problem)+"\n"+tracker.Printable(advice)))
}
