package web

import (
	"context"
	"net/http"
	"strings"

	"live2048/game"
	"live2048/web/internal/live"
)

// ping changes nothing. Pages send it to learn whether their socket is alive.
const ping = "ping"

// maxCommandBytes is more than any command needs, and enough to quote a wrong one.
const maxCommandBytes = 96

const commandNames = "left, right, up, down, continue, undo, new, ping"

// obey carries out a player's command, whichever way it has come.
func (s *server) obey(ctx context.Context, table *live.Table, from client, by live.Actor, command string) error {
	if len(command) <= maxCommandBytes {
		command = strings.TrimSpace(command) // line-based clients end it with a newline
	}
	if direction, ok := game.ParseDirection(command); ok {
		return table.Move(ctx, by, direction)
	}
	switch command {
	case "continue":
		return table.Continue(ctx, by)
	case "undo":
		return table.Undo(ctx, by)
	case "new":
		if err := s.limits.spend(from, newGame); err != nil {
			return err
		}
		return table.Restart(ctx, by)
	case ping:
		return nil
	}
	return refuse(http.StatusBadRequest, "unknown_command", quote(command), commandNames)
}
