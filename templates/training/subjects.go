package training

import (
	"live2048/game"
	"live2048/game/coach"
	"live2048/game/coach/rival"
	"live2048/game/puzzle"
	"live2048/game/reason"
	"live2048/templates/advice"
	"live2048/templates/board"
	"live2048/templates/i18n"
	"live2048/templates/ui"
)

// A Lesson asks for one move at each of its steps.
type Lesson struct{ Name, Following string }

func (s *Lesson) title(l *i18n.Language) string { return advice.LessonText(l, s.Name, "title") }

func (s *Lesson) text(l *i18n.Language, e *Exercise, part string) string {
	return advice.LessonText(l, s.Name, ui.Decimal(e.Step)+"."+part)
}

func (s *Lesson) ask(l *i18n.Language, e *Exercise) words {
	return words{headline: s.text(l, e, "task"), about: s.text(l, e, "about")}
}

// answer tells the chances only where they are its reason for a no.
func (s *Lesson) answer(l *i18n.Language, e *Exercise, a *Attempt) words {
	w := words{a.headline(l), s.text(l, e, "miss"), a.shortfall(l, "")}
	if a.Right {
		w.about = s.text(l, e, "why")
	} else if a.Fact.Kind != reason.None {
		w.about = a.against(l)
	}
	return w
}

func (s *Lesson) nextLabel(l *i18n.Language, _ *Exercise) string {
	if s.Following == "" {
		return l.Text("learn.done")
	}
	return l.Text("learn.next", advice.LessonText(l, s.Following, "title"))
}

// against gives the reason for a no, without naming the move that is being looked for.
func (a *Attempt) against(l *i18n.Language) string {
	if a.Fact.Kind == reason.None {
		return advice.NoSimpleReason(l, a.Move.Direction, l.Text("exercise.another"))
	}
	return advice.FactInWords(l, "reason.against.", &a.Fact, l.Text("exercise.another"))
}

// shortfall compares the attempt's chance with the best, if it is clearly lower.
func (a *Attempt) shortfall(l *i18n.Language, level rival.Level) string {
	own, best := a.Advice.Options[a.Move.Direction].Chance, a.Advice.Options[a.Advice.Best].Chance
	if best-own <= coach.Margin {
		return ""
	}
	return l.Text("exercise.chances", advice.WhoseChance(l, level, a.Advice.Goal), l.Chance(own), l.Chance(best))
}

// A Mistake is a board on which a game went wrong.
type Mistake struct {
	Played game.Direction
	Level  rival.Level
	Goal   game.Tile // may be empty
	// These are set if it is tried again from its review.
	InGame *advice.Mistake
	Review string
}

func (*Mistake) title(l *i18n.Language) string { return l.Text("retry.title") }

func (s *Mistake) ask(l *i18n.Language, e *Exercise) words {
	if e.Played > 0 {
		return words{headline: l.Count("retry.more", int64(e.Length-e.Played)), about: l.Text("retry.so_far")}
	}
	w := words{headline: l.Text("retry.find"), about: l.Text("retry.went_wrong")}
	if s.InGame == nil && s.Goal != game.Empty {
		w.headline = l.Text("retry.find_for", ui.TileValues[s.Goal])
	}
	if s.InGame != nil {
		w = words{headline: l.Text("retry.task", l.Number(int64(s.InGame.Move))), about: advice.Sentences(w.about, s.InGame.Cost(l))}
	}
	if e.Length > 1 {
		w.about = advice.Sentences(w.about, l.Text("retry.play_on"))
	}
	return w
}

func (s *Mistake) answer(l *i18n.Language, e *Exercise, a *Attempt) words {
	d := a.Move.Direction
	w := words{a.headline(l), a.against(l), a.shortfall(l, s.Level)}
	switch {
	case !a.Right && e.Played == 0 && d == s.Played:
		w.headline = l.Text("retry.again", board.DirectionName(l, d))
	case !a.Right:
	case e.Played > 1:
		w.about, w.note = l.Text("retry.kept_up"), ""
	case a.Fact.Kind != reason.None:
		w.about = advice.FactSentence(l, &a.Fact, d)
	case d != s.Played:
		w.about = l.Text("reason.subtle.for", advice.MoveName(l, d), advice.MoveName(l, s.Played))
	default:
		w.about = l.Text("reason.even")
	}
	if w.note == "" && a.Advice.Goal != game.Empty {
		w.note = l.Text("exercise.chance", advice.WhoseChance(l, s.Level, a.Advice.Goal), l.Chance(a.Advice.Options[d].Chance))
	}
	return w
}

