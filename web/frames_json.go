package web

import (
	"encoding/json"

	"live2048/game"
	"live2048/templates"
	"live2048/templates/i18n"
	"live2048/web/internal/api"
	"live2048/web/internal/play"
)

// jsonFrames writes frames for a program. Each is the whole state.
type jsonFrames struct {
	language *i18n.Language
	share    templates.Share // the site's address
}

func (j *jsonFrames) encode(f *frame, u update) error {
	out := api.Frame{State: stateOf(u.view, u.viewer, u.now), Ack: u.ack, Blocked: u.refusal == errBlocked}
	if u.viewer == play.Owner {
		out.Watch = withLink(j.share, u.view.Link).URL
	}
	if u.hint != nil {
		out.Hint, out.Options, out.Analysis = u.hint.Best.String(), map[string]float64{}, new(analysisOf(j.language, u.hint))
		for d, option := range u.hint.Options {
			if option.Open {
				out.Options[game.Direction(d).String()] = fraction(1 - option.Loss)
			}
		}
	}
	if u.view.Game.Sight(play.Public, u.now).Replay == play.Whole {
		out.Replay = j.share.URL + templates.GamePath(out.Game)
	}
	if u.refusal != nil && !out.Blocked {
		out.Error = new(u.refusal.forProgram(j.language))
	}
	return json.NewEncoder(f).Encode(out)
}
