package races

import (
	"encoding/json"
	"net/http"
	"path"
	"time"

	"live2048/templates/i18n"
	templates "live2048/templates/races"
	"live2048/templates/ui"
	"live2048/web/internal/api"
	"live2048/web/internal/frames"
	"live2048/web/internal/problem"
	"live2048/web/internal/request"
)

func (h *Pages) apiRace(c *request.Context) error { return h.sendRace(c, c.Param("key")) }

// apiRaceForm returns the handler with which a program sends one of a race's forms. It answers with the race.
func (h *Pages) apiRaceForm(do request.Action, fields ...string) request.Handler {
	return func(c *request.Context) error {
		if err := c.ParseAPIForm(fields...); err != nil {
			return err
		}
		racePath, err := do(c)
		if err != nil {
			return err
		}
		return h.sendRace(c, path.Base(racePath))
	}
}

func (h *Pages) sendRace(c *request.Context, key string) error {
	id, err := c.VisitorID()
	if err != nil {
		return err
	}
	race, err := h.Races.Read(c.Ctx(), key)
	if err != nil {
		return problem.IfMissing(err, problem.ErrNoRace)
	}
	shown := raceOf(&race, racersOf(&race, h.Now()), id, h.Now())
	return c.JSON(http.StatusOK, raceForProgram(c.Language(), c.Share().URL, shown))
}

func (h *Pages) apiRaceSocket(c *request.Context) error {
	l, site := c.Language(), c.Share().URL
	return h.followRace(c, [...]any{"json", l, site}, func(f *frames.Frame, shown *templates.Race) error {
		return json.NewEncoder(f).Encode(raceForProgram(l, site, shown))
	})
}

func raceForProgram(l *i18n.Language, site string, r *templates.Race) api.Race {
	out := api.Race{
		ID: r.Key, URL: site + ui.RacePath(r.Key), Phase: r.Phase,
		Rules: r.Mode.Rules.String(), Size: r.Mode.Size.String(), Goal: r.Goal.Value, Tile: r.Goal.Tile.Value(), Seconds: int(r.Goal.Length / time.Second),
		Places: r.Places, Code: r.Code, DoorClosed: r.DoorClosed, Round: r.Round, Series: r.Series,
		Ending: r.Ending, Rematch: r.Rematch, Host: r.Hosting, Entrants: []api.Entrant{},
	}
	if !r.Waiting {
		out.StartsAt, out.EndsAt = r.StartsAt, r.EndsAt
	}
	if out.EndsAt.Before(out.StartsAt) { // it was decided in the countdown
		out.EndsAt = out.StartsAt
	}
	if r.Own >= 0 && r.Racers[r.Own].Board != nil {
		out.Game = r.Racers[r.Own].Board.Key
	}
	for _, lane := range r.Order {
		racer := &r.Racers[lane]
		out.Entrants = append(out.Entrants, api.Entrant{
			Name: racer.ShownName(l), Score: racer.Score, Place: racer.Place, Ghost: racer.Ghost, Level: string(racer.Level),
			You: lane == r.Own, Program: racer.Program, Left: racer.Left, Removed: racer.Removed, OutOfMoves: racer.OutOfMoves,
		})
	}
	return out
}
