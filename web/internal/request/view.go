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

// Level returns the level that the address names, coaching.ByCoach, or "".
func (c *Context) Level() (rival.Level, error) {
	level := rival.Level(c.QueryParam("level"))
	if level != "" && level != coaching.ByCoach && !level.Valid() {
		return "", problem.New(http.StatusBadRequest, "level", problem.Quote(string(level)))
	}
	return level, nil
}

// ReviewView returns the level and the goal that the address names for a review. The coach takes no goal.
func (c *Context) ReviewView() (coaching.View, error) {
	level, err := c.Level()
	v, text := coaching.View{Level: level}, c.QueryParam("goal")
	if err != nil || text == "" || level == coaching.ByCoach {
		return v, err
	}
	value, _ := strconv.ParseInt(text, 10, 64) // what is no number is no goal either
	if v.Goal, _ = game.TileOf(value); v.Goal < story.LeastGoal || v.Goal > story.MostGoal {
		return v, problem.New(http.StatusBadRequest, "chance_goal", problem.Quote(text))
	}
	return v, nil
}
