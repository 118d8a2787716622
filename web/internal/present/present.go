// Package present turns games into what templates and programs are shown, which is never a seed.
package present

import (
	"live2048/game"
	"live2048/templates/board"
	"live2048/templates/ui"
	"live2048/web/internal/contest"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
	"live2048/web/internal/store"
	"live2048/web/internal/track"
)

// Table returns a game in play, with all that stands around its board.
func Table(view *live.View, viewer play.Viewer, now play.Time) board.Table {
	return board.Table{
		Board: Board(&view.Game, viewer, now), Best: view.Best(), Panel: Panel(view, viewer, now), Cheers: Cheers(view), Undisturbed: view.Undisturbed,
		OffersRecoveryCode: play.OffersRecoveryCode(view.Best(), view.RecoveryAt != 0), OffersLessons: view.Game.OffersLessons(view.Best()),
	}
}

// pointShown returns a game as it stands or, if the viewer may not see that, with an empty board.
func pointShown(g *play.Game, viewer play.Viewer, now play.Time) (p *track.Point, hidden bool) {
	end := g.Leg.End()
	if g.Sight(viewer, now).Tiles {
		return end, false
	}
	return &track.Point{Game: game.From(end.Rules, game.NewBoard(end.Board.Size()))}, true
}

// Board returns a game as it stands, without its tiles if the viewer may not see them.
func Board(g *play.Game, viewer play.Viewer, now play.Time) board.Board {
	p, hidden := pointShown(g, viewer, now)
	b := BoardAt(g, p, now)
	b.Hidden = hidden
	return b
}

// BoardAt returns a game as it stood at one of its points.
func BoardAt(g *play.Game, p *track.Point, now play.Time) board.Board {
	b := board.Board{Game: p.Game, Key: g.Key, IDs: &p.IDs, Last: p.Last.Move, Merged: p.Merged}
	if p.Moves == g.Leg.End().Moves {
		b.KeepGoing = b.KeepGoing || g.KeptGoing
		b.TimeUp = g.TimeUp(now)
	}
	return b
}

// Mode returns what kind of game it is.
func Mode(g *play.Game) board.Mode {
	end := g.Leg.End()
	return board.Mode{
		Rules: end.Rules, Size: end.Board.Size(), Counts: g.CountsFor().Bests, Damaged: g.Damaged,
		Practice: g.Origin == play.Practice, Imported: g.Origin == play.Imported, Assisted: g.Assisted, Program: g.Program,
		Daily: g.Origin == play.Daily, Race: g.Origin == play.Race, Contest: g.Contest, Exhibition: g.Origin == play.Exhibition,
	}
}

// Panel returns what stands around a board, and seldom changes.
func Panel(view *live.View, viewer play.Viewer, now play.Time) board.Panel {
	g := &view.Game
	panel := board.Panel{Spectator: viewer != play.Owner, Mode: Mode(g), Watchers: view.Watchers, Online: view.Online}
	panel.Mode.Autoplay, panel.TakesCheers, panel.TakesInvitations = view.Autoplay, view.TakesCheers(), view.TakesInvitations()
	if viewer == play.Owner {
		panel.Mode.UnderWay, panel.Banner, panel.Timing = view.UnderWay(now), Banner(view.Race, now), timingOf(g, now)
	} else if view.Listed() {
		panel.Mode.Listed, panel.Mode.Player = true, view.PublicName()
	}
	if status, end := g.Status(now), g.Leg.End(); status != game.Playing {
		sight, offer := g.Sight(viewer, now), g.OfferAfter(view.Best(), view.RecoveryAt != 0, contest.MayChallenge(g, now) == nil)
		panel.Outcome = board.Outcome{
			Status: status, Key: g.Key, Score: end.Score, Moves: end.Moves, Top: end.Board.Top(), OtherBest: view.OtherBest,
			TimeUp: g.TimeUp(now), Sealed: sight.Sealed, MayReview: sight.Review, NewBest: view.BeatsBest(),
			Removed:            viewer == play.Owner && g.InContest() && view.Race.RemovedFrom == g.Contest,
			OffersRecoveryCode: offer == play.OfferRecoveryCode, OffersLessons: offer == play.OfferLessons, OffersChallenge: offer == play.OfferChallenge,
		}
	}
	return panel
}

// Cheers returns those to show. Any that came just before a contest are not.
func Cheers(view *live.View) live.Cheers {
	if !view.TakesCheers() {
		return live.Cheers{}
	}
	return view.Cheers
}

// Banner returns what a player's pages tell of their races.
func Banner(race store.OpenRace, now play.Time) ui.Banner {
	switch {
	case race.Started:
		return ui.Banner{Key: race.Key, News: ui.RaceStarted}
	case race.InvitedTo != "" && now.Sub(race.InvitedAt) < contest.InvitationShown:
		return ui.Banner{Key: race.InvitedTo, News: ui.InvitedToRace}
	case race.RemovedFrom != "":
		return ui.Banner{Key: race.RemovedFrom, News: ui.RemovedFromRace}
	case race.Key != "":
		return ui.Banner{Key: race.Key, News: ui.RaceWaiting}
	}
	return ui.Banner{}
}

func timingOf(g *play.Game, now play.Time) board.Timing {
	switch end := g.Leg.End(); {
	case end.Moves == 0 || g.Status(now) != game.Playing:
		return board.Timing{Elapsed: end.Elapsed}
	default:
		return board.Timing{Since: int64(g.PlayedAt.Add(-end.Elapsed))}
	}
}

// Change tells what has happened between two states of a player's current game.
func Change(before, after *play.Game) board.Change {
	switch {
	case after.ID != before.ID && (after.Leg.End().Moves > 0 || after.Damaged):
		return board.Resumed
	case after.ID != before.ID:
		return board.Started
	case after.Leg.End().Moves > before.Leg.End().Moves:
		return board.Moved
	case after.Leg.End().Moves < before.Leg.End().Moves:
		return board.Undone
	case after.KeptGoing && !before.KeptGoing:
		return board.Continued
	default:
		return board.Unchanged
	}
}

// WatchPath returns the path of a spectator link.
func WatchPath(link string) string { return "/watch/" + link }

// WatchLink turns the site's address into that of a player's spectator page.
func WatchLink(site ui.Share, link string) ui.Share {
	site.URL += WatchPath(link)
	return site
}

// Profile returns the form with a player's name.
func Profile(p *store.Player) ui.Profile {
	return ui.Profile{Name: p.Name, Listed: p.Listed(), WasName: p.Name, WasListed: p.Listed(), Banned: p.Banned}
}
