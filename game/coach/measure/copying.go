package main

import (
	"fmt"

	"live2048/game"
	"live2048/game/coach/copying"
	"live2048/game/coach/rival"
	"live2048/game/record"
)

// measureCopying checks the games of a folder or else those of three levels, and of Medium players who copy some of the coach's moves.
func (b *bench) measureCopying() error {
	fmt.Fprintf(b.out, "%-18s %5s %5s  %s\n", "", "games", "held", "agreement with the coach and each level: mean (highest)")
	if b.Folder != "" {
		samples, err := b.samples()
		var records []record.Record
		for _, s := range samples {
			records = append(records, s.record)
		}
		b.checkAll("people", records)
		return err
	}
	for _, level := range []rival.Level{rival.Easy, rival.Medium, rival.Hard} {
		b.checkAll(string(level), b.copiedGames(level, 0, b.Games))
	}
	for _, share := range []float64{0.5, 0.9, 1} {
		b.checkAll(fmt.Sprintf("copies %.0f%%", 100*share), b.copiedGames(rival.Medium, share, b.Coached))
	}
	return nil
}

// copiedGames are played to their end or to 2048.
func (b *bench) copiedGames(level rival.Level, share float64, games int) (records []record.Record) {
	for range games {
		seed := b.seed()
		g := game.New(b.rules, b.size, seed)
		r := record.Record{Rules: g.Rules, Start: g.Board}
		for g.Status() == game.Playing {
			d := level.Choose(g.Rules, g.Board, b.random)
			if b.random.Float64() < share {
				advice, _ := b.coach.Advise(g.Rules, g.Board) // it has a move
				d = advice.Best
			}
			var step record.Step
			g, step.Move, _ = g.Play(d, seed) // which is open
			r.Add(step)
		}
		records = append(records, r)
	}
	return records
}

func (b *bench) checkAll(name string, records []record.Record) {
	var means, highest [len(copying.Evidence{}.Tallies)]float64
	held := 0
	for _, r := range records {
		check := copying.NewCheck(r, copying.Evidence{})
		for more := true; more; {
			more = check.Next(b.coach)
		}
		if check.Copied() {
			held++
		}
		for i, t := range check.Tallies {
			share := 100 * t.Agreed / max(t.Close, 1)
			means[i], highest[i] = means[i]+share/float64(len(records)), max(highest[i], share)
		}
	}
	fmt.Fprintf(b.out, "%-18s %5d %5d ", name, len(records), held)
	for i := range means {
		fmt.Fprintf(b.out, " %3.0f (%3.0f)", means[i], highest[i])
	}
	fmt.Fprintln(b.out)
}
