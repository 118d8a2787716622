package web

import (
	"net/http"

	"live2048/web/internal/coaching"
	"live2048/web/internal/feed"
	"live2048/web/internal/frames"
	"live2048/web/internal/pages/about"
	"live2048/web/internal/pages/account"
	"live2048/web/internal/pages/coach"
	"live2048/web/internal/pages/games"
	"live2048/web/internal/pages/play"
	"live2048/web/internal/pages/races"
	"live2048/web/internal/pages/ranks"
	"live2048/web/internal/pages/training"
	"live2048/web/internal/pages/watch"
	"live2048/web/internal/request"
)

// routes gives each feature the parts that it needs, and adds its routes.
func (s *Server) routes() http.Handler {
	sockets := &frames.Sockets{Set: s.Sockets, Store: s.Store, Now: s.Site.Now}
	commands := &frames.Commands{Store: s.Store, Coach: s.Coach, Autoplays: s.autoplays}
	levels := coaching.NewLevels(s.Store, s.Site.Now)
	r := request.NewRouter(s.Site, s.observeRequests)
	for _, feature := range []interface{ Routes(*request.Router) }{
		&play.Pages{Store: s.Store, Hub: s.Hub, Coach: s.Coach, Sockets: sockets, Commands: commands, Explain: s.Site.Explain},
		&watch.Pages{Store: s.Store, Hub: s.Hub, Lobby: s.lobby, Coach: s.Coach, Levels: levels, Now: s.Site.Now, Sockets: sockets},
		&games.Pages{Store: s.Store, Hub: s.Hub, Coach: s.Coach, Reviews: s.Reviews, Faults: s.faults, Quota: s.quota},
		&coach.Pages{Store: s.Store, Coach: s.Coach, Levels: levels, Reviews: s.Reviews},
		&training.Pages{Store: s.Store, Coach: s.Coach, Reviews: s.Reviews},
		&races.Pages{Store: s.Store, Races: feed.NewRaces(s.Store, s.Site.Now, s.faults), Ghosts: s.ghosts, Now: s.Site.Now, Sockets: sockets},
		&ranks.Pages{Store: s.Store, Yardsticks: &coaching.Yardsticks{}, AnyPace: s.Site.Limits == nil},
		&account.Pages{Store: s.Store, Hub: s.Hub},
		&about.Pages{Contact: s.config.Contact, BackupDays: s.config.backupDays()},
	} {
		feature.Routes(r)
	}
	r.Get("/time", tellTime)
	r.Get("/healthz", s.health)
	return r
}

func (s *Server) health(c *request.Context) error {
	if err := s.db.Check(c.Ctx()); err != nil {
		s.faults.Report("check the health", err)
		return c.String(http.StatusServiceUnavailable, "games cannot be read, or moves cannot be stored\n")
	}
	return c.String(http.StatusOK, "ok\n")
}

// tellTime answers a page that has lost track of the server's clock, with the milliseconds since 1970.
func tellTime(c *request.Context) error { return c.JSON(http.StatusOK, c.Now()) }
