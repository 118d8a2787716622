package watch

import (
	"context"
	"net/http"

	templates "live2048/templates/watch"
	"live2048/web/internal/feed"
	"live2048/web/internal/frames"
	"live2048/web/internal/play"
	"live2048/web/internal/present"
	"live2048/web/internal/request"
	"live2048/web/internal/socket"
)

func (h *Pages) lobbyPage(c *request.Context) error {
	lobby, err := h.Lobby.Read(c.Ctx(), "")
	if err != nil {
		return err
	}
	player, err := c.Visitor()
	if err != nil {
		return err
	}
	return c.Show(http.StatusOK, templates.LobbyPage(c.Page(), present.Profile(player), lobbyOf(&lobby, h.Now())))
}

func (h *Pages) lobbySocket(c *request.Context) error {
	opened, err := h.Lobby.Open(context.Background(), "") // at no one client's cost
	if err != nil {
		return err
	}
	l := c.Language()
	return h.Sockets.Accept(c, socket.Tab{}, &frames.FeedSubject[feed.Lobby]{Feed: opened, Add: func(f *frames.Frame, latest *feed.Snapshot[feed.Lobby]) error {
		return f.AddShared(&latest.Renderings, l, func(own *frames.Frame) error {
			return own.Add(templates.LobbyFrame(l, lobbyOf(&latest.Value, h.Now())))
		})
	}})
}

func lobbyOf(lobby *feed.Lobby, now play.Time) templates.Lobby {
	slots := make([]templates.LobbyGame, feed.LobbySize)
	for i := range lobby.Games {
		shown := &lobby.Games[i]
		slots[i] = templates.LobbyGame{
			Name: shown.PublicName(), Path: present.WatchPath(shown.PublicLink), Board: new(present.Board(&shown.Game, play.Public, now)), Mode: present.Mode(&shown.Game),
		}
	}
	return templates.Lobby{Games: slots, Exhibition: new(present.Board(&lobby.Exhibition.Game, play.Public, now))}
}
