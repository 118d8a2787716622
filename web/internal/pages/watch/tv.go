package watch

import (
	"context"
	"errors"
	"io"

	"live2048/web/internal/feed"
	"live2048/web/internal/frames"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
	"live2048/web/internal/request"
	"live2048/web/internal/socket"
	"live2048/web/internal/store"
)

func (h *Pages) tvPage(c *request.Context) error {
	lobby, err := h.Lobby.Read(c.Ctx(), "")
	if err != nil {
		return err
	}
	table, _, err := h.openOnTV(c.Ctx(), &lobby)
	if errors.Is(err, store.ErrNotFound) {
		return h.showWatched(c, nil, lobby.Exhibition, play.Public, "/watch/tv")
	} else if err != nil {
		return err
	}
	defer table.Close()
	return h.showWatched(c, table, table.View(), play.Public, "/watch/tv")
}

// openOnTV opens the table that the TV shows, and returns its public link. If that
// player has withdrawn, the best game takes over. With none it fails with store.ErrNotFound.
func (h *Pages) openOnTV(ctx context.Context, lobby *feed.Lobby) (*live.Table, string, error) {
	choices := []feed.OnTV{lobby.TV}
	for i := range lobby.Games {
		choices = append(choices, feed.OnTV{PlayerID: lobby.Games[i].Game.PlayerID, PublicLink: lobby.Games[i].PublicLink})
	}
	for _, choice := range choices {
		if choice.PlayerID == 0 {
			continue
		}
		if table, _, err := h.openWatched(ctx, choice.PlayerID, choice.PublicLink); !errors.Is(err, store.ErrNotFound) {
			return table, choice.PublicLink, err
		}
	}
	return nil, "", store.ErrNotFound
}

func (h *Pages) tvSocket(c *request.Context) error {
	opened, err := h.Lobby.Open(context.Background(), "") // at no one client's cost
	if err != nil {
		return err
	}
	return h.Sockets.Accept(c, socket.Tab{}, &tvSubject{pages: h, feed: opened, exhibition: h.Sockets.FollowTable(nil, frames.EncoderFor(c, h.chanceSource(c)))})
}

// A tvSubject is a spectator who is led from one table to the next by the lobby.
type tvSubject struct {
	pages    *Pages
	feed     *feed.Feed[feed.Lobby]
	socket   socket.Follower
	watching *spectatorSubject
	// exhibition writes the coach's game, while there is no table to watch.
	exhibition frames.TableSubject
	seen       *feed.Snapshot[feed.Lobby]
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

func (tv *tvSubject) Handle(command socket.Command) {
	if tv.watching != nil {
		tv.watching.Handle(command)
	} else {
		tv.exhibition.Answer = frames.SpectatorAnswer(command)
	}
}

func (tv *tvSubject) HasChanged() bool {
	latest := tv.feed.Latest()
	return (latest != tv.seen && !tv.shows(latest.Value.TV.PublicLink)) || (tv.watching != nil && tv.watching.HasChanged())
}

// shows reports whether the TV follows a public link. While that is not the
// lobby's choice, it chooses again at each change of the lobby.
func (tv *tvSubject) shows(link string) bool { return tv.watching != nil && tv.watching.link == link }

func (tv *tvSubject) WriteFrame(w io.Writer, ack int) error {
	latest := tv.feed.Latest()
	lobby, unchanged := &latest.Value, latest == tv.seen
	tv.seen = latest
	if tv.watching != nil && (unchanged || tv.shows(lobby.TV.PublicLink)) {
		if err := tv.watching.WriteFrame(w, ack); !errors.Is(err, socket.ErrGone) {
			return err
		}
	}
	switch table, link, err := tv.pages.openOnTV(context.Background(), lobby); {
	case errors.Is(err, store.ErrNotFound):
		tv.lookAway()
		return tv.exhibition.Write(w, lobby.Exhibition, play.Public, ack)
	case err != nil:
		return err
	case tv.shows(link):
		table.Close()
	default:
		tv.lookAway()
		tv.exhibition.Sent = nil
		tv.watching = &spectatorSubject{TableSubject: tv.pages.Sockets.FollowTable(table, tv.exhibition.Frames), link: link}
		tv.watching.Follow(tv.socket)
	}
	return tv.watching.WriteFrame(w, ack)
}
