//go:build unix

package screen

import (
	"os"
	"os/signal"
	"syscall"
)

// onContinue calls f whenever the process is continued after a stop, until stop is called.
func onContinue(f func()) (stop func()) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGCONT)
	go func() {
		for range signals {
			f()
		}
	}()
	return func() {
		signal.Stop(signals)
		close(signals)
	}
}
