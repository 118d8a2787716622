package web

import (
	"net/http"

	"live2048/web/internal/coaching"
)

// routes gives each feature the parts that it needs, and adds its routes.
func (s *server) routes() http.Handler {
	sockets := &sockets{set: s.sockets, store: s.store, now: s.site.now}
	commands := &commands{coach: s.coach, autoplays: s.autoplays}
	r := newRouter(s.site, s.observeRequests)
	for _, feature := range []interface{ Routes(*router) }{
		&playPages{store: s.store, hub: s.hub, coach: s.coach, sockets: sockets, commands: commands, explain: s.site.explain},
		&watchPages{store: s.store, hub: s.hub, coach: s.coach, now: s.site.now, sockets: sockets},
		&gamesPages{store: s.store, hub: s.hub, coach: s.coach, reviews: s.reviews, faults: s.faults, quota: s.quota},
		&coachPages{coach: s.coach, reviews: s.reviews},
		&trainingPages{coach: s.coach, reviews: s.reviews},
		&racesPages{store: s.store, hub: s.hub, ghosts: s.ghosts, now: s.site.now, sockets: sockets},
		&ranksPages{store: s.store, yardsticks: &coaching.Yardsticks{}},
		&accountPages{store: s.store, hub: s.hub},
	} {
		feature.Routes(r)
	}
	r.get(assetRoute, serveAsset)
	r.get("/manifest.webmanifest", manifest)
	r.get("/favicon.ico", favicon)
	r.get("/time", tellTime)
	r.get("/healthz", s.health)
	return r
}

func (s *server) health(c *Context) error {
	if err := s.db.Check(c.ctx()); err != nil {
		s.faults.Report("check the health", err)
		return c.String(http.StatusServiceUnavailable, "moves cannot be stored\n")
	}
	return c.String(http.StatusOK, "ok\n")
}
