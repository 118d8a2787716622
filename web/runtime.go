package web

import (
	"context"
	"os"
	"runtime"
	"runtime/debug"
	runtimemetrics "runtime/metrics"
	"time"
)

// cores is how many the Go runtime had at the start.
var cores = runtime.GOMAXPROCS(0)

// addSpareThreads lets two more goroutines run than there are cores, unless the
// operator has chosen. Go has a move wait up to 10 ms at each step while long work
// fills every core. With a spare thread the system sees the move, and lets it go first.
func addSpareThreads() {
	if os.Getenv("GOMAXPROCS") == "" {
		runtime.GOMAXPROCS(cores + 2)
	}
}

// The garbage that may gather between two collections. A collection takes longer
// with each socket, and delays every move, so a crowd is given more memory for fewer of them.
const leastGarbage, garbagePerSocket = 32 << 20, 16 << 10

// paceCollector keeps GOGC in step with the number of sockets, unless the operator has set it.
func (s *server) paceCollector(ctx context.Context) {
	if os.Getenv("GOGC") != "" {
		return
	}
	percent, live := 0, []runtimemetrics.Sample{{Name: "/gc/heap/live:bytes"}}
	s.faults.Every(ctx, "pace the collector", time.Second/4, func(context.Context) error {
		runtimemetrics.Read(live)
		garbage := uint64(max(leastGarbage, garbagePerSocket*s.sockets.Len()))
		// In steps of 25, as each change stops the world.
		if wanted := 25 * int(min(max(4*garbage/(live[0].Value.Uint64()+1), 4), 16)); wanted != percent {
			percent = wanted
			debug.SetGCPercent(percent)
		}
		return nil
	})
}
