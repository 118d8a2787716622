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
		b.TimeUp = g.TimeUp()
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
		Daily: g.Origin == store.Daily, Race: g.Origin == store.Race, Contest: g.Contest,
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
	if role == live.Spectator && view.Listed() {
		panel.Mode.Player = view.Name
	}
	state := view.Game.Leg.End()
	if status := view.Game.Status(); status != game.Playing {
		panel.Outcome = templates.Outcome{
			Status: status, Key: view.Game.Key, Score: state.Score, Moves: state.Moves, NewBest: view.BeatsBest(),
			TimeUp: view.Game.TimeUp(),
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

// raceOf returns a race as it is seen from a lane, or with -1 from outside.
func raceOf(race *live.Race, lane int) *templates.Race {
	shown := &templates.Race{
		Key: race.Key, Mode: templates.Mode{Rules: race.Rules, Size: race.Size}, Goal: templates.Goal{Tile: race.Goal, Length: race.Length},
		Phase: int(race.Phase), Waiting: race.Phase == live.Waiting, Decided: race.Phase == live.Decided,
		StartsAt: race.StartsAt.UTC(), EndsAt: race.EndsAt.UTC(), Rematch: race.Rematch != "",
		Own: lane, Places: store.MaxRacers, Enough: len(race.Entrants) >= store.MinRacers, MayStart: race.MayStart(lane),
	}
	for i, e := range race.Entrants {
		racer := templates.Racer{Lane: i, Name: e.Name, Place: race.Place(i), Quit: e.Quit}
		if e.Game != nil {
			racer.Board, racer.Program = new(boardOf(e.Game)), e.Game.Program
		}
		shown.Racers = append(shown.Racers, racer)
	}
	return shown
}
