package request

import (
	"net/http"
	"strconv"

	"live2048/game"
	"live2048/game/coach/rival"
	"live2048/game/story"
	"live2048/web/internal/coaching"
	"live2048/web/internal/problem"
)

// ReviewView returns the level and the goal that the address names for a review. The coach takes no goal.
func (c *Context) ReviewView() (coaching.View, error) {
	v, text := coaching.View{Level: rival.Level(c.QueryParam("level"))}, c.QueryParam("goal")
	if v.Level != "" && v.Level != coaching.ByCoach && !v.Level.Valid() {
		return v, problem.New(http.StatusBadRequest, "level", problem.Quote(string(v.Level)))
	}
	if text == "" || v.Level == coaching.ByCoach {
		return v, nil
	}
	value, _ := strconv.ParseInt(text, 10, 64) // what is no number is no goal either
	if v.Goal, _ = game.TileOf(value); v.Goal < story.LeastGoal || v.Goal > story.MostGoal {
		return v, problem.New(http.StatusBadRequest, "chance_goal", problem.Quote(text))
	}
	return v, nil
}
