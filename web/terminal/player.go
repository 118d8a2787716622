package terminal

import (
	"context"
	"errors"
	"sync"

	"live2048/web/internal/api"
)

// A player is the user's identity on one server.
type player struct {
	*client
	file  tokenFile
	first api.Setup // of the first game, if a player has to be made

	mu    sync.Mutex
	token string // the last that worked
}

// connect opens the player's socket. It makes a new player only if there is no
// token, or the server says explicitly that it does not know it.
func (p *player) connect(ctx context.Context) (*socket, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.token != "" {
		if s, err := p.dialAs(ctx, p.token); !isRefusal(err, "token") {
			return s, err
		}
	}
	stored, err := p.file.load() // another terminal may have renewed it
	if err != nil {
		return nil, p.fileError(err)
	}
	if stored != "" && stored != p.token {
		if s, err := p.dialAs(ctx, stored); !isRefusal(err, "token") {
			return s, err
		}
	}

	var made api.Player
	if err = p.post(ctx, "/api/players", "", p.first, &made); err != nil {
		return nil, err
	}
	if !tokenShape.MatchString(made.Token) {
		return nil, p.notOurServer("no token")
	}
	if err = p.file.save(made.Token); err != nil {
		return nil, p.fileError(err)
	}
	s, err := p.dialAs(ctx, made.Token)
	if err == nil {
		s.isNewPlayer = stored != ""
	}
	return s, err
}

// dialAs opens a socket with a token, and remembers one that works. The caller holds mu.
func (p *player) dialAs(ctx context.Context, token string) (*socket, error) {
	s, err := p.dial(ctx, "/api/ws", token)
	if err == nil {
		p.token = token
	}
	return s, err
}

func (p *player) fileError(err error) error {
	return errors.New(p.language.Text("terminal.token_file", err))
}

// startGame begins a game, which then arrives on the socket.
func (p *player) startGame(ctx context.Context, setup api.Setup) error {
	p.mu.Lock()
	token := p.token
	p.mu.Unlock()
	return p.post(ctx, "/api/games", token, setup, new(api.State))
}
