package web

import (
	"live2048/game"
	"live2048/templates"
	"live2048/web/internal/live"
	"live2048/web/internal/store"
	"live2048/web/internal/track"
)

// The templates see only what these functions pass on, which is never a seed.

func tableOf(view *live.View, role live.Role) templates.Table {
	return templates.Table{Board: boardOf(&view.Game), Best: view.Best(), Panel: panelOf(view, role)}
}

func boardOf(g *store.Game) templates.Board { return boardAt(g, g.Leg.End()) }

// boardAt returns a game as it stood at one of its points.
func boardAt(g *store.Game, p *track.Point) templates.Board {
	b := templates.Board{Game: p.Game, Key: g.Key, IDs: &p.IDs, Last: p.Last.Move, Merged: p.Merged}
	if p.Moves == g.Leg.End().Moves {
		b.KeepGoing = b.KeepGoing || g.KeptGoing
	}
	return b
}

func stillOf(g *store.Game, p *track.Point) templates.Still {
	return templates.Still{Board: boardAt(g, p), Took: p.Last.Took, Elapsed: p.Elapsed}
}

func modeOf(g *store.Game) templates.Mode {
	end := g.Leg.End()
	return templates.Mode{
		Rules: end.Rules, Size: end.Board.Size(),
		Practice: g.Origin == store.Practice, Imported: g.Origin == store.Imported, Assisted: g.Assisted, Program: g.Program,
	}
}

func panelOf(view *live.View, role live.Role) templates.Panel {
	panel := templates.Panel{
		Spectator: role == live.Spectator,
		Mode:      modeOf(&view.Game),
		Watchers:  view.Watchers,
		Online:    view.Online,
	}
	panel.Mode.Autoplay = view.Autoplay > 0
	state := view.Game.State()
	if status := state.Status(); status != game.Playing {
		panel.Outcome = templates.Outcome{
			Status: status, Key: view.Game.Key, Score: state.Score, Moves: state.Moves, NewBest: view.BeatsBest(),
		}
	}
	return panel
}

func changeOf(before, after *store.Game) templates.Change {
	switch {
	case after.ID != before.ID:
		return templates.Started
	case after.Leg.End().Moves > before.Leg.End().Moves:
		return templates.Moved
	case after.Leg.End().Moves < before.Leg.End().Moves:
		return templates.Undone
	case after.KeptGoing && !before.KeptGoing:
		return templates.Continued
	default:
		return templates.Unchanged
	}
}
