package coach

import (
	"strconv"

	"live2048/game"
	"live2048/game/coach"
	"live2048/game/story"
	"live2048/templates/advice"
	templates "live2048/templates/coach"
	"live2048/web/internal/api"
	"live2048/web/internal/play"
	"live2048/web/internal/present"
	"live2048/web/internal/request"
	"live2048/web/internal/track"
)

// storyOf adds to a story the boards that its page shows.
func storyOf(c *request.Context, g *play.Game, s *story.Story) (*templates.Story, error) {
	shown, err := c.PointAfter(g, shownMove(c, s))
	if err != nil {
		return nil, err
	}
	view := &templates.Story{Story: s, Patterns: s.Patterns(), Shown: present.BoardAt(g, shown, c.Now()), Stretch: track.LegMoves}
	for i := range s.TurningPoints {
		p := &s.TurningPoints[i]
		before, err := c.PointAfter(g, p.From)
		if err != nil {
			return nil, err
		}
		after, err := c.PointAfter(g, p.To)
		if err != nil {
			return nil, err
		}
		view.Turns = append(view.Turns, templates.Turn{Turn: advice.Turn{TurningPoint: p, Story: s}, Before: before.Board, After: after.Board})
	}
	return view, nil
}

// shownMove returns the move whose board stands beside the graph: the one in the address, or the last before a turning point.
func shownMove(c *request.Context, s *story.Story) int {
	if move, err := strconv.Atoi(c.QueryParam("move")); err == nil {
		return min(max(move, 0), s.Moves())
	}
	if decisive := s.Decisive(); decisive != nil {
		return decisive.From
	}
	if len(s.TurningPoints) > 0 {
		return s.TurningPoints[0].From
	}
	return 0
}

// storyEnding tells why a game was lost, in the terms of the coach's review.
func storyEnding(s *story.Story) (why coach.Ending, fatalMove int) {
	switch p := s.Decisive(); {
	case p == nil:
		return coach.Unexplained, 0
	case p.Cause == story.Luck:
		return coach.Unlucky, 0
	case p.Slip == nil:
		return coach.Slipped, 0
	default:
		return coach.Thrown, p.Slip.Move
	}
}

// levelGoals returns the goals that levels have chances of, and that a game's first board lacks.
func levelGoals(start game.Board) (goals []game.Tile) {
	for goal := max(story.LeastGoal, start.Top()+1); goal <= story.MostGoal; goal++ {
		goals = append(goals, goal)
	}
	return goals
}

// apiTurningPoints returns those of the story or, for the coach, its mistakes after which the chance had fallen as far.
func apiTurningPoints(c *request.Context, review *templates.Review) []api.TurningPoint {
	points := []api.TurningPoint{}
	if review.Story != nil {
		for _, t := range review.Story.Turns {
			points = append(points, api.TurningPoint{From: t.From, To: t.To, Cause: string(t.Cause), Reason: t.Reason(c.Language())})
		}
		return points
	}
	for _, m := range review.Mistakes {
		if m.Move < len(review.Chances) && review.Chances[m.Move-1]-review.Chances[m.Move] >= story.LeastFall {
			points = append(points, api.TurningPoint{From: m.Move - 1, To: m.Move, Cause: string(story.Choice), Reason: advice.MistakeReason(c.Language(), &m)})
		}
	}
	return points
}

// apiChances returns a chance for each board that the viewer may be told about. From the goal on, that is 1.
func apiChances(review *templates.Review) []float64 {
	chances := append([]float64{}, review.Chances...)
	for len(chances) > 0 && len(chances) <= review.Board.Moves && review.Board.Board.Top() >= review.Goal {
		chances = append(chances, 1)
	}
	return chances
}
