package coach

import (
	"slices"
	"strings"

	"live2048/game"
	"live2048/game/habit"
	"live2048/game/story"
	"live2048/templates/advice"
	"live2048/templates/board"
	"live2048/templates/i18n"
	"live2048/templates/ui"
)

// A Story is a review by a level's chances.
type Story struct {
	*story.Story
	Turns    []Turn
	Patterns []story.Pattern
	Shown    board.Board // beside the graph
	SeeCoach bool        // the story has nothing to point at, and the coach has
	Stretch  int         // the moves in one answer of the replay's frames
}

// A Turn is a turning point with the boards at its ends.
type Turn struct {
	advice.Turn
	Before, After game.Board
}

// step returns the place of a listed mistake among the retries, from 1, and the mistake.
func (r *Review) step(move int) (int, *advice.Mistake) {
	i := slices.IndexFunc(r.Mistakes, func(m advice.Mistake) bool { return m.Move == move })
	return i + 1, &r.Mistakes[i]
}

func (r *Review) retryPath(step int) string {
	return ui.InView(ui.RetryPath(r.Board.Key, step), r.AskedLevel, r.AskedGoal)
}

// storyVerdict tells what decided a lost game. For the others, the coach's verdict says all there is.
func (r *Review) storyVerdict(l *i18n.Language) string {
	s, top := r.Story, ui.TileValues[r.Board.Board.Top()]
	var words string
	switch decisive := s.Decisive(); {
	case s.Made && r.Result == "lost" && s.Goal == story.MostGoal:
		return l.Text("story.made_most", ui.TileValues[s.Goal], l.Number(int64(s.Moves())))
	case s.Made && r.Result == "lost":
		return l.Text("story.made_then_lost", ui.TileValues[s.Goal], l.Number(int64(s.Moves())))
	case r.Result == "won", r.Result != "lost" && decisive == nil:
		return r.verdict(l)
	case decisive == nil:
		words = l.Text("story.undecided")
	default:
		turn := advice.Turn{TurningPoint: decisive, Story: s.Story}
		words = l.Text("story.decided", turn.Moves(l), turn.Happened(l))
	}
	switch {
	case r.AfterGoal:
		return l.Text("review.ending.after_goal", top, words)
	case r.Result != "lost":
		return advice.Sentences(l.Text("story.hopeless", ui.TileValues[s.Goal]), words)
	default:
		return words
	}
}

// focus returns the habit that cost most or, if none cost any chance, the first that is seldom kept.
func (r *Review) focus() (story.Focus, bool) {
	if focus, ok := r.Story.Focus(); ok {
		return focus, true
	}
	kind, ok := habit.Weakest(r.Habits)
	return story.Focus{Habit: kind}, ok
}

func fallsWords(l *i18n.Language, f story.Focus) string {
	if f.Times == 1 {
		return l.Text("story.one_fall", l.Number(int64(f.WorstMove)))
	}
	return l.Text("story.falls", f.Times, l.Number(int64(f.WorstMove)))
}

func (s *Story) chart(l *i18n.Language) ui.Chart {
	c := ui.Chart{
		Values: s.Chances, Top: 1, TopLabel: "100%", Left: l.Text("review.start"), Right: l.Text("review.move", l.Number(int64(s.Moves()))),
		About: l.Text("story.chart", l.Chance(s.Chances[0]), l.Chance(s.Chances[s.Moves()]), len(s.Turns)),
	}
	for _, t := range s.Turns {
		c.Bands = append(c.Bands, [2]int{t.From, t.To})
	}
	return c
}

// across returns where on the graph a turning point's number stands, from 0 to 1. It makes room for the next.
func (s *Story) across(i int) float64 {
	const room = 0.035
	middle := float64(s.Turns[i].From+s.Turns[i].To) / 2 / float64(s.Moves())
	if i+1 < len(s.Turns) {
		return max(min(middle, s.across(i+1)-room), room*float64(i))
	}
	return max(middle, room*float64(i))
}

// chanceWords returns all chances as the page shows them, for its script.
func (s *Story) chanceWords(l *i18n.Language) string {
	words := make([]string, len(s.Chances))
	for i, chance := range s.Chances {
		words[i] = l.Chance(chance)
	}
	return strings.Join(words, "|")
}

// whereWords names the board after so many moves, which for a script may be a placeholder.
func whereWords(l *i18n.Language, moves string) string {
	if moves == "0" {
		return l.Text("review.start")
	}
	return l.Text("story.after", moves)
}
