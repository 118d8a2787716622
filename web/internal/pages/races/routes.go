// Package races serves races, events and challenges.
package races

import (
	"live2048/web/internal/coaching"
	"live2048/web/internal/contest"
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
	round, series := change(h.changeRace), change(h.changeSeries)
	r.Get("/races", h.newRacePage)
	r.Form("/races", h.createRace, h.showRaceForm)
	r.Get("/races/:key", h.racePage)
	r.Socket("/races/:key/ws", h.raceSocket)
	r.Get("/races/:key/qr", h.raceQR)
	r.Form("/races/:key/join", h.joinRace, h.showRace)
	r.Form("/races/:key/start", round.by((*contest.Race).Start), h.showRace)
	r.Form("/races/:key/leave", h.leaveRace, h.showRace)
	r.Form("/races/:key/back", h.backToOrdinaryGame, nil)
	r.Form("/races/:key/rematch", h.rematch, h.showRace)
	r.Form("/races/:key/rival", h.inviteCoach, h.showRace)
	r.Form("/races/:key/door", h.setDoor, h.showRace)
	r.Form("/races/:key/places", round.setPlaces, h.showRace)
	r.Form("/races/:key/end", round.by((*contest.Race).End), h.showRace)
	r.Get("/races/:key/remove", h.removalPage)
	r.Form("/races/:key/remove", h.removeEntrant, h.showRace)
	r.Get("/races/:key/standings", h.standingsPage)
	r.Get("/races/:key/results.csv", h.resultsFile)
	r.Get("/join", h.joinByCode)
	r.Get("/join/:code", h.joinByCode)

	r.Get("/events/:key", h.seriesPage)
	r.Get("/events/:key/present", h.presentRound)
	r.Form("/events/:key/places", series.setPlaces, h.showSeries)
	r.Form("/events/:key/leave", series.by(always((*contest.Race).GiveUpSeat)), h.showSeries)
	r.Get("/events/:key/members/:number", h.memberPage)
	r.Form("/events/:key/members/:number/name", h.renameMember, h.showMember)
	r.Form("/events/:key/members/:number/remove", h.onMember((*contest.Race).RemoveMember), h.showMember)
	r.Form("/events/:key/members/:number/readmit", h.onMember((*contest.Race).Readmit), h.showMember)

	r.Form("/games/:key/challenge", h.createChallenge, nil)
	r.Get("/challenges/:key", h.challengePage)
	r.Get("/challenges/:key/qr", h.challengeQR)
	r.Form("/challenges/:key/name", h.nameChallenge, h.showChallenge)
	r.Form("/challenges/:key/try", h.tryAskedChallenge, h.showChallenge)

	r.Post("/api/races", h.apiRaceForm(h.createRace, "rules", "size", "goal", "name", "places", "host", "rival", "start"))
	r.Get("/api/races/:key", h.apiRace)
	r.Socket("/api/races/:key/ws", h.apiRaceSocket)
	r.Post("/api/races/:key/join", h.apiRaceForm(h.joinRace, "name"))
	r.Post("/api/races/:key/start", h.apiRaceForm(round.by((*contest.Race).Start)))
	r.Post("/api/races/:key/leave", h.apiRaceForm(round.by(always((*contest.Race).Leave))))
	r.Post("/api/races/:key/end", h.apiRaceForm(round.by((*contest.Race).End)))
	r.Post("/api/races/:key/rematch", h.apiRaceForm(h.rematch, "name", "goal", "rules", "size"))
}
