package web

import (
	"encoding/json"

	"live2048/game"
	"live2048/templates"
	"live2048/templates/i18n"
	"live2048/web/internal/api"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
)

// jsonFrames writes frames for a program. Each is the whole state.
type jsonFrames struct {
	language *i18n.Language
	share    templates.Share // the site's address
}

func (j *jsonFrames) encode(f *frame, u update) error {
	out := api.Frame{State: stateOf(u.view, u.viewer, u.now), Ack: u.ack, Blocked: u.refusal == errBlocked}
	if u.viewer == play.Owner {
		out.Watch = withLink(j.share, u.view.Link).URL
	}
	if u.hint != nil {
		out.Hint, out.Options, out.Analysis = u.hint.Best.String(), map[string]float64{}, new(analysisOf(j.language, u.hint))
		for d, option := range u.hint.Options {
			if option.Open {
				out.Options[game.Direction(d).String()] = fraction(1 - option.Loss)
			}
		}
	}
	if u.view.Game.Sight(play.Public, u.now).Replay == play.Whole {
		out.Replay = j.share.URL + templates.GamePath(out.Game)
	}
	if u.refusal != nil && !out.Blocked {
		out.Error = new(u.refusal.forProgram(j.language))
	}
	return json.NewEncoder(f).Encode(out)
}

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
