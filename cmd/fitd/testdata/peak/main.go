//go:build linux

// Peak runs a command and prints the most memory that it held, in KB. Linux
// counts a parent's memory against its child, so the parent must be this small.
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"syscall"
)

func main() {
	cmd := exec.Command(os.Args[1], os.Args[2:]...)
	if err := cmd.Run(); err != nil {
		log.Fatal(err)
	}
	usage, ok := cmd.ProcessState.SysUsage().(*syscall.Rusage)
	if !ok {
		log.Fatal("no usage")
	}
	fmt.Print(usage.Maxrss)
}
