package host

import (
	"net/netip"
	"strings"
	"testing"
)

func TestAddresses(t *testing.T) {
	const refused = "refused"
	for text, want := range map[string]string{
		"2222": ":2222", ":2222": ":2222", "127.0.0.1:0": "127.0.0.1:0", "[::1]:80": "[::1]:80", "den:22": "den:22",
		"off": "", "OFF": "",
		"": refused, "127.0.0.1": refused, "::1": refused, ":65536": refused, ":-1": refused, ":ssh": refused,
	} {
		got, err := parseAddress("--web", text)
		if err != nil && strings.HasPrefix(err.Error(), "--web") {
			got = refused
		}
		if got != want {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}

func TestPlayersAreGivenTheAddressOnTheLocalNetwork(t *testing.T) {
	// Each is better than all before it.
	var all []interfaceAddress
	for _, c := range []struct{ name, address string }{
		{"lo", "127.0.0.1"}, {"docker0", "172.17.0.1"}, {"eth0", "2001:db8::5"}, {"eth0", "203.0.113.5"},
		{"wlan0", "192.168.1.23"},
	} {
		linkLocal := interfaceAddress{"eth1", netip.MustParseAddr("169.254.0.9")}
		all = append(all, interfaceAddress{c.name, netip.MustParseAddr(c.address)}, linkLocal)
		if got := localNetworkAddress(all); got.String() != c.address {
			t.Errorf("got %v, want %s", got, c.address)
		}
	}
}
