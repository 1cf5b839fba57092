//go:build !unix

package screen

// onContinue has nothing to watch on a system that does not stop processes.
func onContinue(func()) (stop func()) { return func() {} }
