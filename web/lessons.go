package web

import (
	"net/http"
	"slices"
	"strconv"

	"live2048/game"
	"live2048/templates"
	"live2048/web/internal/study"
)

func (h *trainingPages) learnPage(c *Context) error {
	var cards []templates.LessonCard
	for _, lesson := range study.Lessons {
		cards = append(cards, templates.LessonCard{Name: lesson.Name, Board: lesson.Steps[0].Board})
	}
	return c.show(http.StatusOK, templates.LearnPage(c.page(), cards))
}

func (h *trainingPages) lessonPage(c *Context) error {
	i := slices.IndexFunc(study.Lessons, func(l study.Lesson) bool { return l.Name == c.Param("lesson") })
	if i < 0 {
		return errNotFound
	}
	lesson := &study.Lessons[i]
	n, err := askedStep(c, len(lesson.Steps))
	if err != nil {
		return err
	}
	view := &templates.Exercise{Lesson: lesson.Name, Step: n, Steps: len(lesson.Steps), Next: "/"}
	if i+1 < len(study.Lessons) {
		view.NextLesson = study.Lessons[i+1].Name
		view.Next = templates.LessonPath(view.NextLesson)
	}
	step := &lesson.Steps[n-1]
	return h.exercise(c, view, task{
		line:   study.Line{Rules: game.Standard, Start: step.Board},
		pathOf: func(step int) string { return templates.LessonPath(lesson.Name) + "?step=" + strconv.Itoa(step) },
		judge:  step.Judge,
	})
}
