package web_test

import (
	"fmt"
	"slices"
	"time"
)

// modelSeeDailyStanding checks the streak, and the place of an attempt that is over.
func modelSeeDailyStanding(w *modelWorld, tab *modelTab) modelDeed {
	return func() bool {
		player := tab.player()
		if player == 0 {
			return false
		}
		attempt := modelPick(w, w.stored.gamesWhere(func(g *modelGame) bool { return g.player == player && g.origin == "daily" })...)
		if attempt == nil {
			attempt = &modelGame{contest: w.today()}
		}
		page := tab.visit("/daily?day=" + attempt.contest)
		got, want := modelNumber(modelBetween(string(page.Markup), ` id="streak"`, "</span>")), w.streak(player)
		w.require(got == want, 6, "the streak is %d, want %d", got, want)

		due := attempt.Moves > 0 && w.isClosed(attempt)
		w.require(page.Has("Coach (Expert)") == due, 5, "the coach's levels are shown or not, against %+v", *attempt)
		others := w.stored.gamesWhere(func(g *modelGame) bool {
			return g.key != attempt.key && g.contest == attempt.contest && g.origin == "daily" && g.Moves > 0 && !g.program
		})
		ahead := slices.DeleteFunc(slices.Clone(others), func(g *modelGame) bool { return g.Score <= attempt.Score })
		place := fmt.Sprintf("is No. %d of %d<", len(ahead)+1, len(others)+1)
		w.require(page.Has(place) == due, 5, "the daily does not say %q of %+v", place, *attempt)
		return true
	}
}

// streak counts the days up to today or yesterday on which a player has moved in the daily, even if they deleted the game.
func (w *modelWorld) streak(player int64) (days int64) {
	for at := time.UnixMilli(w.now()).UTC(); ; at = at.AddDate(0, 0, -1) {
		day := at.Format(time.DateOnly)
		if g := w.stored.gameIn(day, player); slices.Contains(w.stored.entrants(day), player) && (g == nil || g.Moves > 0) {
			days++
		} else if day != w.today() {
			return days
		}
	}
}
