// Package learning holds the rules for what a player has learnt: which puzzle comes
// next, when a mistake comes back, whether they are getting better, and what to do now.
package learning

import (
	"slices"
	"time"

	"live2048/game"
	"live2048/game/coach/rival"
	"live2048/game/drill"
	"live2048/game/habit"
	"live2048/web/internal/play"
	"live2048/web/internal/study"
)

const day = 24 * time.Hour

// A Learner is all that is known of one player's learning.
type Learner struct {
	Tries    Tries
	Finished map[string]play.Time // lessons by their names, and drills by DrillName
	Repeats  Repeats
	Results  []Result // the newest first
}

// DrillName returns the name under which a drill is finished.
func DrillName(d *drill.Drill) string { return "drill-" + d.Name }

// A Step is one thing to do next.
type Step struct {
	Kind StepKind
	Name string // of the lesson or the drill
}

// A StepKind is a kind of exercise.
type StepKind string

// The kinds of step.
const (
	RepeatStep StepKind = "repeat"
	LessonStep StepKind = "lesson"
	DrillStep  StepKind = "drill"
	TodayStep  StepKind = "today" // the puzzle of the day
	PuzzleStep StepKind = "puzzle"
)

// NextStep returns the most useful thing for the learner to do now.
func (l *Learner) NextStep(now play.Time) Step {
	form := l.Form()
	lesson := slices.IndexFunc(study.Lessons, func(lesson study.Lesson) bool { return l.Finished[lesson.Name] == 0 })
	// The lessons are not pressed on someone who plays well, or has gone past them to the puzzles.
	wantsLessons := form.Level != rival.Hard && form.Level != rival.Expert && (lesson > 0 || len(l.Tries) == 0)
	today := PuzzleOfTheDay(now)
	switch d := drillFor(form); {
	case len(l.Repeats.Due(now)) > 0:
		return Step{Kind: RepeatStep}
	case lesson >= 0 && wantsLessons:
		return Step{LessonStep, study.Lessons[lesson].Name}
	case d != nil && now.Sub(l.Finished[DrillName(d)]) > 3*day:
		return Step{DrillStep, d.Name}
	case l.Tries.Of(today.Number) == nil && today.Grade <= l.Tries.Grade()+1:
		return Step{Kind: TodayStep}
	default:
		return Step{Kind: PuzzleStep}
	}
}

// drillFor returns the drill for the weakest habit, or for getting past 1024. It may be nil.
func drillFor(form Form) *drill.Drill {
	if weakest, ok := habit.Weakest(form.Habits); ok || form.Top == game.WinningTile-1 {
		return drill.For(weakest)
	}
	return nil
}
