package limit

import (
	"errors"
	"net/http"
	"testing"
	"testing/synctest"
	"time"
)

func at(address string) Client { return ClientOf(&http.Request{RemoteAddr: address}) }

func TestAnIPv6NetworkIsOneClient(t *testing.T) {
	for _, test := range []struct {
		a, b string
		same bool
	}{
		{"[2001:db8:0:1::1]:1", "[2001:db8:0:1:ffff::2]:2", true},
		{"[2001:db8:0:2::1]:1", "[2001:db8:0:3::1]:1", false},
		{"[::ffff:192.0.2.1]:1", "192.0.2.1", true},
		{"[::ffff:192.0.2.1]:1", "[::ffff:192.0.2.2]:1", false},
		{"192.0.2.2:1", "192.0.2.3:1", false},
	} {
		if same := at(test.a) == at(test.b); same != test.same {
			t.Errorf("whether %s and %s are one client is %t", test.a, test.b, same)
		}
	}
}

func TestOnlyIdleAddressesAreForgotten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := New()
		spender, withSocket, connected := at("192.0.2.1"), at("192.0.2.2"), at("192.0.2.3")
		wantKept := func(when string, want ...Client) {
			t.Helper()
			l.ForgetIdle()
			for _, c := range want {
				if l.clients[c] == nil {
					t.Errorf("%s, %v is forgotten", when, c)
				}
			}
			if len(l.clients) != len(want) {
				t.Errorf("%s, %d clients are kept, want %d", when, len(l.clients), len(want))
			}
		}
		if err := errors.Join(Spend(WithAccount(t.Context(), l.Of(spender)), NewPlayer), l.Of(withSocket).OpenSocket()); err != nil {
			t.Fatal(err)
		}
		l.Of(connected).CountConnections(1)
		time.Sleep(time.Second - time.Millisecond)
		wantKept("before the budget has refilled", spender, withSocket, connected)
		time.Sleep(time.Millisecond)
		wantKept("after that", withSocket, connected)
		l.Of(withSocket).CloseSocket()
		l.Of(connected).CountConnections(-1)
		wantKept("once all is closed")
	})
}
