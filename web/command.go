package web

import (
	"context"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"live2048/game"
	"live2048/game/coach"
	"live2048/templates"
	"live2048/web/internal/live"
)

// ping changes nothing. Pages send it to learn whether their socket is alive.
const ping = "ping"

// maxCommandBytes is more than any command needs, and enough to quote a wrong one.
const maxCommandBytes = 96

const commandNames = "left, right, up, down, continue, undo, hint, auto N, stop, new, ping"

// An answer is what a command has come to, besides the new state.
type answer struct {
	refusal *problem
	hint    *coach.Advice
}

// obey carries out a player's command, whichever way it has come.
func (s *server) obey(ctx context.Context, table *live.Table, from client, by live.Actor, command string) answer {
	if len(command) <= maxCommandBytes {
		command = strings.TrimSpace(command) // line-based clients end it with a newline
	}
	var a answer
	var err error
	switch direction, isMove := game.ParseDirection(command); {
	case isMove:
		err = table.Move(ctx, by, direction)
	case command == "continue":
		err = table.Continue(ctx, by)
	case command == "undo":
		err = table.Undo(ctx, by)
	case command == "hint":
		a.hint = new(coach.Advice)
		*a.hint, err = table.Hint(ctx, by, s.coach)
	case strings.HasPrefix(command, "auto "):
		err = s.autoplay(ctx, table, by, strings.TrimPrefix(command, "auto "))
	case command == "stop":
		table.StopAutoplay(by.Follower)
	case command == "new":
		if err = s.limits.spend(from, newGame); err == nil {
			err = table.Restart(ctx, by)
		}
	case command != ping:
		err = refuse(http.StatusBadRequest, "unknown_command", quote(command), commandNames)
	}
	if err != nil {
		return answer{refusal: s.explain(err)}
	}
	return a
}

func (s *server) autoplay(ctx context.Context, table *live.Table, by live.Actor, speed string) error {
	perSecond, _ := strconv.Atoi(speed)
	switch {
	case !slices.Contains(templates.AutoplaySpeeds(), perSecond):
		return refuse(http.StatusBadRequest, "speed", quote(speed))
	case by.Follower == nil:
		return refuse(http.StatusBadRequest, "needs_socket")
	}
	return table.Autoplay(ctx, by, s.coach, perSecond)
}
