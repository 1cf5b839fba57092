package dbfile

import (
	"context"
	"errors"
	"os"
	"sync"
)

// gate orders one process's use of one file. POSIX drops all of a process's
// locks on a file when any descriptor of it closes, so while a transaction
// runs, nothing else here may open the file and close it.
type gate struct {
	path string
	// turn is full while a transaction runs.
	turn chan struct{}

	mutex sync.Mutex
	// handle is open while a transaction runs, for others to read through.
	handle *os.File
}

// gates has a *gate for each path, so one locked campaign never stalls another.
var gates sync.Map

func gateOf(path string) *gate {
	found, _ := gates.LoadOrStore(path, &gate{path: path, turn: make(chan struct{}, 1)})
	return found.(*gate)
}

// pass waits for its turn, and runs a transaction with the file open.
// The flag is that of [os.OpenFile].
func (g *gate) pass(ctx context.Context, flag int, run func(*os.File) error) (err error) {
	// A free turn is taken even when the context has ended.
	select {
	case g.turn <- struct{}{}:
	default:
		select {
		case g.turn <- struct{}{}:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	defer func() { <-g.turn }()

	handle, err := g.open(flag)
	if err != nil {
		return err
	}
	defer func() {
		if failed := g.close(); err == nil {
			err = failed
		}
	}()
	return run(handle)
}

func (g *gate) open(flag int) (handle *os.File, err error) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.handle, err = os.OpenFile(g.path, flag, 0)
	return g.handle, err
}

func (g *gate) close() error {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	handle := g.handle
	g.handle = nil
	return handle.Close()
}

// peek reads from the file without waiting for a turn.
func (g *gate) peek(read func(*os.File) error) error {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.handle != nil {
		return read(g.handle)
	}
	handle, err := os.Open(g.path)
	if err != nil {
		return err
	}
	return errors.Join(read(handle), handle.Close())
}
