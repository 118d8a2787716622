package e2e

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"live2048/game"
)

// BenchmarkKeyToMotion measures the time from a key to the first frame in which a tile has moved.
// One iteration is 20 keys in a new game. The method is in web/docs/performance.md.
func BenchmarkKeyToMotion(b *testing.B) {
	paces := []struct {
		name     string
		interval time.Duration
	}{
		{"single", 503 * time.Millisecond}, // not a whole number of frames, so keys fall on every part of one
		{"8-a-second", time.Second / 8},
	}
	for _, pace := range paces {
		for _, ms := range []int{0, 50, 200} {
			b.Run(fmt.Sprintf("keys=%s/rtt=%dms", pace.name, ms), func(b *testing.B) {
				measureKeyToMotion(b, time.Duration(ms)*time.Millisecond, pace.interval)
			})
		}
	}
}

func measureKeyToMotion(b *testing.B, roundTrip, interval time.Duration) {
	network := startRelay(b, startServer(b))
	player := play(b, network.url, withWiretap())
	network.setRoundTrip(roundTrip)

	keys := circling(20)
	var slides, motions []float64
	for b.Loop() {
		player.startAt("0,0,0,0/0,2,0,0/0,0,2,0/0,0,0,0")
		f := player.record(func() {
			player.pressAtPace(keys, interval)
			player.waitAnswered()
		})
		for moves, i := range player.played(f, keys) {
			slide := f.firstSlide(f.Keys[i], moves, keys[i]) - f.Keys[i]
			slides, motions = append(slides, slide), append(motions, min(slide, f.firstLean(f.Keys[i], keys[i])-f.Keys[i]))
		}
	}

	b.ReportMetric(0, "ns/op") // The pace sets it.
	for name, delays := range map[string][]float64{"motion": motions, "slide": slides} {
		slices.Sort(delays)
		percentile := func(p int) float64 { return delays[(len(delays)*p+99)/100-1] }
		b.ReportMetric(percentile(50), name+"-median-ms")
		b.ReportMetric(percentile(95), name+"-p95-ms")
	}
	b.ReportMetric(float64(len(slides)), "keys")
}

// firstLean returns the time of the first frame after a key in which the tiles lean a pixel more in its direction.
func (f film) firstLean(pressed float64, d game.Direction) float64 {
	for i, frame := range f.Frames[1:] {
		if frame.Time >= pressed && frame.Lean.advance(sprite{}, d) >= 1 && frame.Lean.advance(f.Frames[i].Lean, d) >= 1 {
			return frame.Time
		}
	}
	return math.Inf(1)
}

// firstSlide returns the time of the first frame after a key in which a tile has come at least a
// pixel in its direction. Frames that do not yet show the moves before that key belong to earlier
// keys. A move that was never seen to slide counts as infinitely late.
func (f film) firstSlide(pressed float64, movesBefore int, d game.Direction) float64 {
	for i, frame := range f.Frames[1:] {
		if frame.Time < pressed || frame.Moves < movesBefore || frame.Moves > movesBefore+2 {
			continue
		}
		for _, tile := range frame.Tiles {
			if was, ok := f.Frames[i].find(tile.Serial); ok && tile.Opacity > 0 && tile.advance(was, d) >= 1 {
				return frame.Time
			}
		}
	}
	return math.Inf(1)
}
