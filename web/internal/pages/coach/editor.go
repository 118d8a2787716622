package coach

import (
	"cmp"
	"net/http"
	"strconv"

	"live2048/game"
	"live2048/templates/board"
	templates "live2048/templates/coach"
	"live2048/templates/ui"
	"live2048/web/internal/present"
	"live2048/web/internal/problem"
	"live2048/web/internal/request"
	"live2048/web/internal/study"
)

// askedTools reads the editor's tile and size. A size that is not given is zero.
func askedTools(c *request.Context) (brush game.Tile, size game.Size, err error) {
	text := cmp.Or(c.QueryParam("tile"), "2")
	value, err := strconv.ParseInt(text, 10, 64)
	brush, isTile := game.TileOf(value)
	if err != nil || !isTile || brush > game.MaxStartTile {
		return 0, size, problem.New(http.StatusBadRequest, "tile", problem.Quote(text))
	}
	if text = c.QueryParam("size"); text != "" {
		if size, err = game.ParseSize(text); err != nil {
			return 0, size, problem.New(http.StatusBadRequest, "size", problem.Quote(text))
		}
	}
	return brush, size, nil
}

// edited applies the editor's form. The line's moves stay for as long as its position does.
func edited(line study.Line, cellNumber string, brush game.Tile, size game.Size) study.Line {
	board := line.Board()
	if cell, err := strconv.Atoi(cellNumber); err == nil && cell >= 0 && cell < board.Size().Cells() {
		board = board.With(cell, brush)
	}
	if size.Valid() {
		board = study.Resized(board, size)
	}
	if board == line.Board() {
		return line
	}
	return study.Line{Rules: line.Rules, Start: board}
}

func fillEditor(view *templates.Analysis, line study.Line, earlier study.Earlier, brush game.Tile) {
	shown := line.Board()
	atLevel := func(path string) string { return ui.InView(path, string(view.AskedLevel), game.Empty) }
	editorOf := func(line study.Line, earlier study.Earlier) string {
		return atLevel(present.LinePath(line)) + editing + "&earlier=" + earlier.Text()
	}
	changeTo := func(b game.Board) string {
		return editorOf(study.Line{Rules: line.Rules, Start: b}, earlier.Leaving(shown, b))
	}
	view.Board, view.Address = *board.StillBoard(line.Rules, shown), editorOf(line, earlier)
	view.Editor = &templates.Editor{Brush: brush, Clear: changeTo(game.NewBoard(shown.Size())), Turn: changeTo(study.Turned(shown)), Earlier: earlier.Text()}
	if shown.Top() != game.Empty {
		view.Editor.Done = atLevel(present.LinePath(line))
	}
	if len(earlier) > 0 {
		view.Editor.Undo = editorOf(study.Line{Rules: line.Rules, Start: earlier[0]}, earlier[1:])
	}
}
