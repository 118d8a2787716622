package outlook

import (
	"math"
	"math/rand/v2"
	"testing"

	"live2048/game"
)

func TestANetworkLearnsEachCaseAndKeepsItInItsFile(t *testing.T) {
	lessons := map[Case]Chances{
		{After: 0x0012_0567, Player: 0, Rules: game.Standard}: {0.8, 0.4, 0.1, 0, 0},
		{After: 0x0012_0567, Player: 0, Rules: game.Original}: {0.9, 0.6, 0.3, 0.1, 0},
		{After: 0x1234_89AB, Player: 3, Rules: game.Original}: {1, 1, 1, 1, 0.7},
	}
	net := New(rand.New(rand.NewPCG(1, 1)))
	for range 5000 {
		for c, want := range lessons {
			net.Learn(c, want, 0.05)
		}
	}
	file := net.Encode()
	net, err := Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	for c, want := range lessons {
		for goal, got := range net.Chances(c) {
			if math.Abs(float64(got-want[goal])) > 0.03 {
				t.Errorf("%+v: chance %d is %.2f, want %.2f", c, goal, got, want[goal])
			}
		}
	}
	for _, broken := range [][]byte{nil, file[:len(file)-1], append(file, 0)} {
		if _, err := Decode(broken); err == nil {
			t.Errorf("%d of %d bytes are taken for a network", len(broken), len(file))
		}
	}
}
