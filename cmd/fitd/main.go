// Fitd gives exact odds, seeded dice and saved stress for Blades in the Dark
// and other Forged in the Dark games. With no arguments it opens the screen;
// "fitd help" lists the commands.
package main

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

func main() {
	err := run(os.Args[1:])
	if err == nil {
		return
	}
	warn(withRemedy(err))
	_, inStore := errors.AsType[*store.Failure](err)
	if _, failed := errors.AsType[failure](err); failed || inStore {
		os.Exit(exitFailed)
	}
	os.Exit(exitRefused)
}

func run(args []string) (err error) {
	// With this text, cobra answers a double click on Windows by sending the user to cmd.exe.
	cobra.MousetrapHelpText = ""

	a := newApp()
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
