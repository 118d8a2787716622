package web

import (
	"context"
	"errors"
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"live2048/templates"
	"live2048/web/internal/live"
	"live2048/web/internal/store"
)

func (s *server) lobbyPage(c echo.Context) error {
	lobby, err := s.hub.Lobby.Read(c.Request().Context(), "")
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, templates.LobbyPage(s.page(c), s.isListed(c), showingsOf(&lobby)))
}

func (s *server) lobbySocket(c echo.Context) error {
	feed, err := s.hub.Lobby.Open(c.Request().Context(), "")
	if err != nil {
		return err
	}
	l := language(c)
	return s.attach(c, &feedSubject[live.Lobby]{feed: feed, show: func(lobby *live.Lobby) (any, func() templ.Component) {
		return l, func() templ.Component { return templates.LobbyFrame(l, showingsOf(lobby)) }
	}})
}

// showingsOf returns every place of the lobby, the free ones zero.
func showingsOf(lobby *live.Lobby) []templates.Showing {
	showings := make([]templates.Showing, live.LobbySize)
	for i := range lobby.Games {
		shown := &lobby.Games[i]
		showings[i] = templates.Showing{
			Name: shown.Name, Path: watchPath(shown.Handle), Board: new(boardOf(&shown.Game)), Mode: modeOf(&shown.Game),
		}
	}
	return showings
}

func (s *server) tvPage(c echo.Context) error {
	lobby, err := s.hub.Lobby.Read(c.Request().Context(), "")
	if err != nil {
		return err
	}
	table, _, err := s.openStar(c.Request().Context(), &lobby)
	if errors.Is(err, errGone) {
		return render(c, http.StatusOK, templates.EmptyTVPage(s.page(c), s.isListed(c)))
	}
	if err != nil {
		return err
	}
	defer table.Close()
	return render(c, http.StatusOK, templates.WatchPage(s.page(c), new(tableOf(table.View(), live.Spectator)), "/watch/tv/ws"))
}

// openStar opens the table that the TV shows, and returns its public link. If
// the star has withdrawn, the best game takes their place. With none it fails with errGone.
func (s *server) openStar(ctx context.Context, lobby *live.Lobby) (*live.Table, string, error) {
	candidates := []live.Star{lobby.Star}
	for i := range lobby.Games {
		candidates = append(candidates, live.Star{PlayerID: lobby.Games[i].Game.PlayerID, Handle: lobby.Games[i].Handle})
	}
	for _, star := range candidates {
		table, err := s.hub.Open(ctx, star.PlayerID)
		switch {
		case errors.Is(err, store.ErrNotFound):
		case err != nil:
			return nil, "", err
		case table.View().IsWatchedBy(star.Handle):
			return table, star.Handle, nil
		default:
			table.Close()
		}
	}
	return nil, "", errGone
}

func (s *server) tvSocket(c echo.Context) error {
	feed, err := s.hub.Lobby.Open(c.Request().Context(), "")
	if err != nil {
		return err
	}
	return s.attach(c, &tvSubject{server: s, feed: feed, frames: s.encoderFor(c, live.Spectator)})
}

// A tvSubject is a spectator who is led from one table to the next by the lobby.
type tvSubject struct {
	server   *server
	feed     *live.Feed[live.Lobby]
	frames   encoder
	follower live.Follower
	star     string // the handle that the lobby last named
	watching *tableSubject
}

func (tv *tvSubject) follow(f live.Follower) {
	tv.follower = f
	tv.feed.Follow(f)
}

func (tv *tvSubject) leave(f live.Follower) {
	tv.feed.Leave(f)
	tv.lookAway()
}

func (tv *tvSubject) lookAway() {
	if tv.watching != nil {
		tv.watching.leave(tv.follower)
		tv.watching.close()
		tv.watching = nil
	}
}

func (tv *tvSubject) close() { tv.feed.Close() }

func (tv *tvSubject) obey(_ live.Follower, command string) answer { return lookOnly(command) }

func (tv *tvSubject) hasNews() bool {
	return tv.watching == nil || tv.watching.hasNews() || tv.feed.Latest().Value.Star.Handle != tv.star
}

// encode fails with errGone when nobody is left to show, and the page then loads afresh.
func (tv *tvSubject) encode(f *frame, ack int, a answer) error {
	lobby := &tv.feed.Latest().Value
	if tv.watching == nil || lobby.Star.Handle != tv.star || tv.watching.isGone(tv.watching.table.View()) {
		tv.lookAway()
		table, link, err := tv.server.openStar(context.Background(), lobby)
		if err != nil {
			return err
		}
		tv.star, tv.watching = lobby.Star.Handle, &tableSubject{table: table, role: live.Spectator, link: link, frames: tv.frames}
		tv.watching.follow(tv.follower)
	}
	return tv.watching.encode(f, ack, a)
}