func (*Mistake) nextLabel(l *i18n.Language, _ *Exercise) string { return l.Text("retry.done") }

// A Puzzle is played to its end, against the most awkward tiles.
type Puzzle struct {
	puzzle.Puzzle
	Link     string // to share; empty if it has come back
	IsTodays bool
	// These are set once it has just been tried for the first time.
	Streak    int
	ComesBack bool
}

func (s *Puzzle) title(l *i18n.Language) string {
	if s.IsTodays {
		return l.Text("puzzle.today")
	}
	return l.Text("puzzle.numbered", s.Number)
}

func (s *Puzzle) task(l *i18n.Language, left int) string {
	if left < s.Moves {
		return l.Text("puzzle.rest."+string(s.Kind), ui.TileValues[s.Tile], l.Count("puzzle.more", int64(left)))
	}
	return l.Text("puzzle.task."+string(s.Kind), ui.TileValues[s.Tile], l.Count("outcome.moves", int64(left)))
}

func (s *Puzzle) ask(l *i18n.Language, e *Exercise) words {
	w := words{s.task(l, s.Moves-e.Played), l.Text("puzzle.about"), l.Text("puzzle.grade", s.Grade, puzzle.Grades)}
	if e.Played > 0 {
		w.about = l.Text("puzzle.so_far")
	}
	if s.ComesBack {
		w.note = l.Text("puzzle.comes_back")
	}
	return w
}

func (s *Puzzle) answer(l *i18n.Language, e *Exercise, a *Attempt) words {
	w := words{headline: a.headline(l), about: l.Text("puzzle.solved."+string(s.Kind), ui.TileValues[s.Tile], l.Count("outcome.moves", int64(e.Played)))}
	if !a.Right {
		w.about = s.refutation(l, e, a)
	}
	switch {
	case s.ComesBack:
		w.note = l.Text("puzzle.comes_back")
	case a.Right && !a.Shown:
		if w.headline = l.Text("puzzle.solved"); s.Streak > 1 {
			w.note = l.Text("puzzle.streak", s.Streak)
		}
	}
	return w
}

// refutation tells which tile defeats a move, and how.
func (s *Puzzle) refutation(l *i18n.Language, e *Exercise, a *Attempt) string {
	const cols = 4
	goal, left := ui.TileValues[s.Tile], l.Count("puzzle.more", int64(s.Moves-e.Played-1))
	if a.Move.Tile == game.Empty {
		return l.Text("puzzle.missed", goal)
	}
	tile := l.Text("puzzle.tile", ui.TileValues[a.Move.Tile], a.Move.Cell/cols+1, a.Move.Cell%cols+1)
	switch {
	case s.Kind == puzzle.Survive && a.Proof.Lasts == 0:
		return l.Text("puzzle.locks", tile)
	case s.Kind == puzzle.Survive && a.Proof.Lasts == 1:
		return l.Text("puzzle.locks_next", tile)
	case s.Kind == puzzle.Survive:
		return l.Text("puzzle.traps", tile, l.Count("puzzle.more", int64(a.Proof.Lasts)))
	case a.Proof.Hopeless:
		return l.Text("puzzle.hopeless", tile, goal, left)
	default:
		return l.Text("puzzle.spoils", tile, goal, left)
	}
}

func (*Puzzle) nextLabel(l *i18n.Language, _ *Exercise) string { return l.Text("puzzle.next") }

// A Drill is played with real new tiles, until its aim is reached or its moves are used up.
type Drill struct {
	Name string
	Top  game.Tile // of its start
}

func (s *Drill) title(l *i18n.Language) string { return advice.DrillText(l, s.Name, "title") }

func (s *Drill) ask(l *i18n.Language, e *Exercise) words {
	return words{
		l.Text("drill."+s.Name+".task", ui.TileValues[s.Top], ui.TileValues[s.Top+1]),
		advice.DrillText(l, s.Name, "tip"), l.Count("drill.left", int64(e.Length-e.Played)),
	}
}

func (s *Drill) answer(l *i18n.Language, e *Exercise, a *Attempt) words {
	switch {
	case a.Right:
		return words{headline: l.Text("drill.reached", l.Count("outcome.moves", int64(e.Played))), about: l.Text("drill.repeat")}
	case e.Board.Board.Stuck():
		return words{headline: l.Text("drill.stuck"), about: advice.DrillText(l, s.Name, "tip")}
	default:
		return words{headline: l.Text("drill.used_up"), about: advice.DrillText(l, s.Name, "tip")}
	}
}

func (*Drill) nextLabel(l *i18n.Language, _ *Exercise) string { return l.Text("drill.next") }
