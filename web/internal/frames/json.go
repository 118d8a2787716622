package frames

import (
	"encoding/json"

	"live2048/game"
	"live2048/templates/i18n"
	"live2048/templates/ui"
	"live2048/web/internal/api"
	"live2048/web/internal/coaching"
	"live2048/web/internal/play"
	"live2048/web/internal/present"
	"live2048/web/internal/problem"
)

// jsonFrames writes frames for a program. Each is the whole state.
type jsonFrames struct {
	language *i18n.Language
	share    ui.Share // the site's address
}

func (j *jsonFrames) encode(f *Frame, u update) error {
	out := api.Frame{State: present.State(u.view, u.viewer, u.now), Ack: u.ack, Blocked: u.Refusal == problem.ErrBlocked}
	if u.viewer == play.Owner {
		out.Watch = present.WatchLink(j.share, u.view.Link).URL
	}
	if u.Hint != nil {
		out.Hint, out.Options, out.Analysis = u.Hint.Best.String(), map[string]float64{}, new(present.Analysis(j.language, coaching.ByCoach, u.Hint))
		for d, option := range u.Hint.Options {
			if option.Open {
				out.Options[game.Direction(d).String()] = api.Fraction(1 - option.Loss)
			}
		}
	}
	if u.view.Game.Sight(play.Public, u.now).Replay == play.Whole {
		out.Replay = j.share.URL + ui.GamePath(out.Game)
	}
	if u.Refusal != nil && !out.Blocked {
		out.Error = new(u.Refusal.ForProgram(j.language))
	}
	return json.NewEncoder(f).Encode(out)
}
