// Package lobby limits the connections that have yet to give the code or the
// board's token. At the limit, the address with the most of them loses its
// oldest, so that idle connections cannot shut a player out.
package lobby

import (
	"context"
	"net"
	"net/netip"
	"slices"
	"sync"
)

// capacity is far more than the players need, and far fewer than the files that a process may open.
const capacity = 64

// Listener is a TCP listener whose connections wait in the lobby until [Admit].
type Listener struct {
	net.Listener

	mu sync.Mutex
	// waiting is oldest first.
	waiting []*conn
}

// Listen listens on a TCP address.
func Listen(address string) (*Listener, error) {
	config := net.ListenConfig{Control: setUserTimeout}
	listener, err := config.Listen(context.Background(), "tcp", address)
	if err != nil {
		return nil, err
	}
	return &Listener{Listener: listener}, nil
}

// Accept waits for the next connection.
func (l *Listener) Accept() (net.Conn, error) {
	accepted, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	newcomer := &conn{accepted, l, Origin(accepted.RemoteAddr())}
	if evicted := l.add(newcomer); evicted != nil {
		evicted.Close() //nolint:errcheck // it is being dropped either way
	}
	return newcomer, nil
}

// add puts a connection in the lobby, and returns the one that must make room, if any.
func (l *Listener) add(newcomer *conn) (evicted *conn) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.waiting = append(l.waiting, newcomer)
	if len(l.waiting) <= capacity {
		return nil
	}
	counts := map[netip.Addr]int{}
	for _, c := range l.waiting {
		counts[c.origin]++
	}
	evicted = slices.MaxFunc(l.waiting, func(a, b *conn) int { return counts[a.origin] - counts[b.origin] })
	l.waiting = slices.DeleteFunc(l.waiting, func(c *conn) bool { return c == evicted })
	return evicted
}

// Close stops listening, and drops whoever is still waiting.
func (l *Listener) Close() error {
	err := l.Listener.Close()
	l.mu.Lock()
	waiting := slices.Clone(l.waiting)
	l.mu.Unlock()
	for _, c := range waiting {
		c.Close() //nolint:errcheck // it is being dropped either way
	}
	return err
}

// Admit takes a connection out of its lobby. The caller must then apply limits of its own.
func Admit(accepted net.Conn) {
	admitted, isOurs := accepted.(*conn)
	if !isOurs {
		return
	}
	l := admitted.lobby
	l.mu.Lock()
	defer l.mu.Unlock()
	l.waiting = slices.DeleteFunc(l.waiting, func(c *conn) bool { return c == admitted })
}

type conn struct {
	net.Conn
	lobby  *Listener
	origin netip.Addr
}

func (c *conn) Close() error {
	Admit(c)
	return c.Conn.Close()
}

// Origin returns what counts as one client: an IPv4 address, or the IPv6
// network from which one machine can take as many addresses as it likes.
func Origin(remote net.Addr) netip.Addr {
	tcp, isTCP := remote.(*net.TCPAddr)
	if !isTCP {
		return netip.Addr{}
	}
	address := tcp.AddrPort().Addr().Unmap()
	if address.Is4() {
		return address
	}
	return netip.PrefixFrom(address, 64).Masked().Addr()
}
