package frames

import (
	"os"
	"regexp"
	"testing"

	"live2048/game"
	"live2048/game/record"
	"live2048/templates/i18n"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
	"live2048/web/internal/present"
	"live2048/web/internal/store"
	"live2048/web/internal/track"
)

// wholeGame returns the views of a 4x4 game from its start to its end.
func wholeGame(t testing.TB) []*live.View {
	seed := game.Seed{4}
	g := play.New(game.New(game.Standard, game.Size{Rows: 4, Cols: 4}, seed), seed, play.Dealt, 1)
	views := []*live.View{{Player: store.Player{Game: g}}}
	for i := 0; !g.OutOfMoves(); i++ {
		if _, move, err := g.State().Play(game.Direction(i%4), seed); err == nil {
			g.Leg, err = g.Leg.Append(record.Step{Move: move})
			if err != nil {
				t.Fatal(err)
			}
			views = append(views, &live.View{Player: store.Player{Game: g}})
		}
	}
	return views
}

func BenchmarkFrame(b *testing.B) {
	views := wholeGame(b)
	frames := &htmlFrames{language: i18n.English}
	b.ReportAllocs()
	var bytes int
	for i := 0; b.Loop(); i++ {
		move := 1 + i%(len(views)-1)
		f := New()
		if err := frames.encode(f, update{view: views[move], sent: views[move-1], viewer: play.Owner, ack: move}); err != nil {
			b.Fatal(err)
		}
		bytes += f.Len()
		f.release()
	}
	b.ReportMetric(float64(bytes)/float64(b.N), "bytes/frame")
}

// The frames in the file were rendered by templ alone, one element at a time.
func TestFramesStayAsReleased(t *testing.T) {
	views, got := wholeGame(t), New()
	rich := live.View{Player: views[40].Player}
	state := rich.Game.State()
	state.Score = 1_234_567
	rich.Game.Leg = track.Start(state)
	for _, l := range i18n.Languages() {
		frames := &htmlFrames{language: l}
		frames.panel = present.Panel(views[0], play.Owner, 0)
		for move, view := range []*live.View{views[0], views[1], views[30], views[33], &rich} {
			if err := frames.encode(got, update{view: view, sent: views[0], viewer: play.Owner, ack: move}); err != nil {
				t.Fatal(err)
			}
			got.WriteByte('\n')
		}
	}
	want, err := os.ReadFile("testdata/frames.html")
	if err != nil {
		t.Fatal(err)
	}
	added := regexp.MustCompile(`<i id="timing".*?</i>`) // a frame may gain fragments
	if frames := added.ReplaceAllString(got.String(), ""); frames != string(want) {
		t.Errorf("the frames are\n%s\nwant\n%s", frames, want)
	}
}
