package coach

import (
	"cmp"
	"slices"

	"live2048/game"
	"live2048/game/record"
)

const (
	// halfCredit is the loss at which a move earns half of its credit.
	halfCredit = 0.002
	// A mistake loses at least leastMistake, and stands for all the moves
	// within episode of it.
	leastMistake = 0.01
	episode      = 10
	maxMistakes  = 5
)

// A Review is the coach's verdict on a game.
type Review struct {
	// Accuracy is the mean credit of the judged moves, from 0 to 100. It is 100
	// if there are none.
	Accuracy float64
	Judged   int // the moves that were not forced
	Agreed   int // those of them that were the best, or nearly tied with it
	// Outlook is the final score that the coach would expect from each position,
	// from the start to the end.
	Outlook []float64
	// Mistakes are the five, at most, that mattered most, in move order.
	Mistakes []Mistake
}

// A Mistake is a move that was clearly worse than another.
type Mistake struct {
	Move           int // counted from 1
	Played, Better game.Direction
	Loss           float64 // as in an Option
}

// A Reviewer judges a game move by move, so that its caller can show progress,
// share a coach between games, and give up.
type Reviewer struct {
	steps []record.Step
	game  game.Game // before the next move to judge

	judged, agreed int
	credit         float64
	outlook        []float64
	mistakes       []Mistake
}

// NewReviewer prepares the review of a record. If the record holds a move that
// the rules refuse, the review ends before it.
func NewReviewer(r record.Record) *Reviewer {
	return &Reviewer{steps: r.Steps, game: game.From(r.Rules, r.Start)}
}

// Next judges one move, and reports whether another call is needed.
func (r *Reviewer) Next(c *Coach) (more bool) {
	if r.Done() < len(r.steps) {
		move := r.steps[r.Done()].Move
		if next, err := r.game.Replay(move); err != nil {
			r.steps = r.steps[:r.Done()]
		} else {
			r.judge(r.survey(c), move.Direction)
			r.game = next
		}
	}
	more = r.Done() < len(r.steps)
	if !more && len(r.outlook) == r.Done() {
		r.survey(c)
	}
	return more
}

// Done returns the number of moves gone through, forced ones included.
func (r *Reviewer) Done() int { return r.game.Moves }

// survey adds the current position to the outlook, and returns its advice.
func (r *Reviewer) survey(c *Coach) Advice {
	advice, _ := c.Advise(r.game.Rules, r.game.Board) // a stuck board's zero advice expects nothing more
	r.outlook = append(r.outlook, float64(r.game.Score)+advice.Options[advice.Best].Value)
	return advice
}

func (r *Reviewer) judge(advice Advice, played game.Direction) {
	if advice.forced() {
		return
	}
	loss := advice.Options[played].Loss
	r.judged++
	r.credit += halfCredit / (halfCredit + loss)
	if loss == 0 {
		r.agreed++
	}
	if loss >= leastMistake {
		r.mistakes = append(r.mistakes, Mistake{Move: r.Done() + 1, Played: played, Better: advice.Best, Loss: loss})
	}
}

// Review returns the verdict on the moves so far. It is whole once Next has
// returned false.
func (r *Reviewer) Review() Review {
	review := Review{
		Accuracy: 100, Judged: r.judged, Agreed: r.agreed,
		Outlook: slices.Clone(r.outlook), Mistakes: gravest(r.mistakes, r.outlook),
	}
	if r.judged > 0 {
		review.Accuracy = 100 * r.credit / float64(r.judged)
	}
	return review
}

// gravest picks the worst mistakes, one from each episode.
func gravest(all []Mistake, outlook []float64) []Mistake {
	var picked []Mistake
	for _, m := range slices.SortedStableFunc(slices.Values(all), func(a, b Mistake) int { return cmp.Compare(b.Loss, a.Loss) }) {
		near := func(p Mistake) bool { return max(p.Move-m.Move, m.Move-p.Move) <= episode }
		if len(picked) < maxMistakes && !slices.ContainsFunc(picked, near) {
			picked = append(picked, m)
		}
	}
	slices.SortFunc(picked, func(a, b Mistake) int { return cmp.Compare(a.Move, b.Move) })
	return picked
}
