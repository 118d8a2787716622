package training

import (
	"time"

	"github.com/a-h/templ"

	"live2048/game"
	"live2048/game/coach"
	"live2048/game/puzzle"
	"live2048/game/reason"
	"live2048/templates/board"
	"live2048/templates/i18n"
	"live2048/templates/ui"
)

// An Exercise asks for a move, or answers one.
type Exercise struct {
	board.Study
	Subject Subject
	Repeat  *Repeat // if it has come back

	Step, Steps    int      // its place among several, from 1, if it has one
	Played, Length int      // the right moves so far, and the most that it takes
	Attempt        *Attempt // nil while no move has been answered

	Analyse, Retry, Show, Next string
	Leaves                     bool // Next is a page of its own
}

// A Subject is a kind of exercise: a Lesson, a Mistake, a Puzzle or a Drill.
type Subject interface {
	title(l *i18n.Language) string
	// ask words the task, and answer an attempt that has ended it or gone wrong.
	ask(l *i18n.Language, e *Exercise) words
	answer(l *i18n.Language, e *Exercise, a *Attempt) words
	nextLabel(l *i18n.Language, e *Exercise) string
	// links stand below the controls.
	links(p ui.Page, e *Exercise) templ.Component
}

type words struct{ headline, about, note string }

// An Attempt is a move that was tried, or shown.
type Attempt struct {
	Move               game.Move // with its new tile, if it has one
	Right, Done, Shown bool
	Fact               reason.Fact // its reason, if it has one
	Advice             coach.Advice
	Proof              puzzle.Answer
}

// A Repeat tells how far an exercise that comes back has been learnt.
type Repeat struct {
	Solved, Of int
	Wait       time.Duration // until it comes again, once it has been answered
	Others     int           // that are due
}

// asks reports whether the board waits for a move.
func (e *Exercise) asks() bool { return e.Attempt == nil || (e.Attempt.Right && !e.Attempt.Done) }

// turn differs for each move that is judged, so that a double tap gives only one answer. In a drill, quick taps are meant.
func (e *Exercise) turn() string {
	if _, isDrill := e.Subject.(*Drill); isDrill {
		return ""
	}
	return ui.Decimal(e.Played)
}

func (e *Exercise) state() string {
	switch a := e.Attempt; {
	case a != nil && a.Shown:
		return "shown"
	case e.asks():
		return "asked"
	case a.Right:
		return "right"
	default:
		return "wrong"
	}
}

func (e *Exercise) title(l *i18n.Language) string {
	if e.Repeat != nil {
		return l.Text("repeat.title")
	}
	return e.Subject.title(l)
}

func (e *Exercise) head(p ui.Page) ui.Head {
	head := p.Head(e.title(p.Language))
	if s, isPuzzle := e.Subject.(*Puzzle); isPuzzle && s.Link != "" {
		head.Description, head.Picture = s.task(p.Language, s.Moves)+". "+p.Text("puzzle.preview"), ui.PuzzlePath(s.Number)+"/preview.png"
	}
	return head
}

func (e *Exercise) words(l *i18n.Language) (w words) {
	if e.asks() {
		w = e.Subject.ask(l, e)
	} else {
		w = e.Subject.answer(l, e, e.Attempt)
	}
	if a := e.Attempt; a != nil && a.Shown && !a.Done {
		w.about = l.Text("exercise.was", board.DirectionName(l, a.Move.Direction))
	}
	switch r := e.Repeat; {
	case r == nil:
	case e.asks():
		w.note = l.Text("repeat.turned", r.Solved, r.Of)
	case r.Solved == r.Of:
		w.note = l.Text("repeat.learnt")
	case r.Wait > 0:
		w.note = l.Text("repeat.again", r.Solved, r.Of, waitWords(l, r.Wait))
	}
	return w
}

// spoken tells a screen reader the words and, where a move is asked for, the board.
func (e *Exercise) spoken(l *i18n.Language) string {
	w := e.words(l)
	text := w.headline + l.Text("exercise.stop") + w.about + " " + w.note
	switch a := e.Attempt; {
	case a != nil && e.asks() && !a.Shown && e.Length > puzzle.MostMoves: // in a long line, the task need not be told again
		return board.Narrate(l, board.Moved, &e.Board) + " " + w.note
	case a != nil && e.asks():
		return board.Narrate(l, board.Moved, &e.Board) + " " + text
	case a == nil:
		return text + " " + board.SpokenBoard(e.Board.Board)
	default:
		return text
	}
}

func (e *Exercise) nextLabel(l *i18n.Language) string {
	switch r := e.Repeat; {
	case r != nil && r.Others > 0:
		return l.Text("repeat.next", r.Others)
	case r != nil:
		return l.Text("repeat.finished")
	case e.Step < e.Steps:
		return l.Text("exercise.next")
	default:
		return e.Subject.nextLabel(l, e)
	}
}

func (a *Attempt) headline(l *i18n.Language) string {
	name := board.DirectionName(l, a.Move.Direction)
	switch {
	case a.Shown:
		return l.Text("exercise.shown", name)
	case a.Right:
		return l.Text("exercise.right", name)
	default:
		return l.Text("exercise.wrong", name)
	}
}

// waitWords says how long from now, to the nearest hour or day.
func waitWords(l *i18n.Language, wait time.Duration) string {
	const day = 24 * time.Hour
	if wait < 36*time.Hour {
		return l.Count("repeat.hours", max(int64(wait.Round(time.Hour)/time.Hour), 1))
	}
	return l.Count("repeat.days", int64(wait.Round(day)/day))
}
