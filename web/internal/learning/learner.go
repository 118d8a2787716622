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
	Finished map[string]play.Time // lessons by their names, and drills by DrillName or FailedDrillName
	Repeats  Repeats
	Results  []Result // the newest first
}

// DrillName returns the name under which a drill is finished.
func DrillName(d *drill.Drill) string { return "drill-" + d.Name }

// FailedDrillName returns the name under which a drill is played to its end without reaching its aim.
func FailedDrillName(d *drill.Drill) string { return "failed-" + d.Name }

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
	// Nothing is pressed on someone who has passed it over for the puzzles, nor are lessons on someone who plays well.
	var puzzledAt, taughtAt play.Time
	if len(l.Tries) > 0 {
		puzzledAt = l.Tries[len(l.Tries)-1].At
	}
	if lesson > 0 {
		taughtAt = l.Finished[study.Lessons[lesson-1].Name]
	}
	wantsLessons := form.Level != rival.Hard && form.Level != rival.Expert && puzzledAt <= taughtAt
	today := PuzzleOfTheDay(now)
	switch d := drillFor(form); {
	case len(l.Repeats.Due(now)) > 0:
		return Step{Kind: RepeatStep}
	case lesson >= 0 && wantsLessons:
		return Step{LessonStep, study.Lessons[lesson].Name}
	case d != nil && now.Sub(l.Finished[DrillName(d)]) > 3*day && now.Sub(max(l.Finished[FailedDrillName(d)], puzzledAt)) > day/2:
		return Step{DrillStep, d.Name}
	case l.Tries.Of(today.Number) == nil && today.Grade <= l.Tries.Grade()+1:
		return Step{Kind: TodayStep}
	default:
		return Step{Kind: PuzzleStep}
	}
}

// drillFor returns the drill for the weakest habit, or for getting past 1024. It may be nil.
func drillFor(form Form) *drill.Drill {
	if weakest, ok := habit.Weakest(form.Habits); ok {
		return drill.For(weakest)
	}
	if form.Top == game.WinningTile-1 {
		return drill.Named(drill.Finish)
	}
	return nil
}
