package web

import (
	"testing"

	"live2048/game"
	"live2048/game/record"
	"live2048/templates/i18n"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
	"live2048/web/internal/store"
)

// wholeGame returns the views of a 4x4 game from its start to its end.
func wholeGame(t testing.TB) []*live.View {
	seed := game.Seed{4}
	g := play.New(game.New(game.Standard, game.Size{Rows: 4, Cols: 4}, seed), seed, play.Dealt, 1)
	views := []*live.View{{Player: store.Player{Game: g}}}
	for i := 0; !g.OutOfMoves(); i++ {
		if _, move, err := g.State().Play(game.Direction(i%4), seed); err == nil {
			g.Leg, err = g.Leg.Append(record.Step{Move: move})
			check(t, err)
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
		f := newFrame()
		check(b, frames.encode(f, update{view: views[move], sent: views[move-1], viewer: play.Owner, ack: move}))
		bytes += f.Len()
		f.release()
	}
	b.ReportMetric(float64(bytes)/float64(b.N), "bytes/frame")
}
