package coaching

import (
	"cmp"
	"slices"

	"live2048/game"
	"live2048/game/coach/rival"
	"live2048/game/story"
)

// ByCoach stands in the place of a level, for the coach's own chances.
const ByCoach rival.Level = "coach"

// A View says whose chances to tell, and of which tile. In a review, what is left out is chosen to suit the game.
type View struct {
	Level rival.Level
	Goal  game.Tile // the coach chooses its own
}

// View returns the one that the report is told in.
func (r *Report) View() View {
	switch {
	case r.Story != nil:
		return View{r.Story.Level, r.Story.Goal}
	case len(r.Goals) > 0:
		return View{ByCoach, r.Goals[0]}
	default:
		return View{Level: ByCoach}
	}
}

// OrCoach returns the coach's own view in place of a story that has nothing to point at, if the coach finds a mistake.
// That happens where the level had little chance to lose. The report may be nil.
func (r *Report) OrCoach() *Report {
	if r == nil || r.Story == nil || len(r.Mistakes) == 0 || len(r.Story.TurningPoints)+len(r.Story.Patterns()) > 0 {
		return r
	}
	own := *r
	own.Story = nil
	return &own
}

// complete fills in what a view leaves out. The report must have a story.
func (r *Report) complete(v View) View {
	return View{cmp.Or(v.Level, r.Stories[0].Level), cmp.Or(v.Goal, r.Stories[0].Goal)}
}

// in returns the report as told in a view, or nil if that story has yet to be made.
func (r *Report) in(v View) *Report {
	if v.Level == ByCoach || len(r.Stories) == 0 {
		return r
	}
	v = r.complete(v)
	i := slices.IndexFunc(r.Stories, func(s *story.Story) bool { return s.Level == v.Level && s.Goal == v.Goal })
	if i < 0 {
		return nil
	}
	told := *r
	told.Story = r.Stories[i]
	return &told
}

// with returns the report with one more story. It keeps its first, and the newest of the others.
func (r *Report) with(s *story.Story) *Report {
	const maxStories = 5
	more := *r
	if more.Stories = append(slices.Clone(r.Stories), s); len(more.Stories) > maxStories {
		more.Stories = slices.Delete(more.Stories, 1, 2)
	}
	return &more
}
