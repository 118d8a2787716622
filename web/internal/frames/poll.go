package frames

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"

	"github.com/labstack/echo/v4"

	"live2048/web/internal/limit"
	"live2048/web/internal/play"
	"live2048/web/internal/problem"
	"live2048/web/internal/request"
	"live2048/web/internal/socket"
	"live2048/web/internal/store"
)

// poll answers a page whose network blocks sockets, with the time, the browser's player and its frames.
func (s *Sockets) poll(c *request.Context, tab socket.Tab, subject socket.Subject) error {
	poll, err := askedPoll(c)
	if err == nil {
		err = s.admitPoll(c, tab, poll)
	}
	if err != nil {
		subject.Close()
		return err
	}
	frames, continued, err := s.Set.Poll(c.Request(), subject, tab, poll)
	if errors.Is(err, socket.ErrGone) {
		return problem.ErrNoLink
	} else if err != nil {
		return err
	}
	if continued || bringsKeys(tab, poll) { // it has been counted as a socket's messages are
		limit.Refund(c.Ctx(), limit.Request)
	}
	body, err := json.Marshal(map[string]any{"now": s.Now(), "player": c.PlayerTag(), "frames": frames})
	if err != nil {
		return err
	}
	return c.Send(http.StatusOK, echo.MIMEApplicationJSON, body)
}

// bringsKeys reports whether a request has commands that may change a game.
func bringsKeys(tab socket.Tab, poll socket.Poll) bool {
	return tab.PlayerID != 0 && !poll.Last && slices.ContainsFunc(poll.Commands, func(command socket.Command) bool { return command.Text != ping })
}

// admitPoll refuses a request that its page has given up on, and one whose commands may have been
// played. Browsers repeat a request by themselves, and any server may get it, so the database keeps count.
func (s *Sockets) admitPoll(c *request.Context, tab socket.Tab, poll socket.Poll) error {
	if bringsKeys(tab, poll) {
		id := sha256.Sum256(fmt.Appendf(nil, "poll %d %s", tab.PlayerID, tab.Name))
		err := s.Store.ReceivePoll(c.Ctx(), id[:], poll.Serial, s.Now().Add(request.ReceiptLife))
		if errors.Is(err, store.ErrReceived) {
			return socket.ErrRepeated
		} else if err != nil {
			return err
		}
	}
	if until, err := strconv.ParseInt(c.Request().PostFormValue("until"), 10, 64); err == nil && play.Time(until) < s.Now() {
		return problem.ErrTooLate
	}
	return nil
}

func askedPoll(c *request.Context) (poll socket.Poll, err error) {
	if err := c.ParseForm(); err != nil {
		return poll, err
	}
	form := c.Request().PostForm
	serial, serialErr := strconv.ParseUint(form.Get("serial"), 10, 64)
	ack, ackErr := strconv.Atoi(form.Get("ack"))
	commands, games := form["do"], form["game"]
	if errors.Join(serialErr, ackErr) != nil || len(commands) != len(games) || len(commands) > socket.MaxPolledCommands {
		return poll, problem.ErrForm
	}
	poll = socket.Poll{Serial: serial, Ack: ack, Last: form.Has("last")}
	for i, text := range commands {
		poll.Commands = append(poll.Commands, socket.Command{Text: text, Game: games[i]})
	}
	return poll, nil
}
