// Command loadtest measures a server with real games, sent as a browser sends them. It starts
// the server itself, on loopback and with its limits on. Clients come from many addresses
// in 127.0.0.0/8, which Linux allows by default. See web/docs/performance.md.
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
	Scenarios []string `arg:"" enum:"rate,crowd,capacity,audience,coach,cluster,neighbours,classroom,event" help:"What to measure: ${enum}."`

	Server     []string      `sep:"none" placeholder:"'[NAME=VALUE ...] [FILE]'" help:"The server's environment and binary. Repeat it to compare several. By default the binary is built from this module."`
	DB         string        `placeholder:"DB" help:"The server's database, which keeps the games played. By default a temporary file."`
	Time       time.Duration `default:"10s" help:"How long each measurement lasts."`
	Runs       int           `default:"5" help:"How many runs give a median, in rate, crowd and capacity."`
	Players    int           `help:"How many play. By default 5,000 for crowd and at the start of capacity, 200 for event and classroom, and otherwise 1,000."`
	Step       int           `default:"1000" help:"How many players capacity adds or takes away at a time."`
	Spectators int           `default:"5000" help:"How many watch in the audience scenario."`
	Cheers     bool          `help:"For audience and cluster, every spectator cheers once a second."`
	Cases      []string      `placeholder:"NAME" help:"The cases of the neighbours scenario to run. By default all."`
}

func (o *options) Validate() error {
	if o.Time <= 0 || o.Runs < 1 || o.Players < 0 || o.Step < 1 || o.Spectators < 1 {
		return errors.New("--time, --runs, --players, --step and --spectators must be positive")
	}
	for _, name := range o.Cases {
		if !slices.ContainsFunc(misuseCases, func(c misuseCase) bool { return c.name == name }) {
			return fmt.Errorf("there is no case %q: web/docs/performance.md lists them", name)
		}
	}
	return nil
}

type scenario func(context.Context, *options, []program) error

var scenarios = map[string]scenario{
	"rate":       rate,
	"crowd":      crowd,
	"capacity":   oneByOne(capacity),
	"audience":   oneByOne(audience),
	"coach":      oneByOne(coach),
	"cluster":    oneByOne(cluster),
	"neighbours": oneByOne(neighbours),
	"classroom":  oneByOne(classroom),
	"event":      oneByOne(event),
}

func oneByOne(measure func(context.Context, *options, program) error) scenario {
	return func(ctx context.Context, o *options, programs []program) error {
		for _, p := range programs {
			fmt.Print(p.name, ", ")
			if err := measure(ctx, o, p); err != nil {
				return err
			}
		}
		return nil
	}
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
	folder, err := os.MkdirTemp("", "live2048-load-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	programs, err := preparePrograms(ctx, o.Server, folder)
	if err != nil {
		return err
	}
	debug.SetGCPercent(1000) // the generator's own pauses would count against the servers
	fmt.Printf("%d cores, %s/%s\n", runtime.NumCPU(), runtime.GOOS, runtime.GOARCH)
	for _, name := range o.Scenarios {
		if err := scenarios[name](ctx, o, programs); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

// progress reports on standard error, apart from the results.
func progress(format string, args ...any) { fmt.Fprintf(os.Stderr, "  "+format+"\n", args...) }
