package web

import (
	"encoding/json"
	"net/http"
	"path"
	"time"

	"live2048/templates"
	"live2048/templates/i18n"
	"live2048/web/internal/api"
)

func (h *racesPages) apiRace(c *Context) error { return h.sendRace(c, c.Param("key")) }

// apiRaceForm returns the handler with which a program sends one of a race's forms. It answers with the race.
func (h *racesPages) apiRaceForm(do action, fields ...string) handler {
	return func(c *Context) error {
		if err := c.parseAPIForm(fields...); err != nil {
			return err
		}
		racePath, err := do(c)
		if err != nil {
			return err
		}
		return h.sendRace(c, path.Base(racePath))
	}
}

func (h *racesPages) sendRace(c *Context, key string) error {
	id, err := c.visitorID()
	if err != nil {
		return err
	}
	race, err := h.hub.Races.Read(c.ctx(), key)
	if err != nil {
		return ifMissing(err, errRace)
	}
	shown := raceOf(&race, racersOf(&race, h.now()), id, h.now())
	return c.JSON(http.StatusOK, raceForProgram(c.language(), c.share().URL, shown))
}

func (h *racesPages) apiRaceSocket(c *Context) error {
	l, site := c.language(), c.share().URL
	return h.followRace(c, [...]any{"json", l, site}, func(f *frame, shown *templates.Race) error {
		return json.NewEncoder(f).Encode(raceForProgram(l, site, shown))
	})
}

func raceForProgram(l *i18n.Language, site string, r *templates.Race) api.Race {
	out := api.Race{
		ID: r.Key, URL: site + templates.RacePath(r.Key), Phase: [...]string{"waiting", "running", "decided"}[r.Phase],
		Rules: r.Mode.Rules.String(), Size: r.Mode.Size.String(), Goal: r.Goal.Value, Tile: r.Goal.Tile.Value(), Seconds: int(r.Goal.Length / time.Second),
		Places: r.Places, Code: r.Code, DoorClosed: r.DoorClosed, Round: r.Round,
		Ending: r.Ending, Rematch: r.Rematch, Host: r.Hosting, Entrants: []api.Entrant{},
	}
	if r.Phase != templates.Waiting {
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
			You: lane == r.Own, Program: racer.Program, Left: racer.Left, OutOfMoves: racer.OutOfMoves,
		})
	}
	return out
}
