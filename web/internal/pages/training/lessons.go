package training

import (
	"net/http"
	"slices"
	"strconv"

	"live2048/game"
	templates "live2048/templates/training"
	"live2048/templates/ui"
	"live2048/web/internal/problem"
	"live2048/web/internal/request"
	"live2048/web/internal/study"
)

func learnPage(c *request.Context) error {
	var cards []templates.LessonCard
	for _, lesson := range study.Lessons {
		cards = append(cards, templates.LessonCard{Name: lesson.Name, Board: lesson.Steps[0].Board})
	}
	return c.Show(http.StatusOK, templates.LearnPage(c.Page(), cards))
}

func (h *Pages) lessonPage(c *request.Context) error {
	i := slices.IndexFunc(study.Lessons, func(l study.Lesson) bool { return l.Name == c.Param("lesson") })
	if i < 0 {
		return problem.ErrNotFound
	}
	lesson := &study.Lessons[i]
	n, err := askedStep(c, len(lesson.Steps))
	if err != nil {
		return err
	}
	view := &templates.Exercise{Lesson: lesson.Name, Step: n, Steps: len(lesson.Steps), Next: "/"}
	if i+1 < len(study.Lessons) {
		view.NextLesson = study.Lessons[i+1].Name
		view.Next = ui.LessonPath(view.NextLesson)
	}
	step := &lesson.Steps[n-1]
	return h.exercise(c, view, task{
		line:   study.Line{Rules: game.Standard, Start: step.Board},
		pathOf: func(step int) string { return ui.LessonPath(lesson.Name) + "?step=" + strconv.Itoa(step) },
		judge:  step.Judge,
	})
}
