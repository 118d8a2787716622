package frames

import (
	"context"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"live2048/game"
	"live2048/game/reason"
	"live2048/web/internal/assist"
	"live2048/web/internal/coaching"
	"live2048/web/internal/limit"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
	"live2048/web/internal/problem"
	"live2048/web/internal/socket"
	"live2048/web/internal/store"
)

const commandNames = "left, right, up, down, continue, undo, hint, auto N, stop, new, ping"

// Commands carries out what players send.
type Commands struct {
	Store     *store.Store
	Coach     *coaching.Pool
	Autoplays *assist.Autoplays
}

// Run carries out a player's command, whichever way it has come.
func (s *Commands) Run(ctx context.Context, table *live.Table, by live.Actor, command string) (hint *reason.Analysis, err error) {
	defer limit.Pause(ctx)() // commands have queues of their own
	if len(command) <= socket.MaxCommandBytes {
		command = strings.TrimSpace(command) // line-based clients end it with a newline
	}
	direction, isMove := game.ParseDirection(command)
	if takesOver := isMove || command == "undo" || command == "new" || command == "stop"; takesOver && by.IsFor(table.View()) {
		s.Autoplays.Stop(table)
	}
	switch command {
	case "stop", ping:
		return nil, nil
	case "hint": // it waits in the queue for hints
		if err := s.refuseOwnBoard(ctx, table.View()); err != nil {
			return nil, err
		}
		advice, err := assist.Hint(ctx, s.Coach, table, by)
		if err != nil {
			return nil, err
		}
		return &advice, nil
	}
	slot, err := limit.Take(ctx, limit.Commands, 1)
	if err != nil {
		return nil, err
	}
	defer slot.Release()
	switch {
	case isMove:
		err = table.Move(ctx, by, direction)
	case command == "continue":
		err = table.Continue(ctx, by)
	case command == "undo":
		err = table.Undo(ctx, by)
	case strings.HasPrefix(command, "auto "):
		err = s.autoplay(ctx, table, by, strings.TrimPrefix(command, "auto "))
	case command == "new":
		err = table.Restart(ctx, by)
	default:
		err = problem.New(http.StatusBadRequest, "unknown_command", problem.Quote(command), commandNames)
	}
	return nil, err
}

func (s *Commands) autoplay(ctx context.Context, table *live.Table, by live.Actor, speed string) error {
	perSecond, _ := strconv.Atoi(speed) // 0 is no speed
	switch {
	case !slices.Contains(assist.Speeds(), perSecond):
		return problem.New(http.StatusBadRequest, "speed", problem.Quote(speed))
	case by.Follower == nil:
		return problem.New(http.StatusBadRequest, "needs_socket")
	}
	if err := s.refuseOwnBoard(ctx, table.View()); err != nil {
		return err
	}
	return s.Autoplays.Start(ctx, table, by, perSecond)
}

// refuseOwnBoard keeps a practice game from getting the advice for another game of its player's, which would stay unmarked.
func (s *Commands) refuseOwnBoard(ctx context.Context, view *live.View) error {
	if view.Game.Origin != play.Practice {
		return nil
	}
	g, err := s.Store.BarringGame(ctx, view.ID, view.Game.State().Board)
	if g != nil {
		return problem.OwnBoard(g)
	}
	return err
}
