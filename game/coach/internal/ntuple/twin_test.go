package ntuple

import (
	"testing"

	"live2048/game"
	"live2048/game/internal/packed"
)

func TestOnlyABoardWith32768AtHandHasASmallerTwin(t *testing.T) {
	const chain = "16384,8192,4096,2048/128,256,512,1024/"
	for from, want := range map[string]string{
		"32768,64,0,0/0,0,0,0/0,0,0,0/0,0,0,2":            "16384,64,0,0/0,0,0,0/0,0,0,0/0,0,0,2",
		"16384,4096,4096,4096/4096,8,0,0/0,0,0,0/2,0,0,0": "8192,2048,2048,2048/2048,8,0,0/0,0,0,0/2,0,0,0",
		chain + "64,64,8,2/0,0,0,4":                       "8192,4096,2048,1024/64,128,256,512/32,32,8,2/0,0,0,4",
		chain + "64,16,16,16/16,0,0,4":                    "8192,4096,2048,1024/64,128,256,512/32,8,8,8/8,0,0,4",
		chain + "64,16,8,2/0,0,0,4":                       chain + "64,16,8,2/0,0,0,4",
		chain + "64,32,16,8/4,2,2,0":                      chain + "64,32,16,8/4,2,2,0",
	} {
		b, err := game.ParseBoard(from)
		if got := packed.Four().Unpack(smallerTwin(packed.Pack(b))).String(); err != nil || got != want {
			t.Errorf("%s became %s, want %s: %v", from, got, want, err)
		}
	}
}
