package main

import (
	"fmt"
	"time"

	"live2048/game/coach"
	"live2048/game/coach/rival"
	"live2048/game/story"
)

// A storyTotal sums the stories of some games.
type storyTotal struct{ games, lost, decided, early, points, real int }

func (t storyTotal) String() string {
	return fmt.Sprintf("%d games: %d of %d turning points are real; a moment decided %d of %d lost games, %d of them before the last 20 moves",
		t.games, t.real, t.points, t.decided, t.lost, t.early)
}

func (b *bench) measureStories(samples []sample) {
	var total storyTotal
	for i := range samples {
		b.measureStory(&samples[i], &total)
	}
	fmt.Fprintln(b.out, total)
}

// measureStory counts a turning point as real if playouts to the end find at least half of its stated fall.
func (b *bench) measureStory(one *sample, total *storyTotal) {
	name, r := one.name, one.record
	if !story.Possible(r) {
		fmt.Fprintf(b.out, "%s: levels have no chances for it\n", name)
		return
	}
	began := time.Now()
	for reviewer := coach.NewReviewer(r); reviewer.Next(b.coach); { //nolint:revive // only its time matters
	}
	reviewed := time.Now()
	s := story.Tell(r, rival.Nearest(r), story.GoalOf(r))
	perThousand := 1000 / float64(len(r.Steps))
	fmt.Fprintf(b.out, "%s, %d moves, %s for %d: %.2f s for 1,000 moves, of which the story %.2f\n",
		name, len(r.Steps), s.Level, s.Goal.Value(), time.Since(began).Seconds()*perThousand, time.Since(reviewed).Seconds()*perThousand)

	for _, p := range s.TurningPoints {
		last := r.Steps[p.To-1]
		end := one.boards[p.To-1].Slide(last.Direction).Board.With(last.Cell, last.Tile)
		from, to := b.playedOut(s.Level, r.Rules, one.boards[p.From], s.Goal), b.playedOut(s.Level, r.Rules, end, s.Goal)
		if total.points++; from-to >= s.Fall(&p)/2 {
			total.real++
		}
		fmt.Fprintf(b.out, "\t%d to %d, %s, %s: stated %.0f%% to %.0f%%, played out %.0f%% to %.0f%%\n",
			p.From, p.To, p.Cause, p.Event.Kind, 100*s.Chances[p.From], 100*s.Chances[p.To], 100*from, 100*to)
	}
	if total.games++; s.Lost {
		total.lost++
	}
	if p := s.Decisive(); p != nil {
		if total.decided++; p.To <= s.Moves()-20 {
			total.early++
		}
	}
}
