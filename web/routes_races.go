package web

import (
	"live2048/web/internal/coaching"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
	"live2048/web/internal/store"
)

// racesPages holds what the handlers need.
type racesPages struct {
	store   *store.Store
	hub     *live.Hub
	ghosts  *coaching.Ghosts
	now     func() play.Time
	sockets *sockets
}

// Routes adds the routes.
func (h *racesPages) Routes(r *router) {
	r.get("/races", h.newRacePage)
	r.form("/races", h.createRace, h.showRaceForm)
	r.get("/races/:key", h.racePage)
	r.socket("/races/:key/ws", h.raceSocket)
	r.get("/races/:key/qr", h.raceQR)
	r.form("/races/:key/join", h.joinRace, h.showRace)
	r.form("/races/:key/start", h.inRace((*store.Store).StartRace), h.showRace)
	r.form("/races/:key/leave", h.inRace((*store.Store).LeaveRace), h.showRace)
	r.form("/races/:key/rematch", h.rematch, h.showRace)
	r.form("/races/:key/rival", h.inviteCoach, h.showRace)
	r.form("/races/:key/door", h.setDoor, h.showRace)
	r.get("/races/:key/remove", h.removalPage)
	r.form("/races/:key/remove", h.removeEntrant, h.showRace)
	r.get("/races/:key/standings", h.standingsPage)
	r.get("/races/:key/results.csv", h.resultsFile)
	r.get("/join", h.joinByCode)
	r.form("/games/:key/challenge", h.createChallenge, nil)
	r.get("/challenges/:key", h.challengePage)
	r.get("/challenges/:key/qr", h.challengeQR)
	r.form("/challenges/:key/name", h.nameChallenge, h.showChallenge)
	r.form("/challenges/:key/try", h.tryAskedChallenge, h.showChallenge)

	r.post("/api/races", h.apiRaceForm(h.createRace, "rules", "size", "goal", "name", "places", "host", "rival", "start"))
	r.get("/api/races/:key", h.apiRace)
	r.socket("/api/races/:key/ws", h.apiRaceSocket)
	r.post("/api/races/:key/join", h.apiRaceForm(h.joinRace, "name"))
	r.post("/api/races/:key/start", h.apiRaceForm(h.inRace((*store.Store).StartRace)))
	r.post("/api/races/:key/leave", h.apiRaceForm(h.inRace((*store.Store).LeaveRace)))
	r.post("/api/races/:key/rematch", h.apiRaceForm(h.rematch, "name"))
}
