package web

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"live2048/templates"
	"live2048/web/internal/live"
)

func (s *server) watchPage(c echo.Context) error {
	table, err := s.watchedTable(c)
	if err != nil {
		return err
	}
	defer table.Close()
	shown := tableOf(table.View(), live.Spectator)
	c.Response().Header().Set("X-Robots-Tag", "noindex")
	return render(c, http.StatusOK, templates.WatchPage(s.page(c), &shown, watchPath(c.Param("link"))+"/ws"))
}

func (s *server) watchSocket(c echo.Context) error {
	table, err := s.watchedTable(c)
	if err != nil {
		return err
	}
	frames := s.encoderFor(c, live.Spectator)
	return s.attach(c, &tableSubject{table: table, role: live.Spectator, link: strings.Clone(c.Param("link")), frames: frames})
}

func (s *server) watchedTable(c echo.Context) (*live.Table, error) {
	id, err := s.watchedID(c)
	if err != nil {
		return nil, err
	}
	table, err := s.hub.Open(c.Request().Context(), id)
	if err == nil && !table.View().IsWatchedBy(c.Param("link")) {
		table.Close()
		return nil, errLink
	}
	return table, err
}

// watchedID returns the player whom the link in the path follows.
func (s *server) watchedID(c echo.Context) (int64, error) {
	id, err := s.store.PlayerByLink(c.Request().Context(), c.Param("link"))
	return id, ifMissing(err, errLink)
}
