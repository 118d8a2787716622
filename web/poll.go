package web

import (
	"encoding/json"
	"errors"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"live2048/web/internal/play"
	"live2048/web/internal/socket"
)

// poll answers a page whose network blocks sockets, with the time, the browser's player and its frames.
func (s *server) poll(c echo.Context, tab socket.Tab, subject socket.Subject) error {
	poll, err := s.askedPoll(c)
	if err != nil {
		subject.Close()
		return err
	}
	var frames []string
	err = outOfTurn(c, func() (err error) { // a command has a share of its own
		frames, err = s.sockets.Poll(c.Request(), subject, tab, poll)
		return err
	})
	if errors.Is(err, socket.ErrGone) {
		return errLink
	} else if err != nil {
		return err
	}
	body, err := json.Marshal(map[string]any{"now": s.now(), "player": s.playerTag(c), "frames": frames})
	if err != nil {
		return err
	}
	return send(c, http.StatusOK, echo.MIMEApplicationJSON, body, func() []byte { return compress(body) })
}

func (s *server) askedPoll(c echo.Context) (poll socket.Poll, err error) {
	if err := parseForm(c); err != nil {
		return poll, err
	}
	form := c.Request().PostForm
	serial, serialErr := strconv.Atoi(form.Get("serial"))
	ack, ackErr := strconv.Atoi(form.Get("ack"))
	commands, games := form["do"], form["game"]
	if errors.Join(serialErr, ackErr) != nil || len(commands) != len(games) || len(commands) > socket.MaxPolledCommands {
		return poll, errForm
	}
	if until, err := strconv.ParseInt(form.Get("until"), 10, 64); err == nil && play.Time(until) < s.now() {
		return poll, errTooLate
	}
	poll = socket.Poll{Serial: serial, Ack: ack, Last: form.Has("last")}
	for i, text := range commands {
		poll.Commands = append(poll.Commands, socket.Command{Text: text, Game: games[i]})
	}
	return poll, nil
}
