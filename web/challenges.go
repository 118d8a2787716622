package web

import (
	"context"
	"net/http"

	"live2048/templates"
	"live2048/web/internal/contest"
)

// shownTries is how many of the latest tries a challenge's page lists.
const shownTries = 200

func (h *racesPages) createChallenge(c *Context) (string, error) {
	ctx := c.ctx()
	g, err := c.ownGame()
	if err != nil {
		return "", err
	}
	name, err := h.offeredName(c)
	if err == nil {
		name, err = cleanName(name)
	}
	if err != nil {
		return "", err
	}
	var key string
	err = h.ghosts.Make(c.ctx(), func() (err error) {
		key, err = h.store.CreateChallenge(ctx, g, name)
		return err
	})
	return templates.ChallengePath(key), ifMissing(err, errGame)
}

func (h *racesPages) challenge(c *Context, key string) (*contest.Challenge, error) {
	challenge, err := h.store.Challenge(c.ctx(), key)
	return &challenge, ifMissing(err, errChallenge)
}

func (h *racesPages) challengePage(c *Context) error { return h.showChallenge(c, http.StatusOK, "") }

func (h *racesPages) showChallenge(c *Context, status int, refusal string) error {
	c.Response().Header().Set("X-Robots-Tag", "noindex")
	challenge, err := h.challenge(c, c.Param("key"))
	if err != nil {
		return err
	}
	id, err := c.visitorID()
	if err != nil {
		return err
	}
	ghost := challenge.Ghost
	shown := &templates.Challenge{
		Key: challenge.Key, Maker: challenge.Name, Own: id == challenge.MakerID, Site: c.share(), Refusal: refusal,
		Mode:  templates.Mode{Rules: ghost.End.Rules, Size: ghost.End.Board.Size(), Assisted: ghost.Kind.Assisted, Program: ghost.Kind.Program},
		Score: ghost.End.Score, Moves: ghost.End.Moves, Top: ghost.End.Board.Top(),
	}
	if shown.Name, err = h.offeredName(c); err == nil {
		shown.Tries, err = h.triesFor(c.ctx(), challenge, id)
	}
	if err != nil {
		return err
	}
	return c.show(status, templates.ChallengePage(c.page(), shown))
}

// triesFor returns everyone's tries for a challenge's maker, and for anyone else their own.
func (h *racesPages) triesFor(ctx context.Context, challenge *contest.Challenge, playerID int64) (shown []templates.Try, err error) {
	whose := playerID
	switch playerID {
	case 0:
		return nil, nil
	case challenge.MakerID:
		whose = 0
	}
	tries, err := h.store.Tries(ctx, challenge.Key, whose, shownTries)
	for i := range tries {
		try := &tries[i]
		shown = append(shown, templates.Try{Racer: racerOf(&try.Entrant), RaceKey: try.RaceKey, At: try.At.UTC(), Own: try.Entrant.PlayerID == playerID})
	}
	return shown, err
}

func (h *racesPages) nameChallenge(c *Context) (string, error) {
	key := c.Param("key")
	name, err := cleanName(c.FormValue("name"))
	if err == nil {
		err = c.changePlayer(func(ctx context.Context, id int64) error { return h.store.NameChallenge(ctx, key, id, name) })
	}
	return templates.ChallengePath(key), ifMissing(err, errChallenge)
}

func (h *racesPages) tryAskedChallenge(c *Context) (string, error) {
	return h.tryChallenge(c, c.Param("key"), &contest.Race{})
}

// tryChallenge starts a race against a challenge's ghost, for a player who may come from an earlier try.
func (h *racesPages) tryChallenge(c *Context, key string, from *contest.Race) (string, error) {
	challenge, err := h.challenge(c, key)
	if err != nil {
		return "", err
	}
	return h.enterRace(c, from, func(ctx context.Context, playerID int64, name string) (string, error) {
		return h.store.TryChallenge(ctx, challenge, playerID, name)
	})
}

func (h *racesPages) challengeQR(c *Context) error {
	challenge, err := h.challenge(c, c.Param("key"))
	if err != nil {
		return err
	}
	return c.sendQR(templates.ChallengePath(challenge.Key))
}
