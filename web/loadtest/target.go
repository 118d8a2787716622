package main

import (
	"net"
	"net/http"
	"sync/atomic"
)

// A target is a server, as it is reached from one address.
type target struct {
	url       string
	transport *http.Transport
}

var addressesUsed atomic.Uint32

// fromNewAddress returns the target for clients at a loopback address of their own.
func (s *server) fromNewAddress() *target {
	n := 1<<16 + addressesUsed.Add(1)
	dialer := &net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, byte(n>>16), byte(n>>8), byte(n))}}
	return &target{s.url, &http.Transport{DialContext: dialer.DialContext, MaxIdleConnsPerHost: 500, DisableCompression: true}}
}
