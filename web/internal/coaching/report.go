package coaching

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"live2048/game"
	"live2048/game/coach"
	"live2048/game/habit"
	"live2048/game/reason"
	"live2048/game/story"
	"live2048/web/internal/api"
)

// edition starts a stored report. Raise it when the coach's judgement or the
// report's fields change, and every review is made again when it is next asked for.
const edition = "8\n"

// As many points and cliffs as a graph can show.
const evenPoints, maxCliffs = 300, 60

// A Report is a review as it is kept.
type Report struct {
	Accuracy  float64
	Judged    int
	Decisive  bool
	Goals     []game.Tile
	Graph     []Point
	Mistakes  []Mistake
	Ending    coach.Ending
	FatalMove int
	Habits    []habit.Habit
	// Chances holds the coach's chance of its first goal after each number of moves, until that goal is made.
	Chances []float64

	// Stories starts with the one that is told by default. There are none if levels have no chances for the game.
	Stories []*story.Story
	// Story is the one that was asked for, or nil for the coach's own view.
	Story *story.Story `json:"-"`
}

// A Mistake is one that the review lists, with its reason.
type Mistake struct {
	coach.Mistake
	Fact reason.Fact
}

// A Point is the chance after so many moves. A half stands for a move whose tile has yet to fall.
type Point struct {
	Moves, Chance float64
	// At the foot of a cliff, one of these tells what has caused it.
	ByMove, ByLuck bool `json:",omitempty"`
}

// Listed returns the mistakes to show and to try again: those of the story, if there is one.
func (r *Report) Listed() (mistakes []Mistake) {
	if r.Story == nil {
		return r.Mistakes
	}
	for _, slip := range r.Story.Mistakes() {
		mistakes = append(mistakes, Mistake{slip.Mistake, slip.Fact})
	}
	return mistakes
}

// Until returns the report without the chance of the position after so many moves, or of any later one.
func (r *Report) Until(moves int) *Report {
	cut := *r
	cut.Graph = slices.DeleteFunc(slices.Clone(r.Graph), func(p Point) bool { return p.Moves >= float64(moves) })
	cut.Chances = r.Chances[:min(moves, len(r.Chances))]
	if r.Story != nil {
		cut.Story = r.Story.Until(moves)
	}
	return &cut
}

func (r *Report) encode() ([]byte, error) {
	data, err := json.Marshal(r)
	return append([]byte(edition), data...), err
}

// decodeReport returns nil for one that is damaged, or of another edition.
func decodeReport(stored []byte) (report *Report) {
	data, current := bytes.CutPrefix(stored, []byte(edition))
	if !current || json.Unmarshal(data, &report) != nil {
		return nil
	}
	return report
}

func reportOf(review *coach.Review) *Report {
	report := &Report{Accuracy: review.Accuracy, Judged: review.Judged, Decisive: review.Decisive, Ending: review.Ending, FatalMove: review.FatalMove}
	for _, m := range review.Mistakes {
		report.Mistakes = append(report.Mistakes, Mistake{Mistake: m})
	}
	for _, c := range review.Chances {
		if !slices.Contains(report.Goals, c.Goal) {
			report.Goals = append(report.Goals, c.Goal)
		}
	}
	if len(review.Chances) > 0 {
		report.Graph = graphOf(review)
	}
	return report
}

// chancesOf returns the coach's chances of its first goal, given that of the game's last board.
func chancesOf(review *coach.Review, last float64) (chances []float64) {
	for _, c := range review.Chances {
		if c.Goal != review.Chances[0].Goal {
			return append(chances, 1)
		}
		chances = append(chances, api.Fraction(c.Best))
	}
	if len(chances) == 0 {
		return nil
	}
	return append(chances, api.Fraction(last))
}

// graphOf returns points at even steps, and those at the making of a goal and at both ends of the highest cliffs.
func graphOf(review *coach.Review) []Point {
	points, last := map[float64]Point{}, len(review.Chances)-1
	put := func(p Point) {
		if _, taken := points[p.Moves]; !taken || p.ByMove || p.ByLuck {
			p.Chance = api.Fraction(p.Chance)
			points[p.Moves] = p
		}
	}
	for i, c := range review.Chances {
		if i%(1+last/evenPoints) == 0 || c.Goal != review.Chances[max(i-1, 0)].Goal {
			put(Point{Moves: float64(i), Chance: c.Best})
		}
		if i == last || c.Played == 1 {
			put(Point{Moves: float64(i) + 0.5, Chance: c.Played})
		}
	}
	highestFirst := slices.SortedStableFunc(slices.Values(review.Cliffs), func(a, b coach.Cliff) int { return cmp.Compare(b.From-b.To, a.From-a.To) })
	for _, cliff := range highestFirst[:min(len(highestFirst), maxCliffs)] {
		foot := float64(cliff.Move)
		if !cliff.Luck {
			foot -= 0.5
		}
		put(Point{Moves: foot - 0.5, Chance: cliff.From})
		put(Point{foot, cliff.To, !cliff.Luck, cliff.Luck})
	}
	return slices.SortedFunc(maps.Values(points), func(a, b Point) int { return cmp.Compare(a.Moves, b.Moves) })
}
