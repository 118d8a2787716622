package web

import (
	"context"
	"net/http"

	"github.com/labstack/echo/v4"

	"live2048/templates"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
	"live2048/web/internal/socket"
)

func (s *server) lobbyPage(c echo.Context) error {
	lobby, err := s.hub.Lobby.Read(c.Request().Context(), "")
	if err != nil {
		return err
	}
	player, err := s.visitor(c)
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, templates.LobbyPage(s.page(c), profileOf(player), lobbyOf(&lobby, s.now())))
}

func (s *server) lobbySocket(c echo.Context) error {
	feed, err := s.hub.Lobby.Open(context.Background(), "") // at no one client's cost
	if err != nil {
		return err
	}
	l := language(c)
	return s.accept(c, socket.Tab{}, &feedSubject[live.Lobby]{feed: feed, add: func(f *frame, latest *live.Snapshot[live.Lobby]) error {
		return f.addShared(&latest.Renderings, l, func(own *frame) error { return own.add(templates.LobbyFrame(l, lobbyOf(&latest.Value, s.now()))) })
	}})
}

func lobbyOf(lobby *live.Lobby, now play.Time) templates.Lobby {
	slots := make([]templates.LobbyGame, live.LobbySize)
	for i := range lobby.Games {
		shown := &lobby.Games[i]
		slots[i] = templates.LobbyGame{
			Name: shown.Name, Path: watchPath(shown.PublicLink), Board: new(boardOf(&shown.Game, play.Public, now)), Mode: modeOf(&shown.Game),
		}
	}
	return templates.Lobby{Games: slots, Exhibition: new(boardOf(&lobby.Exhibition.Game, play.Public, now))}
}
