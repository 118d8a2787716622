package play

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strings"

	"live2048/web/internal/frames"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
	"live2048/web/internal/request"
	"live2048/web/internal/socket"
	"live2048/web/internal/store"
)

func (h *Pages) playSocket(c *request.Context) error {
	table, err := c.OwnTable()
	if err != nil {
		return err
	}
	// Copies, so that the socket does not keep the request's memory.
	param := func(name string) string {
		const longest = 32
		value := c.QueryParam(name)
		return strings.Clone(value[:min(len(value), longest)])
	}
	return h.Sockets.Accept(c, socket.Tab{PlayerID: table.View().ID, Name: param("tab")}, &playerSubject{
		pages: h, TableSubject: h.Sockets.FollowTable(table, frames.EncoderFor(c, nil)),
		ctx: c.Background(), program: c.IsProgram(), token: strings.Clone(c.Token()), only: param("game"),
	})
}

// A playerSubject is a player's own games.
type playerSubject struct {
	frames.TableSubject
	pages   *Pages
	ctx     context.Context // of the request that opened the socket
	program bool
	// only, if not empty, is the key of the one game that the socket is about, current or not.
	only string

	token    string
	signOuts int64 // the player's, when the token was last checked
}

func (p *playerSubject) Follow(s socket.Follower) { p.FollowAs(s, live.AsPlayer) }

func (p *playerSubject) Close() {
	p.pages.Commands.Autoplays.Leave(p.Table.View().ID, p.Socket)
	p.TableSubject.Close()
}

func (p *playerSubject) Handle(command socket.Command) {
	err := p.checkToken(p.Table.View())
	if err == nil {
		by := live.Actor{Game: cmp.Or(command.Game, p.only), Program: p.program, Follower: p.Socket}
		p.Answer.Hint, err = p.pages.Commands.Run(p.ctx, p.Table, by, command.Text)
	}
	if err != nil && !errors.Is(err, socket.ErrGone) {
		p.Answer.Refusal = p.pages.Explain(err)
	}
}

func (p *playerSubject) WriteFrame(w io.Writer, ack int) error {
	view := p.Latest()
	err := p.checkToken(view)
	if err == nil && p.only != "" && p.only != view.Game.Key {
		view, err = p.viewOfOnly(view)
	}
	if err != nil {
		return err
	}
	return p.Write(w, view, play.Owner, ack)
}

// checkToken fails with socket.ErrGone once the socket's token no longer proves the player.
func (p *playerSubject) checkToken(view *live.View) error {
	if view.Gone {
		return socket.ErrGone
	}
	if view.SignOuts == p.signOuts {
		return nil
	}
	_, err := p.pages.Store.PlayerByToken(context.Background(), p.token)
	if errors.Is(err, store.ErrRetired) || errors.Is(err, store.ErrNotFound) {
		return socket.ErrGone
	}
	if err == nil {
		p.signOuts = view.SignOuts
	}
	return err
}

// viewOfOnly returns a view with the socket's game in place of the current one.
func (p *playerSubject) viewOfOnly(current *live.View) (*live.View, error) {
	g, err := p.pages.Store.GameByKey(context.Background(), p.only)
	if errors.Is(err, store.ErrNotFound) || (err == nil && g.PlayerID != current.ID) {
		return nil, socket.ErrGone
	}
	return &live.View{Player: store.Player{ID: current.ID, Game: g, Link: current.Link, Race: current.Race}}, err
}
