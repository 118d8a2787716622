package web

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"live2048/templates"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
	"live2048/web/internal/socket"
	"live2048/web/internal/store"
)

func (s *server) watchPage(c echo.Context) error {
	c.Response().Header().Set("X-Robots-Tag", "noindex")
	table, viewer, err := s.watchedTable(c)
	if errors.Is(err, errLink) && s.mayWait(c) {
		return render(c, http.StatusNotFound, templates.WaitingPage(s.page(c), waitingPath(c)))
	} else if err != nil {
		return err
	}
	defer table.Close()
	return s.showWatched(c, table.View(), viewer, watchPath(c.Param("link")))
}

// showWatched answers with the spectator's page that stands at a path.
func (s *server) showWatched(c echo.Context, view *live.View, viewer play.Viewer, path string) error {
	shown := templates.Watched{Table: tableOf(view, viewer, s.now()), Path: path}
	if chance := s.chanceSource(c); chance != nil {
		shown.Chance = new(chance(view))
	}
	return render(c, http.StatusOK, templates.WatchPage(s.page(c), &shown))
}

// bareBoardPage is the one page that other sites may frame. It has nothing to press.
func (s *server) bareBoardPage(c echo.Context) error {
	table, viewer, err := s.watchedTable(c)
	if err != nil && !errors.Is(err, errLink) {
		return err
	}
	c.Response().Header().Set("X-Robots-Tag", "noindex")
	c.Response().Header().Set("Content-Security-Policy", framablePolicy)
	if err != nil && s.mayWait(c) {
		return render(c, http.StatusNotFound, templates.BareWaitingPage(s.barePage(c), waitingPath(c)))
	} else if err != nil {
		return render(c, http.StatusNotFound, templates.NoBoardPage(s.barePage(c)))
	}
	defer table.Close()
	board := boardOf(&table.View().Game, viewer, s.now())
	return render(c, http.StatusOK, templates.BareBoardPage(s.barePage(c), &board, watchPath(c.Param("link"))+"/ws"))
}

func (s *server) watchSocket(c echo.Context) error {
	table, _, err := s.watchedTable(c)
	if err != nil {
		return err
	}
	return s.accept(c, socket.Tab{}, &spectatorSubject{s.followTable(table, s.encoderFor(c)), strings.Clone(c.Param("link"))})
}

func (s *server) watchedTable(c echo.Context) (*live.Table, play.Viewer, error) {
	id, err := s.watchedID(c)
	if err != nil {
		return nil, play.Public, err
	}
	table, viewer, err := s.openWatched(c.Request().Context(), id, c.Param("link"))
	return table, viewer, ifMissing(err, errLink)
}

// watchedID returns the player whom the link in the path follows.
func (s *server) watchedID(c echo.Context) (int64, error) {
	id, err := s.store.PlayerByLink(c.Request().Context(), c.Param("link"))
	return id, ifMissing(err, errLink)
}

// openWatched opens a player's table for the holder of a spectator link, or fails with store.ErrNotFound.
func (s *server) openWatched(ctx context.Context, playerID int64, link string) (*live.Table, play.Viewer, error) {
	table, err := s.hub.Open(ctx, playerID)
	if err != nil {
		return nil, play.Public, err
	}
	viewer, welcome := table.View().ViewerBy(link, s.now())
	if !welcome {
		table.Close()
		return nil, viewer, store.ErrNotFound
	}
	return table, viewer, nil
}

// A spectatorSubject is one player's games, for the holder of a spectator link.
type spectatorSubject struct {
	tableSubject
	link string
}

func (sp *spectatorSubject) Follow(s socket.Follower) { sp.follow(s, live.AsSpectator) }

func (sp *spectatorSubject) Obey(command socket.Command) { sp.answer = lookOnly(command) }

func (sp *spectatorSubject) WriteFrame(w io.Writer, ack int) error {
	view := sp.look()
	viewer, welcome := view.ViewerBy(sp.link, sp.server.now())
	if !welcome {
		return socket.ErrGone
	}
	return sp.write(w, view, viewer, ack)
}
