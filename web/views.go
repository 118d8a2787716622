package web

import (
	"live2048/game"
	"live2048/templates"
	"live2048/web/internal/contest"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
	"live2048/web/internal/store"
	"live2048/web/internal/track"
)

// The templates see only what these functions pass on, which is never a seed.

func tableOf(view *live.View, viewer play.Viewer, now play.Time) templates.Table {
	return templates.Table{Board: boardOf(&view.Game, viewer, now), Best: view.Best(), Panel: panelOf(view, viewer, now), MuchToLose: hasMuchToLose(view)}
}

func hasMuchToLose(view *live.View) bool {
	return templates.HasMuchToLose(view.Best(), view.RecoveryAt != 0)
}

// pointShown returns a game as it stands or, if the viewer may not see that, with an empty board.
func pointShown(g *play.Game, viewer play.Viewer, now play.Time) (p *track.Point, hidden bool) {
	end := g.Leg.End()
	if g.Sight(viewer, now).Tiles {
		return end, false
	}
	return &track.Point{Game: game.From(end.Rules, game.NewBoard(end.Board.Size()))}, true
}

func boardOf(g *play.Game, viewer play.Viewer, now play.Time) templates.Board {
	p, hidden := pointShown(g, viewer, now)
	b := boardAt(g, p, now)
	b.Hidden = hidden
	return b
}

// boardAt returns a game as it stood at one of its points.
func boardAt(g *play.Game, p *track.Point, now play.Time) templates.Board {
	b := templates.Board{Game: p.Game, Key: g.Key, IDs: &p.IDs, Last: p.Last.Move, Merged: p.Merged}
	if p.Moves == g.Leg.End().Moves {
		b.KeepGoing = b.KeepGoing || g.KeptGoing
		b.TimeUp = g.TimeUp(now)
	}
	return b
}

func stillOf(g *play.Game, p *track.Point, breaks track.Breaks, now play.Time) templates.Still {
	return templates.Still{Board: boardAt(g, p, now), Took: p.Last.Took, Elapsed: breaks.Played(p)}
}

func modeOf(g *play.Game) templates.Mode {
	end := g.Leg.End()
	return templates.Mode{
		Rules: end.Rules, Size: end.Board.Size(), Counts: g.CountsFor().Bests, Damaged: g.Damaged,
		Practice: g.Origin == play.Practice, Imported: g.Origin == play.Imported, Assisted: g.Assisted, Program: g.Program,
		Daily: g.Origin == play.Daily, Race: g.Origin == play.Race, Contest: g.Contest, Exhibition: g.Origin == play.Exhibition,
	}
}

func panelOf(view *live.View, viewer play.Viewer, now play.Time) templates.Panel {
	g := &view.Game
	panel := templates.Panel{Spectator: viewer != play.Owner, Mode: modeOf(g), Watchers: view.Watchers, Online: view.Online}
	panel.Mode.Autoplay = view.Autoplay
	if viewer == play.Owner {
		panel.Mode.UnderWay, panel.Banner, panel.Timing = view.UnderWay(now), templates.Banner(view.Race), timingOf(g, now)
	} else if view.Listed() {
		panel.Mode.Listed, panel.Mode.Player = true, view.Name
	}
	if status, end := g.Status(now), g.Leg.End(); status != game.Playing {
		sight := g.Sight(viewer, now)
		panel.Outcome = templates.Outcome{
			Status: status, Key: g.Key, Score: end.Score, Moves: end.Moves, Top: end.Board.Top(), OtherBest: view.OtherBest,
			TimeUp: g.TimeUp(now), Sealed: sight.Sealed, MayReview: sight.Review,
			NewBest: view.BeatsBest(), MayChallenge: contest.MayChallenge(g, now) == nil, MuchToLose: hasMuchToLose(view),
		}
	}
	return panel
}

func timingOf(g *play.Game, now play.Time) templates.Timing {
	switch end := g.Leg.End(); {
	case end.Moves == 0 || g.Status(now) != game.Playing:
		return templates.Timing{Elapsed: end.Elapsed}
	default:
		return templates.Timing{Since: int64(g.PlayedAt.Add(-end.Elapsed))}
	}
}

func changeOf(before, after *play.Game) templates.Change {
	switch {
	case after.ID != before.ID && (after.Leg.End().Moves > 0 || after.Damaged):
		return templates.Resumed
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

func watchPath(link string) string { return "/watch/" + link }

// withLink turns the site's address into that of a player's spectator page.
func withLink(site templates.Share, link string) templates.Share {
	site.URL += watchPath(link)
	return site
}

func profileOf(p *store.Player) templates.Profile {
	return templates.Profile{Name: p.Name, Listed: p.Listed(), WasName: p.Name, WasListed: p.Listed(), Banned: p.Banned}
}
