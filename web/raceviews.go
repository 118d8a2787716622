package web

import (
	"errors"

	"live2048/templates"
	"live2048/web/internal/contest"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
)

func goalOf(goal contest.Goal) templates.Goal {
	return templates.Goal{Value: goal.String(), Tile: goal.Tile, Length: goal.Length}
}

// raceOf returns a race as it is seen from a lane, or with -1 from outside.
func raceOf(race *live.Race, lane int, now play.Time) *templates.Race {
	mayStart := race.MayStart(lane, now)
	shown := &templates.Race{
		Key: race.Key, Mode: templates.Mode{Rules: race.Rules, Size: race.Size}, Goal: goalOf(race.Goal),
		Phase: templates.Phase(race.Phase()), StartsAt: race.StartsAt.UTC(), EndsAt: race.EndsAt.UTC(),
		Rematch: race.Rematch, RematchPhase: templates.Phase(race.RematchPhase),
		Own: lane, Lanes: contest.MaxEntrants, Alone: errors.Is(mayStart, contest.ErrTooFew), MayStart: mayStart == nil,
	}
	if race.Ending != contest.Unknown {
		shown.Ending = string(race.Ending)
	}
	if race.Stalling(now) {
		deadline, _ := race.Deadline()
		shown.StallEndsAt = deadline.UTC()
	}
	for i, standing := range race.Standings() {
		e := &race.Entrants[i]
		racer := templates.Racer{Lane: i, Name: e.Name, Place: standing.Place, Score: standing.Score, Left: e.Left, Won: e.Won()}
		if g := e.Game; g != nil {
			racer.Board, racer.Program, racer.OutOfMoves = new(boardOf(g, play.Invited, now)), g.Program, g.OutOfMoves()
			racer.HasReplay = g.Sight(play.Invited, now).Replay == play.Whole
		}
		shown.Racers = append(shown.Racers, racer)
	}
	return shown
}
