package training

import (
	"live2048/game"
	"live2048/game/coach"
	"live2048/game/coach/rival"
	"live2048/game/reason"
	"live2048/templates/advice"
	"live2048/templates/board"
	"live2048/templates/i18n"
	"live2048/templates/ui"
)

// An Exercise asks for one move: a step of a lesson, or a game's mistake to do better than.
type Exercise struct {
	board.Study
	Step, Steps int // counted from 1
	Analyse     string

	// One of these is set.
	Lesson  string
	Mistake *advice.Mistake

	Review string // that lists the mistake

	Attempt           *Attempt // nil while the move is asked for
	Retry, Show, Next string
	NextLesson        string // where Next leads from the last step, if to a lesson
}

// An Attempt is a move that was tried, or shown.
type Attempt struct {
	Move         game.Direction
	Right, Shown bool
	Fact         reason.Fact // its reason, if it has one
	Advice       coach.Advice
}

func (e *Exercise) title(l *i18n.Language) string {
	if e.Mistake != nil {
		return l.Text("retry.title")
	}
	return advice.LessonText(l, e.Lesson, "title")
}

func (e *Exercise) state() string {
	switch {
	case e.Attempt == nil:
		return "asked"
	case e.Attempt.Shown:
		return "shown"
	case e.Attempt.Right:
		return "right"
	default:
		return "wrong"
	}
}

// headline and explanation are the task, or the answer to an attempt.
func (e *Exercise) headline(l *i18n.Language) string {
	switch a := e.Attempt; {
	case a == nil && e.Mistake != nil:
		return l.Text("retry.task", l.Number(int64(e.Mistake.Move)))
	case a == nil:
		return advice.LessonText(l, e.Lesson, ui.Decimal(e.Step)+".task")
	case e.Mistake != nil && a.Move == e.Mistake.Played:
		return l.Text("retry.again", board.DirectionName(l, a.Move))
	default:
		return l.Text("exercise."+e.state(), board.DirectionName(l, a.Move))
	}
}

func (e *Exercise) explanation(l *i18n.Language) string {
	switch a := e.Attempt; {
	case a == nil && e.Mistake != nil:
		return l.Text("retry.played", board.DirectionName(l, e.Mistake.Played)) + " " + e.Mistake.Cost(l)
	case a == nil:
		return advice.LessonText(l, e.Lesson, ui.Decimal(e.Step)+".about")
	case a.Right && e.Mistake == nil:
		return advice.LessonText(l, e.Lesson, ui.Decimal(e.Step)+".why")
	case a.Fact.Kind == reason.None && e.Mistake == nil:
		return advice.LessonText(l, e.Lesson, ui.Decimal(e.Step)+".miss")
	case a.Fact.Kind == reason.None && a.Right:
		return l.Text("reason.subtle.for", advice.MoveName(l, a.Move), advice.MoveName(l, e.Mistake.Played))
	case a.Fact.Kind == reason.None:
		return advice.NoSimpleReason(l, a.Move, l.Text("exercise.another"))
	case a.Right:
		return advice.FactSentence(l, &a.Fact, a.Move)
	default: // without naming the move that is being looked for
		return advice.FactInWords(l, "reason.against.", &a.Fact, l.Text("exercise.another"))
	}
}

// chances compares the attempt with the best move. A lesson tells them only where they are its reason for a no.
func (e *Exercise) chances(l *i18n.Language) string {
	a := e.Attempt
	if a == nil || a.Advice.Goal == game.Empty {
		return ""
	}
	var level rival.Level
	if e.Mistake != nil {
		level = e.Mistake.Level
	}
	whose, own, best := advice.WhoseChance(l, level, a.Advice.Goal), a.Advice.Options[a.Move].Chance, a.Advice.Options[a.Advice.Best].Chance
	switch {
	case best-own > reason.Margin:
		return l.Text("exercise.chances", whose, l.Chance(own), l.Chance(best))
	case e.Mistake != nil:
		return l.Text("exercise.chance", whose, l.Chance(own))
	default:
		return ""
	}
}

func (e *Exercise) nextLabel(l *i18n.Language) string {
	switch {
	case e.Step < e.Steps:
		return l.Text("exercise.next")
	case e.Mistake != nil:
		return l.Text("retry.done")
	case e.NextLesson != "":
		return l.Text("learn.next", advice.LessonText(l, e.NextLesson, "title"))
	default:
		return l.Text("learn.done")
	}
}

// A LessonCard stands for a lesson in their list.
type LessonCard struct {
	Name  string
	Board game.Board
}
