package coach

import (
	"testing"

	"live2048/game"
)

func TestCloseGaps(t *testing.T) {
	s := specialists[three]
	for _, test := range []struct{ from, want string }{
		{"512,128/8,2", "512,128/8,2"},
		{"1024,256/8,2", "512,256/8,2"},
		{"65536,65536/8,2", "256,256/8,2"},
		{"1024,512,256,128/64,16,8,2", "512,256,128,64/32,16,8,2"},
		{"1024,512,256,128/64,32,8,2", "1024,512,256,128/64,32,8,2"},
	} {
		b, err := game.ParseBoard(test.from)
		if got := s.closeGaps(b).String(); err != nil || got != test.want {
			t.Errorf("%s became %s, want %s: %v", test.from, got, test.want, err)
		}
	}
}
