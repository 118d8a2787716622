// Package races serves races, events and challenges.
package races

import (
	"live2048/web/internal/coaching"
	"live2048/web/internal/feed"
	"live2048/web/internal/frames"
	"live2048/web/internal/play"
	"live2048/web/internal/request"
	"live2048/web/internal/store"
)

// Pages holds what the handlers need.
type Pages struct {
	Store   *store.Store
	Races   *feed.Feeds[feed.Race]
	Ghosts  *coaching.Ghosts
	Now     func() play.Time
	Sockets *frames.Sockets
}

// Routes adds the routes.
func (h *Pages) Routes(r *request.Router) {
	r.Get("/races", h.newRacePage)
	r.Form("/races", h.createRace, h.showRaceForm)
	r.Get("/races/:key", h.racePage)
	r.Socket("/races/:key/ws", h.raceSocket)
	r.Get("/races/:key/qr", h.raceQR)
	r.Form("/races/:key/join", h.joinRace, h.showRace)
	r.Form("/races/:key/start", h.inRace((*store.Store).StartRace), h.showRace)
	r.Form("/races/:key/leave", h.leaveRace, h.showRace)
	r.Form("/races/:key/back", backToOrdinaryGame, nil)
	r.Form("/races/:key/rematch", h.rematch, h.showRace)
	r.Form("/races/:key/rival", h.inviteCoach, h.showRace)
	r.Form("/races/:key/door", h.setDoor, h.showRace)
	r.Get("/races/:key/remove", h.removalPage)
	r.Form("/races/:key/remove", h.removeEntrant, h.showRace)
	r.Get("/races/:key/standings", h.standingsPage)
	r.Get("/races/:key/results.csv", h.resultsFile)
	r.Get("/join", h.joinByCode)
	r.Form("/games/:key/challenge", h.createChallenge, nil)
	r.Get("/challenges/:key", h.challengePage)
	r.Get("/challenges/:key/qr", h.challengeQR)
	r.Form("/challenges/:key/name", h.nameChallenge, h.showChallenge)
	r.Form("/challenges/:key/try", h.tryAskedChallenge, h.showChallenge)

	r.Post("/api/races", h.apiRaceForm(h.createRace, "rules", "size", "goal", "name", "places", "host", "rival", "start"))
	r.Get("/api/races/:key", h.apiRace)
	r.Socket("/api/races/:key/ws", h.apiRaceSocket)
	r.Post("/api/races/:key/join", h.apiRaceForm(h.joinRace, "name"))
	r.Post("/api/races/:key/start", h.apiRaceForm(h.inRace((*store.Store).StartRace)))
	r.Post("/api/races/:key/leave", h.apiRaceForm(h.inRace((*store.Store).LeaveRace)))
	r.Post("/api/races/:key/rematch", h.apiRaceForm(h.rematch, "name"))
}
