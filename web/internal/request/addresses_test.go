package request

import (
	"net"
	"net/netip"
	"testing"
)

func TestRealNetworksOutrankVirtualOnes(t *testing.T) {
	rank := func(name, ip string) int {
		return rankAddress(net.Interface{Name: name, Flags: net.FlagRunning}, netip.MustParseAddr(ip))
	}
	if rank("wlan0", "192.168.1.5") <= rank("wlan0", "2001:db8::5") || rank("wlan0", "2001:db8::5") <= rank("docker0", "172.17.0.1") {
		t.Error("the order should be IPv4, IPv6, containers")
	}
	if rank("lo", "127.0.0.1") != 0 || rank("eth0", "fe80::1") != 0 {
		t.Error("loopback and link-local addresses are of no use to others")
	}
}
