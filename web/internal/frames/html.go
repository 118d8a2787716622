package frames

import (
	"errors"

	"live2048/game"
	"live2048/game/milestone"
	"live2048/static"
	"live2048/templates/advice"
	"live2048/templates/board"
	"live2048/templates/i18n"
	playtemplates "live2048/templates/play"
	"live2048/templates/ui"
	watchtemplates "live2048/templates/watch"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
	"live2048/web/internal/present"
)

// htmlFrames writes frames for a browser. Each holds the board; what stands
// around it is sent when it changes.
type htmlFrames struct {
	language   *i18n.Language
	share      ui.Share        // the site's address
	chance     ChanceSource    // nil unless a spectator has asked for it
	panel      board.Panel     // as last sent
	cheers     live.Cheers     // likewise
	milestones *milestone.List // as last sent to a spectator
	board      board.Board     // of the frame at hand; a local would be allocated for each
}

func (h *htmlFrames) encode(f *Frame, u update) error {
	first := u.sent == nil
	h.board = present.Board(&u.view.Game, u.viewer, u.now)
	err := h.addPart(f, &u, part{kind: statePart})
	if panel := present.Panel(u.view, u.viewer, u.now); first || panel != h.panel {
		h.panel = panel
		err = errors.Join(err, h.addPart(f, &u, part{kind: panelPart}))
	}
	if cheers := present.Cheers(u.view); cheers != h.cheers {
		h.cheers = cheers
		err = errors.Join(err, h.addPart(f, &u, part{kind: cheersPart}))
	}
	if u.viewer == play.Owner && (first || u.view.Link != u.sent.Link) {
		err = errors.Join(err, f.Add(playtemplates.ShareLinks(h.language, present.WatchLink(h.share, u.view.Link))))
	}
	if u.viewer != play.Owner {
		err = errors.Join(err, h.addMilestones(f, &u))
	}
	if u.viewer != play.Owner && h.chance != nil {
		err = errors.Join(err, h.addPart(f, &u, part{kind: chancePart}))
	}
	if first {
		err = errors.Join(err, f.Add(ui.Build(static.Build())))
	} else {
		err = errors.Join(err, h.addWords(f, &u))
	}
	f.Write(board.AppendAck(f.AvailableBuffer(), u.ack))
	return err
}

func (h *htmlFrames) addMilestones(f *Frame, u *update) error {
	list := MilestonesOf(u.table, u.view, u.viewer, u.now)
	if u.sent != nil && list == *h.milestones {
		return nil
	}
	h.milestones = new(list)
	return h.addPart(f, u, part{kind: milestonesPart})
}

// MilestonesOf returns those that a viewer may see of a game. The coach's has no table, and none.
func MilestonesOf(table *live.Table, view *live.View, viewer play.Viewer, now play.Time) milestone.List {
	if table == nil || view.Game.Damaged || !view.Game.Sight(viewer, now).Tiles {
		return milestone.List{}
	}
	return table.Milestones(view)
}

// addWords tells what has happened, or why nothing has.
func (h *htmlFrames) addWords(f *Frame, u *update) error {
	switch {
	case u.Hint != nil:
		return errors.Join(f.Add(advice.Hint(h.language, u.Hint)), f.Add(advice.HintReason(h.language, u.Hint)),
			f.Add(ui.Said(advice.NarrateHint(h.language, u.Hint))))
	case u.Refusal != nil && u.Refusal.ShownByBoard:
		return f.Add(ui.Said(u.Refusal.Message(h.language)))
	case u.Refusal != nil:
		return f.Add(ui.Notice(u.Refusal.Message(h.language)))
	}
	change := present.Change(&u.sent.Game, &u.view.Game)
	if change == board.Unchanged || (u.view.Autoplay > 1 && u.view.Game.State().Status() == game.Playing) { // too fast to be spoken
		return nil
	}
	return h.addPart(f, u, part{kind: saidPart, change: change})
}

// A part names a fragment that is the same for all spectators of one language.
type part struct {
	kind   partKind
	change board.Change // what a saidPart tells of
}

type partKind uint8

const (
	statePart partKind = iota
	panelPart
	chancePart
	milestonesPart
	cheersPart
	saidPart
)

// addPart appends a fragment. For spectators it is rendered once, however many watch.
func (h *htmlFrames) addPart(f *Frame, u *update, p part) error {
	view := u.view
	if u.viewer == play.Owner {
		return h.render(f, view, p)
	}
	type key struct {
		language *i18n.Language
		viewer   play.Viewer
		part     part
		until    play.Time // when the clock changes what the view shows
	}
	return f.AddShared(&view.Renderings, key{h.language, u.viewer, p, view.Game.NextChange(u.now)},
		func(own *Frame) error { return h.render(own, view, p) })
}

func (h *htmlFrames) render(f *Frame, view *live.View, p part) error {
	switch p.kind {
	case panelPart:
		return f.Add(board.PanelFrame(h.language, h.panel))
	case chancePart:
		return f.Add(watchtemplates.ChanceBar(h.language, h.chance(view)))
	case milestonesPart:
		return f.Add(watchtemplates.Milestones(h.language, *h.milestones))
	case cheersPart:
		return f.Add(board.Cheers(h.language, h.cheers))
	case statePart:
		f.Write(board.AppendState(f.AvailableBuffer(), &h.board, view.Best()))
	case saidPart:
		f.Write(board.AppendNarration(f.AvailableBuffer(), h.language, p.change, &h.board))
	}
	return nil
}

// A ChanceSource tells the coach's chance in a game that is watched.
type ChanceSource func(*live.View) watchtemplates.Chance
