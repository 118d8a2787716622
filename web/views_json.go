package web

import (
	"math"

	"live2048/game"
	"live2048/game/reason"
	"live2048/templates"
	"live2048/templates/i18n"
	"live2048/web/internal/api"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
)

func stateOf(view *live.View, viewer play.Viewer, now play.Time) api.State {
	g := &view.Game
	shown, _ := pointShown(g, viewer, now)
	size := shown.Board.Size()
	state := api.State{
		Game: g.Key, Rules: shown.Rules.String(), Size: size.String(), Cells: make([][]int64, size.Rows),
		Score: shown.Score, Best: view.Best(), NewBest: view.BeatsBest(), Moves: shown.Moves, Status: g.Status(now).String(),
		Practice: g.Origin == play.Practice, Assisted: g.Assisted, Program: g.Program,
		Watchers: view.Watchers, Online: view.Online, Autoplay: view.Autoplay,
	}
	for cell := range size.Cells() {
		row := &state.Cells[cell/size.Cols]
		*row = append(*row, shown.Board.At(cell).Value())
	}
	if last := shown.Last; shown.Moves > 0 {
		state.Last = &api.Move{
			Direction: last.Direction.String(), Row: last.Cell / size.Cols, Col: last.Cell % size.Cols, Value: last.Tile.Value(),
		}
	}
	return state
}

func analysisOf(l *i18n.Language, advice *reason.Analysis) api.Analysis {
	analysis := api.Analysis{Goal: advice.Goal.Value(), Order: []string{}, Moves: map[string]api.Judgement{}}
	for _, d := range advice.Order() {
		judgement := api.Judgement{Reason: templates.Reason(l, advice, d)}
		if option := advice.Options[d]; advice.Goal != game.Empty {
			judgement.Chance = new(fraction(option.Chance))
		} else {
			judgement.Risk = new(fraction(option.Risk))
		}
		analysis.Best, analysis.Order, analysis.Moves[d.String()] = advice.Best.String(), append(analysis.Order, d.String()), judgement
	}
	return analysis
}

// fraction rounds a number from 0 to 1 to what JSON tells of it.
func fraction(x float64) float64 { return rounded(x, 1e4) }

func rounded(x, parts float64) float64 { return math.Round(x*parts) / parts }
