package games

import (
	"net/http"

	"live2048/game"
	templates "live2048/templates/games"
	"live2048/web/internal/coaching"
	"live2048/web/internal/play"
	"live2048/web/internal/present"
	"live2048/web/internal/problem"
	"live2048/web/internal/request"
	"live2048/web/internal/study"
)

// A replay shows the coach's view to those who may see the game's review.

// maxTimelineMoves is the longest game whose review a replay starts by itself.
const maxTimelineMoves = 25_000

// lineAt returns a game's position after a move, with that move to take back.
// For a position on which the coach may give no advice, it returns only the one before.
func (h *Pages) lineAt(c *request.Context, g *play.Game, move int) (line study.Line, err error) {
	leg, err := h.Store.LegWith(c.Ctx(), g, move)
	if err != nil {
		return line, problem.IfMissing(err, problem.ErrNoGame)
	}
	for point, line := range study.Moves(&leg) {
		if point.Moves == move {
			return advisable(g, g.Sight(play.Owner, c.Now()), line, move), nil
		}
	}
	return line, problem.ErrNoGame // it has been undone meanwhile
}

// advisable takes the move out of a line if it leads to a position on which the coach may give no advice.
func advisable(g *play.Game, sight play.Sight, line study.Line, move int) study.Line {
	if move == g.State().Moves && !sight.Advice {
		return study.Line{Rules: line.Rules, Start: line.Start}
	}
	return line
}

// analysisPath is where a replay's position opens on the analysis board. The line holds the move that led to it.
func analysisPath(g *request.Game, line study.Line, move int) string {
	if line.Board().Stuck() { // the choice before it is what can be studied
		return present.LinePath(line.Seek(0))
	}
	return present.LinePath(advisable(&g.Game, g.MaySee, line, move))
}

// quickCells is the largest board on which the coach is quick enough for a replay's page to wait for it.
const quickCells = 16

// judge leaves out the coach's view on a board of more than mostCells, or if it cannot be had. A replay works without it.
// As far as the report's story goes, the chances are that story's. The report may be nil.
func (h *Pages) judge(c *request.Context, report *coaching.Report, line study.Line, move, mostCells int) *templates.Judgement {
	j := &templates.Judgement{Move: move, Size: line.Start.Size(), Compare: present.LinePath(line.Seek(0))}
	if j.Withheld = move > 0 && len(line.Moves) == 0; j.Withheld { // a move's reason may tell what to play next
		return j
	}
	if j.Pending = move > 0 && j.Size.Cells() > mostCells; move > 0 && !j.Pending {
		var err error
		var view coaching.View
		if report = report.OrCoach(); report != nil && report.Story != nil && move <= report.Story.Moves() {
			view = report.View()
			j.Level, j.Turning = view.Level, report.Story.TurningPointAt(move) != nil
		}
		j.Played = line.Moves[0].Direction
		if j.Judged, err = h.Coach.AnalyseIn(c.Ctx(), line.Seek(0).Point().Game, view); err != nil {
			j.Refusal = c.Explain(err).Message(c.Language())
		}
	}
	return j
}

func (h *Pages) replayJudgement(c *request.Context) error {
	g, move, err := c.ViewedMove()
	if err != nil {
		return err
	}
	if !g.MaySee.Review {
		return coaching.ErrUnfinished
	}
	line, err := h.lineAt(c, &g.Game, move)
	if err != nil {
		return err
	}
	report, err := h.Reviews.Kept(c.Ctx(), &g.Game, g.MaySee)
	if err != nil {
		return err
	}
	return c.Show(http.StatusOK, templates.JudgementFrame(c.Language(), h.judge(c, report, line, move, game.MaxCells)))
}

// replayTimeline waits for the review as its page does, and answers with the marks.
func (h *Pages) replayTimeline(c *request.Context) error {
	g, err := c.ViewedGame()
	if err != nil {
		return err
	}
	report, _, err := h.Reviews.Get(c.Ctx(), &g.Game, g.MaySee, coaching.View{})
	if err != nil {
		return err
	}
	status := http.StatusOK
	if report == nil {
		status = http.StatusAccepted
	}
	return c.Show(status, templates.TimelineMarks(c.Language(), timelineOf(&g.Game, report)))
}

// timelineOf takes nil for a review that has not been made.
func timelineOf(g *play.Game, report *coaching.Report) *templates.Timeline {
	t := &templates.Timeline{Key: g.Key, Moves: g.State().Moves}
	if report = report.OrCoach(); report == nil {
		t.Pending = t.Moves <= maxTimelineMoves
		return t
	}
	for _, m := range report.Listed() {
		t.Mistakes = append(t.Mistakes, m.Move)
	}
	if report.Story != nil {
		t.TurningPoints = report.Story.TurningPoints
	}
	return t
}
