package lobby

import (
	"io"
	"net"
	"net/netip"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestAFullLobbyDropsItsOldestButNobodyAdmitted(t *testing.T) {
	listener := must(Listen("127.0.0.1:0"))
	t.Cleanup(func() { must(0, listener.Close()) })
	var clients, accepted []net.Conn
	for i := range capacity + 2 {
		clients = append(clients, must(net.Dial("tcp", listener.Addr().String())))
		accepted = append(accepted, must(listener.Accept()))
		t.Cleanup(func() { must(0, clients[i].Close()) })
		if i == 0 {
			Admit(accepted[0])
		}
	}
	for i, conn := range accepted {
		if _, err := io.WriteString(conn, "x"); (err != nil) != (i == 1) {
			t.Errorf("connection %d: %v", i, err)
		}
	}
}

func TestTheAddressWithMostConnectionsLosesOne(t *testing.T) {
	var l Listener
	quiet, noisy := netip.MustParseAddr("192.0.2.1"), netip.MustParseAddr("192.0.2.2")
	l.add(&conn{origin: quiet})
	for range 3 * capacity {
		if evicted := l.add(&conn{origin: noisy}); evicted != nil && evicted.origin != noisy {
			t.Fatalf("%v was dropped", evicted.origin)
		}
	}
	if len(l.waiting) != capacity {
		t.Errorf("%d are waiting", len(l.waiting))
	}
}

func TestOrigin(t *testing.T) {
	for address, want := range map[string]string{
		"192.0.2.1:9": "192.0.2.1", "[::ffff:192.0.2.1]:9": "192.0.2.1", "[2001:db8::1:2:3:4]:9": "2001:db8::",
	} {
		if got := Origin(net.TCPAddrFromAddrPort(netip.MustParseAddrPort(address))); got.String() != want {
			t.Errorf("%s is from %v", address, got)
		}
	}
}
