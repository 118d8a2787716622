package web

import (
	"context"
	"net/http"

	"github.com/labstack/echo/v4"

	"live2048/templates"
	"live2048/web/internal/contest"
)

// shownTries is how many of the latest tries a challenge's page lists.
const shownTries = 200

func (s *server) createChallenge(c echo.Context) (string, error) {
	ctx := c.Request().Context()
	g, err := s.ownGame(c)
	if err != nil {
		return "", err
	}
	name, err := s.offeredName(c)
	if err == nil {
		name, err = cleanName(name)
	}
	if err != nil {
		return "", err
	}
	var key string
	err = s.ghosts.Make(c.Request().Context(), func() (err error) {
		key, err = s.store.CreateChallenge(ctx, g, name)
		return err
	})
	return templates.ChallengePath(key), ifMissing(err, errGame)
}

func (s *server) challenge(c echo.Context, key string) (*contest.Challenge, error) {
	challenge, err := s.store.Challenge(c.Request().Context(), key)
	return &challenge, ifMissing(err, errChallenge)
}

func (s *server) challengePage(c echo.Context) error { return s.showChallenge(c, http.StatusOK, "") }

func (s *server) showChallenge(c echo.Context, status int, refusal string) error {
	c.Response().Header().Set("X-Robots-Tag", "noindex")
	challenge, err := s.challenge(c, c.Param("key"))
	if err != nil {
		return err
	}
	id, err := s.visitorID(c)
	if err != nil {
		return err
	}
	ghost := challenge.Ghost
	shown := &templates.Challenge{
		Key: challenge.Key, Maker: challenge.Name, Own: id == challenge.MakerID, Site: s.addresses.share(c.Request()), Refusal: refusal,
		Mode:  templates.Mode{Rules: ghost.End.Rules, Size: ghost.End.Board.Size(), Assisted: ghost.Kind.Assisted, Program: ghost.Kind.Program},
		Score: ghost.End.Score, Moves: ghost.End.Moves, Top: ghost.End.Board.Top(),
	}
	if shown.Name, err = s.offeredName(c); err == nil {
		shown.Tries, err = s.triesFor(c.Request().Context(), challenge, id)
	}
	if err != nil {
		return err
	}
	return render(c, status, templates.ChallengePage(s.page(c), shown))
}

// triesFor returns everyone's tries for a challenge's maker, and for anyone else their own.
func (s *server) triesFor(ctx context.Context, challenge *contest.Challenge, playerID int64) (shown []templates.Try, err error) {
	whose := playerID
	switch playerID {
	case 0:
		return nil, nil
	case challenge.MakerID:
		whose = 0
	}
	tries, err := s.store.Tries(ctx, challenge.Key, whose, shownTries)
	for i := range tries {
		try := &tries[i]
		shown = append(shown, templates.Try{Racer: racerOf(&try.Entrant), RaceKey: try.RaceKey, At: try.At.UTC(), Own: try.Entrant.PlayerID == playerID})
	}
	return shown, err
}

func (s *server) nameChallenge(c echo.Context) (string, error) {
	key := c.Param("key")
	name, err := cleanName(c.FormValue("name"))
	if err == nil {
		err = s.changePlayer(c, func(ctx context.Context, id int64) error { return s.store.NameChallenge(ctx, key, id, name) })
	}
	return templates.ChallengePath(key), ifMissing(err, errChallenge)
}

func (s *server) tryAskedChallenge(c echo.Context) (string, error) {
	return s.tryChallenge(c, c.Param("key"), &contest.Race{})
}

// tryChallenge starts a race against a challenge's ghost, for a player who may come from an earlier try.
func (s *server) tryChallenge(c echo.Context, key string, from *contest.Race) (string, error) {
	challenge, err := s.challenge(c, key)
	if err != nil {
		return "", err
	}
	return s.enterRace(c, from, func(ctx context.Context, playerID int64, name string) (string, error) {
		return s.store.TryChallenge(ctx, challenge, playerID, name)
	})
}

func (s *server) challengeQR(c echo.Context) error {
	challenge, err := s.challenge(c, c.Param("key"))
	if err != nil {
		return err
	}
	return s.sendQR(c, templates.ChallengePath(challenge.Key))
}
