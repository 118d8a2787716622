package races

import (
	"errors"
	"slices"

	"live2048/templates/board"
	templates "live2048/templates/races"
	"live2048/web/internal/contest"
	"live2048/web/internal/feed"
	"live2048/web/internal/play"
	"live2048/web/internal/present"
)

func goalOf(goal contest.Goal) templates.Goal {
	return templates.Goal{Value: goal.String(), Tile: goal.Tile, Length: goal.Length}
}

// racersOf returns a race's entrants by lane. They look the same to all who have its link.
func racersOf(race *feed.Race, now play.Time) []templates.Racer {
	racers, host := make([]templates.Racer, len(race.Entrants)), race.Host()
	for lane := range racers {
		e := &race.Entrants[lane]
		racer := &racers[lane]
		*racer = racerOf(e)
		label(racer, &race.Race, e.Member)
		if racer.Lane, racer.Host = lane, host != 0 && e.PlayerID == host; race.Phase() != contest.Waiting {
			racer.Place, racer.Score = race.Standings[lane].Place, race.Standings[lane].Score
		}
		if g := e.Game; g != nil {
			racer.Board, racer.Program, racer.Assisted, racer.OutOfMoves = new(present.Board(g, play.Invited, now)), g.Program, g.Assisted, g.OutOfMoves()
			racer.HasReplay = e.Ghost == nil && g.Sight(play.Invited, now).Replay == play.Whole
		}
	}
	return racers
}

func racerOf(e *contest.Entrant) templates.Racer {
	return templates.Racer{
		Ticket: e.Ticket, Name: e.Maker, Ghost: e.Ghost != nil, Level: e.Racer().Level,
		Place: e.Result.Place, Score: e.Result.Score, Left: e.Left, Removed: e.Removed, OutOfMoves: e.Stood,
	}
}

// label gives a racer the name and number that a member has in every round.
func label(racer *templates.Racer, race *contest.Race, member int) {
	if m := race.MemberAt(member); m != nil {
		if racer.Number = m.Number; race.ShowsName(m) {
			racer.Name, racer.Numbered = m.Name, m.Numbered
		}
	}
}

func isSeated(race *feed.Race, playerID int64) bool {
	m := race.Member(playerID)
	return m != nil && m.Seated
}

// raceOf returns a race as a player sees it, or with 0 a stranger.
func raceOf(race *feed.Race, racers []templates.Racer, playerID int64, now play.Time) *templates.Race {
	phase, next := race.Phase(), race.Next.Phase()
	shown := &templates.Race{
		Key: race.Key, Mode: board.Mode{Rules: race.Rules, Size: race.Size}, Goal: goalOf(race.Goal),
		Phase: string(phase), Waiting: phase == contest.Waiting, Running: phase == contest.Running, Decided: phase == contest.Decided,
		StartsAt: race.StartsAt.UTC(), EndsAt: race.EndsAt.UTC(),
		Round: race.Round, Ending: string(race.Ending), IsVoid: race.IsVoid(), Rematch: race.Rematch,
		RematchWaiting: next == contest.Waiting, RematchRunning: next == contest.Running,
		Places: race.Places, Players: race.Players(), Code: race.Code, DoorClosed: race.IsClosed(), Event: race.IsEvent(), Crowded: race.Crowded(),
		Series: race.Series, Seats: race.Seats(), MaxPlaces: contest.MaxPlaces, Seated: isSeated(race, playerID), Barrier: barrierOf(race, playerID),
		Racers: racers, Order: race.Order, Own: race.Lane(playerID), Hosting: race.IsHost(playerID),
		MayRemove: func(lane int) bool { return race.MayRemove(playerID, lane) },
	}
	if shown.Waiting {
		mayStart := race.MayStart(playerID, now)
		shown.Alone, shown.MayStart = errors.Is(mayStart, contest.ErrTooFew), mayStart == nil
	}
	shown.Goal.IsTry, shown.Goal.OutOfReach = race.Challenge != "", !race.Size.HasRoomFor(race.Goal.Tile)
	if e := race.Ghost(); shown.Goal.IsTry && e != nil && e.Ghost.Tape != nil {
		shown.Challenge, shown.Goal.Score = race.Challenge, e.Ghost.End.Score
	}
	if race.Stalling(now) {
		deadline, _ := race.Deadline()
		shown.StallEndsAt = deadline.UTC()
	}
	return shown
}

// barrierOf returns what keeps a player out of a waiting race, or else out of the next round.
func barrierOf(race *feed.Race, playerID int64) templates.Barrier {
	err := race.MaySit(playerID)
	if race.Rematch != "" {
		err = race.Next.MaySit(playerID)
	}
	switch {
	case err == nil || race.Challenge != "":
		return templates.NoBarrier
	case errors.Is(err, contest.ErrRemoved):
		return templates.Removed
	case errors.Is(err, contest.ErrDoorClosed):
		return templates.DoorClosed
	case errors.Is(err, contest.ErrPlacesKept):
		return templates.PlacesKept
	default:
		return templates.Full
	}
}

// totalsOf returns the standings of a series. A racer who is in the race has their lane there.
func totalsOf(race *contest.Race, totals []contest.Total, playerID int64) []templates.Total {
	shown, own := make([]templates.Total, len(totals)), race.Member(playerID)
	for i, total := range totals {
		lane := slices.IndexFunc(race.Entrants, func(e contest.Entrant) bool { return e.Racer() == total.Racer })
		shown[i] = templates.Total{
			Racer:  templates.Racer{Lane: lane, Ghost: total.Level != "", Level: total.Level, Place: total.Place},
			Points: total.Points, Wins: total.Wins, Own: own != nil && total.Member == own.Number,
		}
		label(&shown[i].Racer, race, total.Member)
	}
	return shown
}
