package training

import (
	"time"

	"live2048/game"
	"live2048/game/coach/rival"
	"live2048/game/habit"
	"live2048/game/puzzle"
	"live2048/templates/advice"
	"live2048/templates/i18n"
	"live2048/templates/ui"
)

// Home is what Learn shows of one player.
type Home struct {
	Next Step

	Today                   puzzle.Puzzle
	TodayTried, TodaySolved bool
	Solved, Grade           int

	Repeats, Due int
	Wait         time.Duration // until the first is due
	Form         Form

	Lessons, Drills []Card
}

// A Card stands for a lesson or a drill in their list.
type Card struct {
	Name     string
	Board    game.Board
	Finished bool
}

// A Step is the one thing to do next.
type Step struct {
	Kind, Name string // the name is a lesson's or a drill's
	Due        int    // repeats
	Path       string
}

func (s Step) title(l *i18n.Language) string {
	switch s.Kind {
	case "repeat":
		return l.Count("next.repeat", int64(s.Due))
	case "lesson":
		return l.Text("habit.lesson", advice.LessonText(l, s.Name, "title"))
	case "drill":
		return l.Text("drill.named", advice.DrillText(l, s.Name, "title"))
	default:
		return l.Text("next." + s.Kind)
	}
}

func (s Step) reason(l *i18n.Language) string {
	switch s.Kind {
	case "lesson":
		return advice.LessonText(l, s.Name, "about")
	case "drill":
		return advice.DrillText(l, s.Name, "why")
	default:
		return l.Text("next." + s.Kind + ".why")
	}
}

// A Form is what is usual in some games.
type Form struct {
	Games  int
	Top    game.Tile
	Score  int64
	Level  rival.Level // may be empty
	Habits []habit.Habit
}

// Progress tells whether a player is getting better.
type Progress struct {
	Next Step

	Verdict     string
	Before, Now Form // that the verdict compares
	Missing     int  // the games that it still needs

	Form                 Form // of the recent games
	Tried, Solved, Grade int
	Weeks                []Week // the newest first
	Rules                string // of the games, if there are any
	MostGames            int
}

// A Week is a player's games and puzzles from a Monday on.
type Week struct {
	Start time.Time
	Form
	Tried, Solved int
}

func (v *Progress) evidence(l *i18n.Language) string {
	if v.Verdict == "few" {
		return l.Count("progress.missing", int64(v.Missing))
	}
	return advice.Sentences(
		l.Text("progress.compared", v.Now.Games, l.Number(v.Now.Score), l.Number(v.Before.Score)), l.Text("progress."+v.Verdict+".about"))
}

// chart returns that of the usual scores, if two weeks have any.
func (v *Progress) chart(l *i18n.Language) (c ui.Chart, ok bool) {
	var starts []time.Time
	for i := len(v.Weeks) - 1; i >= 0; i-- {
		if w := &v.Weeks[i]; w.Games > 0 {
			c.Values, c.Rings, starts = append(c.Values, float64(w.Score)), append(c.Rings, len(starts)), append(starts, w.Start)
			c.Top = max(c.Top, float64(w.Score))
		}
	}
	if len(starts) < 2 {
		return c, false
	}
	first, last := starts[0], starts[len(starts)-1]
	for _, start := range starts {
		c.Across = append(c.Across, float64(start.Sub(first))/float64(last.Sub(first)))
	}
	c.TopLabel, c.Left, c.Right = l.Number(int64(c.Top)), ui.Day(first), ui.Day(last)
	c.About = l.Text("progress.chart", l.Number(int64(c.Values[0])), l.Number(int64(c.Values[len(starts)-1])))
	return c, true
}
