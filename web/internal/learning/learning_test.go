package learning

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"live2048/game"
	"live2048/game/coach/rival"
	"live2048/game/habit"
	"live2048/web/internal/play"
	"live2048/web/internal/study"
)

var wednesday = play.TimeOf(time.Date(2027, 1, 6, 12, 0, 0, 0, time.UTC))

func TestPlayersOfEverySkillSolveAboutThreeInFourAndMeetNoPuzzleTwice(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, skill := range []float64{3, 5, 7} { // the grade of which they solve half
		var tries Tries
		for range 400 {
			p, _ := tries.Next()
			if tries.Of(p.Number) != nil || (len(tries) == 0 && p.Grade != 1) {
				t.Fatalf("after %d tries comes %+v", len(tries), p)
			}
			tries = append(tries, Try{Puzzle: p.Number, Solved: random.Float64() < 1/(1+math.Exp(float64(p.Grade)-skill))})
		}
		if solved := tries.Solved(); solved < 270 || solved > 320 {
			t.Errorf("a player of skill %v has solved %d of 400", skill, solved)
		}
	}
}

func TestThePuzzleOfTheDayLastsADayAndDoesNotReturnInYears(t *testing.T) {
	seen := map[int]bool{}
	for days := range 1000 {
		noon := wednesday.Add(time.Duration(days) * day)
		p := PuzzleOfTheDay(noon)
		if seen[p.Number] || PuzzleOfTheDay(noon.Add(-12*time.Hour)) != p {
			t.Fatalf("day %d has puzzle %d", days, p.Number)
		}
		seen[p.Number] = true
	}
}

func TestARepeatComesBackAfterLongerGapsUntilItIsSolvedThreeTimes(t *testing.T) {
	r := PuzzleRepeat(7)
	r.DueAt = FirstDue(wednesday)
	now, way := wednesday, 0
	for _, round := range []struct {
		days   int
		solved bool
	}{{1, true}, {3, false}, {1, true}, {7, true}} {
		now = now.Add(time.Duration(round.days) * day)
		if r.IsDue(now.Add(-5*time.Hour)) || !r.IsDue(now) || r.Way() == way || r.Way() == 0 {
			t.Fatalf("%+v is not due after just %d days, in another way than %d", r, round.days, way)
		}
		way = r.Way()
		r.Answer(round.solved, now)
		r.Answer(true, now) // as from a second tab, or after Try again
	}
	if r.Solved != 3 || r.IsDue(now.Add(1000*day)) {
		t.Errorf("it is not learnt: %+v", r)
	}
}

// scores returns results that vary as much as a person's do, the newest first. The newer half is better by a factor.
func scores(random *rand.Rand, games int, factor float64) *Learner {
	l := &Learner{}
	for i := range games {
		score := 6000 * math.Exp(0.6*random.NormFloat64())
		if i < games/2 {
			score *= factor
		}
		l.Results = append(l.Results, Result{Rules: "standard", Score: int64(score), Top: 9, At: wednesday.Add(-time.Duration(i) * day)})
	}
	return l
}

func TestAChangeIsClaimedOnlyBeyondTheNoise(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, c := range []struct {
		games       int
		factor      float64
		verdict     Verdict
		least, most int // of 1,000 players
	}{
		{9, 10, TooFew, 1000, 1000}, {10, 1, Unclear, 980, 1000}, {40, 1, Unclear, 980, 1000}, {40, 2.5, Better, 900, 1000}, {40, 0.4, Worse, 900, 1000},
	} {
		got := 0
		for range 1000 {
			if scores(random, c.games, c.factor).Trend().Verdict == c.verdict {
				got++
			}
		}
		if got < c.least || got > c.most {
			t.Errorf("%+v: %d players get that verdict", c, got)
		}
	}
}

func TestAChangeOfRulesIsNoChangeInThePlayer(t *testing.T) {
	l := scores(rand.New(rand.NewPCG(5, 6)), 24, 10)
	for i := range 12 {
		l.Results[i].Rules = "roomy"
	}
	if got := l.Trend(); got.Verdict != Unclear || got.Now.Games != 6 {
		t.Errorf("got %+v", got)
	}
}

func TestWeeksBeginOnMonday(t *testing.T) {
	l := scores(rand.New(rand.NewPCG(7, 8)), 4, 1)
	l.Tries = Tries{{1, true, wednesday.Add(-30 * day)}, {2, true, wednesday}, {3, false, wednesday}}
	weeks := l.Weeks()
	if len(weeks) != 3 || weeks[0].Start.Format(time.DateOnly) != "2027-01-04" || weeks[0].Games != 3 || weeks[1].Games != 1 ||
		weeks[0].Tried != 2 || weeks[0].Solved != 1 || weeks[2].Games != 0 {
		t.Errorf("got %+v", weeks)
	}
}

func TestTheNextStep(t *testing.T) {
	taught := map[string]play.Time{}
	for _, lesson := range study.Lessons {
		taught[lesson.Name] = wednesday
	}
	games := func(top game.Tile, level rival.Level, inCorner int) []Result {
		return []Result{{Top: top, Summary: Summary{level, []habit.Habit{{Kind: habit.Corner, Held: inCorner, Of: 100}}}}}
	}
	var practised Tries
	for range 9 {
		p, _ := practised.Next()
		practised = append(practised, Try{p.Number, true, wednesday})
	}
	for _, c := range []struct {
		Learner
		want Step
	}{
		{Learner{}, Step{LessonStep, "merging"}},
		{Learner{Finished: map[string]play.Time{"merging": 1}}, Step{LessonStep, "corner"}},
		{Learner{Repeats: Repeats{{DueAt: wednesday}}}, Step{Kind: RepeatStep}},
		{Learner{Finished: taught, Results: games(9, rival.Easy, 50)}, Step{DrillStep, "corner"}},
		{Learner{Results: games(10, rival.Hard, 99)}, Step{DrillStep, "finish"}},
		{Learner{Finished: map[string]play.Time{"drill-finish": wednesday}, Results: games(10, rival.Hard, 99)}, Step{Kind: PuzzleStep}},
		{Learner{Finished: map[string]play.Time{"failed-finish": wednesday}, Results: games(10, rival.Hard, 99)}, Step{Kind: PuzzleStep}},
		{Learner{Tries: practised, Finished: map[string]play.Time{"merging": 1}, Results: games(9, rival.Easy, 50)}, Step{Kind: TodayStep}},
	} {
		if got := c.NextStep(wednesday); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
