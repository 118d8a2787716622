package web

import (
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"
	"testing"
	"time"
)

const longRecordMoves = 100_000

// BenchmarkReplaySeek times requests for moves all over a long game, up to the end of the answer.
func BenchmarkReplaySeek(b *testing.B) {
	v := startSite(b, withoutLimits).visitor()
	replay := v.upload(longRecord(b, longRecordMoves)).location()
	for _, target := range []struct{ name, path string }{{"page", replay}, {"frames", replay + "/frames"}} {
		b.Run(target.name, func(b *testing.B) {
			v.t = b
			random := rand.New(rand.NewPCG(1, 2))
			var times []time.Duration
			for b.Loop() {
				move := strconv.Itoa(random.IntN(longRecordMoves + 1))
				var answer reply
				times = append(times, timed(func() { answer = v.get(target.path + "?move=" + move) }))
				answer.want(http.StatusOK, `data-moves="`+move+`"`)
			}
			slices.Sort(times)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
			b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "p95-ms")
		})
	}
}

// BenchmarkReplayImport times the upload of a long game, until it is checked and on disk.
func BenchmarkReplayImport(b *testing.B) {
	v, text := startSite(b, withoutLimits).visitor(), longRecord(b, longRecordMoves)
	var replay string
	for b.Loop() {
		replay = v.upload(text).location()
	}
	wantEqual(b, "the imported moves", v.get(replay).data("moves"), strconv.Itoa(longRecordMoves))
}
