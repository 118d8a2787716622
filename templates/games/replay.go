package games

import (
	"time"

	"live2048/game"
	"live2048/templates/board"
	"live2048/templates/i18n"
	"live2048/templates/ui"
)

// A Replay is a stored game, shown after one of its moves.
type Replay struct {
	Still        Still
	Mode         board.Mode
	Moves        int
	Stretch      int   // the moves in one answer of Stills
	Score        int64 // at the end
	PlayedAt     time.Time
	Timed        bool // some imported games hold no times
	Milestones   []Milestone
	URL          string // of the replay, for others
	Own          bool
	Closed       bool // it cannot be played on
	MayChallenge bool
	Notice       string // what an import of it has come to
	// These are nil unless the reader may see the review.
	Judgement *Judgement
	Timeline  *Timeline
	// Others see nothing of it, or only the moves up to its win.
	Private, PublicToWin bool
}

// A Still is a game after one of its moves.
type Still struct {
	Board         board.Board
	Took, Elapsed time.Duration // since the move before, and of play since the first
	Analysis      string        // where it opens on the analysis board
}

// A Milestone is the first making of a tile.
type Milestone struct {
	Tile    game.Tile
	Move    int
	Elapsed time.Duration
}

func (r *Replay) head(l *i18n.Language) ui.Head {
	score, picture := l.Number(r.Score), ui.GamePath(r.Still.Board.Key)+"/preview.png"
	if move := r.Still.Board.Moves; move < r.Moves {
		picture += "?move=" + ui.Decimal(move)
	}
	return ui.Head{
		Title:       l.Text("replay.heading", score) + " · live2048",
		Description: l.Text("replay.description", ui.SizeName(r.Mode.Size), score, l.Count("outcome.moves", int64(r.Moves))),
		Picture:     picture,
		Script:      "replay.js",
	}
}

func (s *Still) words(l *i18n.Language) string {
	if s.Board.Moves == 0 {
		return board.Narrate(l, board.Started, &s.Board)
	}
	return l.Text("direction."+s.Board.Last.Direction.String()) + ". " + board.Narrate(l, board.Moved, &s.Board)
}
