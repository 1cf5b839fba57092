// Fitd gives exact odds, seeded dice and saved stress for Blades in the Dark
// and other Forged in the Dark games. With no arguments it opens the screen;
// "fitd help" lists the commands.
package main

import (
	"os"

	"github.com/fitd-cli/fitd/ui/cli"
)

// version is set by the release build. Other builds ask the Go tool.
var version string

func main() { os.Exit(cli.Run(version, os.Args[1:])) }
