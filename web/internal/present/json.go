package present

import (
	"live2048/game"
	"live2048/game/coach/rival"
	"live2048/game/reason"
	"live2048/templates/advice"
	"live2048/templates/i18n"
	"live2048/web/internal/api"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
)

// State returns a game as a program sees it.
func State(view *live.View, viewer play.Viewer, now play.Time) api.State {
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

// Analysis returns the coach's view of a position, for a program.
func Analysis(l *i18n.Language, level rival.Level, judged *reason.Analysis) api.Analysis {
	analysis := api.Analysis{Level: string(level), Goal: judged.Goal.Value(), Order: []string{}, Moves: map[string]api.Judgement{}}
	for _, d := range judged.Order() {
		judgement := api.Judgement{AsGood: judged.Options[d].AsGood, Reason: advice.Reason(l, judged, d)}
		if option := judged.Options[d]; judged.Goal != game.Empty {
			judgement.Chance = new(api.Fraction(option.Chance))
		} else {
			judgement.Risk = new(api.Fraction(option.Risk))
		}
		analysis.Best, analysis.Order, analysis.Moves[d.String()] = judged.Best.String(), append(analysis.Order, d.String()), judgement
	}
	return analysis
}
