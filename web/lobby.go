package web

import (
	"context"
	"net/http"

	"live2048/templates"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
	"live2048/web/internal/socket"
)

func (h *watchPages) lobbyPage(c *Context) error {
	lobby, err := h.hub.Lobby.Read(c.ctx(), "")
	if err != nil {
		return err
	}
	player, err := c.visitor()
	if err != nil {
		return err
	}
	return c.show(http.StatusOK, templates.LobbyPage(c.page(), profileOf(player), lobbyOf(&lobby, h.now())))
}

func (h *watchPages) lobbySocket(c *Context) error {
	feed, err := h.hub.Lobby.Open(context.Background(), "") // at no one client's cost
	if err != nil {
		return err
	}
	l := c.language()
	return h.sockets.accept(c, socket.Tab{}, &feedSubject[live.Lobby]{feed: feed, add: func(f *frame, latest *live.Snapshot[live.Lobby]) error {
		return f.addShared(&latest.Renderings, l, func(own *frame) error { return own.add(templates.LobbyFrame(l, lobbyOf(&latest.Value, h.now()))) })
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
