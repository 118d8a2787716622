package advice

import (
	"strings"
	"testing"

	"live2048/game"
	"live2048/game/coach"
	"live2048/game/reason"
	"live2048/templates/i18n"
)

func TestAMoveThatIsAsGoodSaysSoWhateverItsFigure(t *testing.T) {
	b, err := game.ParseBoard("0,0,0,0/0,4096,2,0/0,4,8,0/0,0,0,0")
	if err != nil {
		t.Fatal(err)
	}
	l, a := i18n.Match("en"), reason.Explain(game.Standard, b, coach.Advice{Best: game.Up, Goal: 13, Options: [4]coach.Option{
		game.Up: {Open: true, AsGood: true, Chance: 0.6}, game.Down: {Open: true, AsGood: true, Chance: 0.66},
		game.Left: {Open: true, Chance: 0.52, Loss: 0.13}, game.Right: {Open: true, Chance: 0.3, Loss: 0.5},
	}})
	for d, note := range [...]string{game.Up: "Best for 8192", game.Down: "As good", game.Left: "", game.Right: ""} {
		d, asGood := game.Direction(d), note != ""
		sentence := Reason(l, &a, d)
		if got := noteOn(l, &a.Advice, d); got != note || a.IsClose(d) != asGood || strings.Contains(sentence, "as good") != asGood {
			t.Errorf("%v has the note %q and the reason %q", d, got, sentence)
		}
	}
}
