package races

import (
	"context"
	"errors"
	"net/http"

	"live2048/templates/board"
	templates "live2048/templates/races"
	"live2048/templates/ui"
	"live2048/web/internal/contest"
	"live2048/web/internal/plain"
	"live2048/web/internal/problem"
	"live2048/web/internal/request"
	"live2048/web/internal/store"
)

// shownTries is how many of the latest tries a challenge's page lists.
const shownTries = 200

func (h *Pages) createChallenge(c *request.Context) (string, error) {
	ctx := c.Ctx()
	g, err := c.OwnGame()
	if err != nil {
		return "", err
	}
	name, err := h.offeredName(c)
	if err == nil {
		name, err = plain.Name(name)
	}
	if err != nil {
		return "", err
	}
	if err := contest.MayChallenge(g, h.Now()); err != nil {
		return "", err
	}
	key, err := h.Store.ChallengeKey(ctx, g)
	if errors.Is(err, store.ErrNotFound) {
		var ghost *contest.Ghost
		if ghost, err = h.Ghosts.OfGame(ctx, g); err == nil {
			key, err = h.Store.CreateChallenge(ctx, g, ghost, name)
		}
	}
	return ui.ChallengePath(key), problem.IfMissing(err, problem.ErrNoGame)
}

func (h *Pages) challenge(c *request.Context, key string) (*contest.Challenge, error) {
	challenge, err := h.Store.Challenge(c.Ctx(), key)
	return &challenge, problem.IfMissing(err, problem.ErrNoChallenge)
}

func (h *Pages) challengePage(c *request.Context) error { return h.showChallenge(c, http.StatusOK, "") }

func (h *Pages) showChallenge(c *request.Context, status int, refusal string) error {
	c.Response().Header().Set("X-Robots-Tag", "noindex")
	challenge, err := h.challenge(c, c.Param("key"))
	if err != nil {
		return err
	}
	id, err := c.VisitorID()
	if err != nil {
		return err
	}
	ghost := challenge.Ghost
	shown := &templates.Challenge{
		Key: challenge.Key, Maker: challenge.Name, Own: id == challenge.MakerID, Site: c.Share(), Refusal: refusal,
		Mode:  board.Mode{Rules: ghost.End.Rules, Size: ghost.End.Board.Size(), Assisted: ghost.Kind.Assisted, Program: ghost.Kind.Program},
		Score: ghost.End.Score, Moves: ghost.End.Moves, Top: ghost.End.Board.Top(),
	}
	if shown.Name, err = h.offeredName(c); err == nil {
		shown.Tries, err = h.triesFor(c.Ctx(), challenge, id)
	}
	if err != nil {
		return err
	}
	return c.Show(status, templates.ChallengePage(c.Page(), shown))
}

// triesFor returns everyone's tries for a challenge's maker, and for anyone else their own.
func (h *Pages) triesFor(ctx context.Context, challenge *contest.Challenge, playerID int64) (shown []templates.Try, err error) {
	whose := playerID
	switch playerID {
	case 0:
		return nil, nil
	case challenge.MakerID:
		whose = 0
	}
	tries, err := h.Store.Tries(ctx, challenge.Key, whose, shownTries)
	for i := range tries {
		try := &tries[i]
		racer := racerOf(&try.Entrant)
		racer.Name = try.Name
		shown = append(shown, templates.Try{Racer: racer, RaceKey: try.RaceKey, At: try.At.UTC(), Own: try.Entrant.PlayerID == playerID})
	}
	return shown, err
}

func (h *Pages) nameChallenge(c *request.Context) (string, error) {
	key := c.Param("key")
	name, err := plain.Name(c.FormValue("name"))
	if err == nil {
		err = c.ChangePlayer(func(ctx context.Context, id int64) error { return h.Store.NameChallenge(ctx, key, id, name) })
	}
	return ui.ChallengePath(key), problem.IfMissing(err, problem.ErrNoChallenge)
}

func (h *Pages) tryAskedChallenge(c *request.Context) (string, error) {
	return h.tryChallenge(c, c.Param("key"), &contest.Race{})
}

// tryChallenge starts a race against a challenge's ghost, for a player who may come from an earlier try.
func (h *Pages) tryChallenge(c *request.Context, key string, from *contest.Race) (string, error) {
	challenge, err := h.challenge(c, key)
	if err != nil {
		return "", err
	}
	name, err := h.offeredName(c)
	if id, _ := c.VisitorID(); from.Member(id) != nil {
		name = from.Member(id).Name
	}
	if err != nil {
		return "", err
	}
	return enterRace(c, name, func(ctx context.Context, n contest.Newcomer) (string, error) {
		return h.Store.TryChallenge(ctx, challenge, n.PlayerID, n.Name)
	})
}

func (h *Pages) challengeQR(c *request.Context) error {
	challenge, err := h.challenge(c, c.Param("key"))
	if err != nil {
		return err
	}
	return c.SendQR(ui.ChallengePath(challenge.Key))
}
