// Command loadtest plays real games over real sockets, and measures the server
// against a baseline: a bare websocket server with constant frames of the same
// size. It starts both itself, on loopback. See web/docs/performance.md.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"slices"
	"syscall"
	"time"

	"github.com/alecthomas/kong"
)

type options struct {
	Scenarios []string `arg:"" optional:"" enum:"rate,crowd,audience,coach,cluster,neighbours,classroom,event" help:"What to measure: ${enum}. By default the first four."`

	Time       time.Duration `default:"10s" help:"How long each measurement lasts."`
	Rounds     int           `default:"3" help:"How often the rate scenario alternates between the server and the baseline."`
	Players    int           `help:"How many play. By default 500 for rate, 10,000 for crowd, 200 for event, and otherwise 1,000."`
	Spectators int           `default:"5000" help:"How many watch in the audience scenario."`
	DB         string        `placeholder:"DB" help:"The server's database, which keeps the games played. By default a temporary file."`
	URL        string        `placeholder:"URL" help:"Load this server of yours, started with --unlimited, instead of starting one."`
	Cases      []string      `placeholder:"NAME" help:"The cases of the neighbours scenario to run. By default all."`
	Profile    string        `placeholder:"FILE" help:"Write a CPU profile of the server's last measurement."`

	// The program runs itself again for each server, so that each has a process of its own.
	Child      string `hidden:"" enum:",server,baseline" default:""`
	FrameBytes int    `hidden:""`
	Limited    bool   `hidden:""`
}

func (o *options) Validate() error {
	if o.Time <= 0 || o.Rounds < 1 || o.Players < 0 || o.Spectators < 1 {
		return errors.New("--time, --rounds, --players and --spectators must be positive")
	}
	for _, name := range o.Cases {
		if !slices.ContainsFunc(misuseCases, func(c misuseCase) bool { return c.name == name }) {
			return fmt.Errorf("there is no case %q: web/docs/performance.md lists them", name)
		}
	}
	return nil
}

func main() {
	var o options
	kong.Parse(&o, kong.Name("loadtest"), kong.Description("Measures live2048 under load."))
	if err := run(&o); err != nil {
		fmt.Fprintln(os.Stderr, "loadtest:", err)
		os.Exit(1)
	}
}

func run(o *options) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if o.Child != "" {
		return runChild(ctx, o)
	}
	debug.SetGCPercent(1000) // the generator's own pauses would count against the servers
	fmt.Printf("%d cores, %s, %s/%s\n", runtime.NumCPU(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	if len(o.Scenarios) == 0 {
		o.Scenarios = []string{"rate", "crowd", "audience", "coach"}
	}
	for _, name := range o.Scenarios {
		if err := scenarios[name](ctx, o); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

// progress reports on standard error, apart from the results.
func progress(format string, args ...any) { fmt.Fprintf(os.Stderr, "  "+format+"\n", args...) }
