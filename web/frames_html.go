package web

import (
	"errors"

	"live2048/game"
	"live2048/static"
	"live2048/templates"
	"live2048/templates/i18n"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
)

// htmlFrames writes frames for a browser. Each holds the board; what stands
// around it is sent when it changes.
type htmlFrames struct {
	language *i18n.Language
	share    templates.Share // the site's address
	chance   chanceSource    // nil unless a spectator has asked for it
	panel    templates.Panel // as last sent
	board    templates.Board // of the frame at hand; a local would be allocated for each
}

func (h *htmlFrames) encode(f *frame, u update) error {
	first := u.sent == nil
	h.board = boardOf(&u.view.Game, u.viewer, u.now)
	err := h.addPart(f, &u, statePart)
	if panel := panelOf(u.view, u.viewer, u.now); first || panel != h.panel {
		h.panel = panel
		err = errors.Join(err, h.addPart(f, &u, panelPart))
	}
	if u.viewer == play.Owner && (first || u.view.Link != u.sent.Link) {
		err = errors.Join(err, f.add(templates.ShareLinks(h.language, withLink(h.share, u.view.Link))))
	}
	if u.viewer != play.Owner && h.chance != nil {
		err = errors.Join(err, h.addPart(f, &u, chancePart))
	}
	if first {
		err = errors.Join(err, f.add(templates.Build(static.Build())))
	} else {
		err = errors.Join(err, h.addWords(f, &u))
	}
	f.Write(templates.AppendAck(f.AvailableBuffer(), u.ack))
	return err
}

// addWords tells what has happened, or why nothing has.
func (h *htmlFrames) addWords(f *frame, u *update) error {
	switch {
	case u.hint != nil:
		return errors.Join(f.add(templates.Hint(h.language, u.hint)), f.add(templates.HintReason(h.language, u.hint)),
			f.add(templates.Said(templates.NarrateHint(h.language, u.hint))))
	case u.refusal != nil && u.refusal.plainToSee:
		return f.add(templates.Said(u.refusal.message(h.language)))
	case u.refusal != nil:
		return f.add(templates.Notice(u.refusal.message(h.language)))
	}
	change := changeOf(&u.sent.Game, &u.view.Game)
	if change == templates.Unchanged || (u.view.Autoplay > 1 && u.view.Game.State().Status() == game.Playing) { // too fast to be spoken
		return nil
	}
	return h.addPart(f, u, saidPart+part(change))
}

// A part names a fragment that is the same for all spectators of one language.
type part uint8

const (
	statePart part = iota
	panelPart
	chancePart
	saidPart // and one more for each kind of change
)

// addPart appends a fragment. For spectators it is rendered once, however many watch.
func (h *htmlFrames) addPart(f *frame, u *update, p part) error {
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
	return f.addShared(&view.Renderings, key{h.language, u.viewer, p, view.Game.NextChange(u.now)},
		func(own *frame) error { return h.render(own, view, p) })
}

func (h *htmlFrames) render(f *frame, view *live.View, p part) error {
	switch p {
	case panelPart:
		return f.add(templates.Surround(h.language, h.panel))
	case chancePart:
		return f.add(templates.ChanceBar(h.language, h.chance(view)))
	case statePart:
		f.Write(templates.AppendState(f.AvailableBuffer(), &h.board, view.Best()))
	default:
		f.Write(templates.AppendNarration(f.AvailableBuffer(), h.language, templates.Change(p-saidPart), &h.board))
	}
	return nil
}

// A chanceSource tells the coach's chance in a game that is watched.
type chanceSource func(*live.View) templates.Chance
