package web

import (
	"context"
	"errors"
	"io"
	"net/http"

	"github.com/labstack/echo/v4"

	"live2048/templates"
	"live2048/web/internal/limit"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
	"live2048/web/internal/socket"
	"live2048/web/internal/store"
)

func (s *server) tvPage(c echo.Context) error {
	lobby, err := s.hub.Lobby.Read(c.Request().Context(), "")
	if err != nil {
		return err
	}
	table, _, err := s.openOnTV(c.Request().Context(), &lobby)
	if errors.Is(err, socket.ErrGone) {
		player, err := s.visitor(c)
		if err != nil {
			return err
		}
		return render(c, http.StatusOK, templates.EmptyTVPage(s.page(c), profileOf(player)))
	}
	if err != nil {
		return err
	}
	defer table.Close()
	return render(c, http.StatusOK, templates.WatchPage(s.page(c), new(tableOf(table.View(), play.Public, s.now())), "/watch/tv/ws"))
}

// openOnTV opens the table that the TV shows, and returns its public link. If that
// player has withdrawn, the best game takes over. With none it fails with socket.ErrGone.
func (s *server) openOnTV(ctx context.Context, lobby *live.Lobby) (*live.Table, string, error) {
	choices := []live.OnTV{lobby.TV}
	for i := range lobby.Games {
		choices = append(choices, live.OnTV{PlayerID: lobby.Games[i].Game.PlayerID, PublicLink: lobby.Games[i].PublicLink})
	}
	for _, choice := range choices {
		if table, _, err := s.openWatched(ctx, choice.PlayerID, choice.PublicLink); !errors.Is(err, store.ErrNotFound) {
			return table, choice.PublicLink, err
		}
	}
	return nil, "", socket.ErrGone
}

func (s *server) tvSocket(c echo.Context) error {
	feed, err := s.hub.Lobby.Open(c.Request().Context(), "", limit.Account{}) // it is everyone's
	if err != nil {
		return err
	}
	return s.accept(c, socket.Tab{}, &tvSubject{server: s, feed: feed, frames: s.encoderFor(c)})
}

// A tvSubject is a spectator who is led from one table to the next by the lobby.
type tvSubject struct {
	server   *server
	feed     *live.Feed[live.Lobby]
	frames   encoder
	socket   socket.Follower
	named    string // the public link that the lobby last named
	watching *spectatorSubject
}

func (tv *tvSubject) Follow(s socket.Follower) {
	tv.socket = s
	tv.feed.Follow(s)
}

func (tv *tvSubject) Close() {
	tv.lookAway()
	tv.feed.Leave(tv.socket)
	tv.feed.Close()
}

func (tv *tvSubject) lookAway() {
	if tv.watching != nil {
		tv.watching.Close()
		tv.watching = nil
	}
}

func (tv *tvSubject) Obey(command socket.Command) {
	if tv.watching != nil {
		tv.watching.Obey(command)
	}
}

func (tv *tvSubject) HasNews() bool {
	return tv.watching == nil || tv.watching.HasNews() || tv.feed.Latest().Value.TV.PublicLink != tv.named
}

// WriteFrame fails with socket.ErrGone when nobody is left to show, and the page then loads afresh.
func (tv *tvSubject) WriteFrame(w io.Writer, ack int) error {
	lobby := &tv.feed.Latest().Value
	if tv.watching != nil && lobby.TV.PublicLink == tv.named {
		if err := tv.watching.WriteFrame(w, ack); !errors.Is(err, socket.ErrGone) {
			return err
		}
	}
	tv.lookAway()
	table, link, err := tv.server.openOnTV(context.Background(), lobby)
	if err != nil {
		return err
	}
	tv.named, tv.watching = lobby.TV.PublicLink, &spectatorSubject{tv.server.followTable(table, tv.frames), link}
	tv.watching.Follow(tv.socket)
	return tv.watching.WriteFrame(w, ack)
}
