package coach

import (
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"live2048/game"
	"live2048/game/coach/rival"
	"live2048/game/record"
	templates "live2048/templates/coach"
	"live2048/templates/ui"
	"live2048/web/internal/coaching"
	"live2048/web/internal/plain"
	"live2048/web/internal/present"
	"live2048/web/internal/request"
	"live2048/web/internal/study"
	"live2048/web/internal/track"
)

// analysisPage is the analysis board. It stores nothing.
func (h *Pages) analysisPage(c *request.Context) error {
	if link, err := url.Parse(strings.TrimSpace(c.QueryParam("paste"))); err == nil && link.Path == "/analysis" && link.RawQuery != "" {
		return c.SeeOther(link.RequestURI()) // which has its moves, and not only a position
	}
	setup, err := c.ParseSetup(c.QueryParam("rules"), "", "")
	if err != nil {
		return err
	}
	brush, size, err := askedTools(c)
	if err != nil {
		return err
	}
	asked, err := h.readersView(c)
	if err != nil {
		return err
	}
	// What goes wrong from here on is told beside the board.
	view := &templates.Analysis{ByHand: c.QueryParam("new") == "hand", AskedLevel: asked.Level, Origin: c.Share().URL}
	line, unread, err := askedLine(c, setup.Rules)
	switch {
	case err != nil:
		fillEditor(view, line, nil, brush)
		view.Editor.Pasted = plain.Lines(unread)
	case c.QueryParam("edit") != "" || line.Board().Top() == game.Empty:
		next, earlier := edited(line, c.QueryParam("cell"), brush, size), study.ParseEarlier(c.QueryParam("earlier"))
		if c.QueryParam("amend") == "" || len(earlier) == 0 {
			earlier = earlier.Leaving(line.Board(), next.Board())
		}
		fillEditor(view, next, earlier, brush)
	default:
		err = h.fillLine(c, view, line, asked)
	}
	status := http.StatusOK
	if err != nil {
		p := c.Explain(err)
		c.AdviseRetry(p)
		status, view.Refusal = p.Status, p.Message(c.Language())
	}
	return c.Show(status, templates.AnalysisPage(c.StudyPage(&view.Study), view))
}

// readersView is askedView, by default at the reader's own level.
func (h *Pages) readersView(c *request.Context) (coaching.View, error) {
	asked, err := askedView(c)
	if err != nil || asked.Level != "" {
		return asked, err
	}
	id, err := c.VisitorID()
	if err == nil {
		asked.Level, err = h.Levels.Of(c.Ctx(), id)
	}
	return asked, err
}

// askedLine reads the line in the address. Beside an error, it returns the text that is no position, and the line without it.
func askedLine(c *request.Context, rules game.Rules) (line study.Line, unread string, err error) {
	line, position := study.Line{Rules: rules, Start: study.Opening}, c.QueryParam("position")
	if from, err := game.ParseBoard(c.QueryParam("from")); err == nil {
		whole, err := study.ParseLine(rules, from, c.QueryParam("line"))
		at, _ := strconv.Atoi(c.QueryParam("at"))
		// Otherwise someone has changed or cut the address, and its position is what counts.
		if err == nil && whole.Seek(at).Board().String() == position {
			line, position = whole.Seek(at), ""
		}
	}
	for _, text := range []string{position, c.QueryParam("paste")} {
		if strings.TrimSpace(text) == "" {
			continue
		}
		board, err := record.ParsePosition(text)
		if err != nil {
			return line, text, err
		}
		line = study.Line{Rules: rules, Start: board}
	}
	return line, "", nil
}

const editing, byHand, afterSlide = "&edit=yes", "&new=hand", "&slid="

func (h *Pages) fillLine(c *request.Context, view *templates.Analysis, line study.Line, asked coaching.View) error {
	dealing, otherDealing := "", byHand
	if view.ByHand {
		dealing, otherDealing = byHand, ""
	}
	inView := func(line study.Line) string {
		return ui.InView(present.LinePath(line), string(asked.Level), asked.Goal)
	}
	path := func(line study.Line) string { return inView(line) + dealing }
	point := line.Point()
	view.Board, view.Address = present.StudyBoard(line.Start, &point), path(line)
	view.Dealing, view.Edit = inView(line)+otherDealing, inView(line)+editing
	if view.At, view.Length = line.At, len(line.Moves); line.At > 0 {
		view.First, view.Back = path(line.Seek(0)), path(line.Seek(line.At-1))
	}
	if d, ok := game.ParseDirection(c.QueryParam("slid")); ok && point.Board.Slide(d).Moved {
		fillSpots(view, line, new(point.Slid(d)), path)
		return nil
	}
	if line.At < len(line.Moves) {
		view.Forward, view.Last = path(line.Seek(line.At+1)), path(line.Seek(len(line.Moves)))
	}

	if c.QueryString() != "" { // the opening that the page starts with may be the reader's by chance
		if err := h.refuseOwnBoard(c, point.Board); err != nil {
			view.OffersHint = errors.Is(err, errCurrentBoard)
			return err
		}
	}
	shown := asked.On(point.Game)
	judged, err := h.Coach.AnalyseIn(c.Ctx(), point.Game, shown)
	if errors.Is(err, game.ErrOver) {
		return nil
	} else if err != nil {
		return err
	}
	view.Judged, view.Views = &judged, templates.Views{
		Path: present.LinePath(line) + dealing, Level: shown.Level, Goal: shown.Goal, AskedLevel: string(asked.Level), AskedGoal: asked.Goal,
		HasLevels: len(coaching.Goals(rival.Easy, point.Game)) > 0, Goals: coaching.Goals(shown.Level, point.Game),
	}
	for _, d := range judged.Order() {
		if view.ByHand {
			view.Moves[d] = path(line) + afterSlide + d.String()
		} else if next, ok := line.Next(d); ok {
			view.Moves[d] = path(next)
		} else if _, move, err := point.Play(d, game.NewSeed()); err == nil {
			view.Moves[d] = path(line.Play(move))
		}
	}
	return nil
}

// fillSpots shows a line after a slide whose new tile is yet to be placed.
func fillSpots(view *templates.Analysis, line study.Line, slid *track.Point, path func(study.Line) string) {
	d, cells := slid.Last.Direction, line.Rules.SpawnCells(slid.Board)
	view.Board, view.Address = present.StudyBoard(line.Start, slid), path(line)+afterSlide+d.String()
	view.First, view.Back = path(line.Seek(0)), path(line)
	for cell := range slid.Board.Size().Cells() {
		with := func(tile game.Tile) string { return path(line.Play(game.Move{Direction: d, Cell: cell, Tile: tile})) }
		if cells.Has(cell) {
			view.Spots = append(view.Spots, templates.Spot{Cell: cell, Two: with(1), Four: with(2)})
		}
	}
}
