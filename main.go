// Command live2048 serves 2048 in the browser, with a live link for spectators.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/alecthomas/kong"

	"live2048/game"
	"live2048/web"
	"live2048/web/admin"
	"live2048/web/terminal"
)

type commands struct {
	Serve   serveCommand   `cmd:"" default:"withargs" help:"Serve the game. This is what runs when no command is given."`
	Play    playCommand    `cmd:"" help:"Play in this terminal. No server needs to be running."`
	Watch   watchCommand   `cmd:"" help:"Follow a spectator link in this terminal."`
	Backup  backupCommand  `cmd:"" help:"Copy the database to a new file. The server may keep running."`
	Restore restoreCommand `cmd:"" help:"Put a backup in the place of the database, which is kept. Stop the server first."`
	Migrate migrateCommand `cmd:"" help:"Copy a SQLite site into an empty PostgreSQL database. Stop the server first."`
	Unname  unnameCommand  `cmd:"" help:"Remove an abusive name, and take its players off the public lists."`
	Ban     banCommand     `cmd:"" help:"Keep one player off the public lists for good."`
	Remove  removeCommand  `cmd:"" help:"Delete one player, with all their games."`
	Held    heldCommand    `cmd:"" help:"List the games that are held back from the leaderboards, or that you have ruled on."`
	Rank    rankCommand    `cmd:"" help:"Let one game rank whatever its check says, or hold it back."`
	Reports reportsCommand `cmd:"" help:"List the names and games that visitors have reported."`
	Largest largestCommand `cmd:"" help:"List the players who have stored the most."`
	Version versionCommand `cmd:"" help:"Print the version."`
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "live2048:", web.Printable(err))
		os.Exit(1)
	}
}

func run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	parser := kong.Must(&commands{},
		kong.Name("live2048"),
		kong.Description("2048 in the browser, with a live link for spectators."),
		kong.Help(help),
		kong.Vars{"addr": defaultAddr, "authority": web.LetsEncrypt},
		kong.DefaultEnvars("LIVE2048"),
		kong.BindTo(ctx, (*context.Context)(nil)),
	)
	command, err := parser.Parse(os.Args[1:])
	if err != nil {
		// The parser quotes what it cannot place, which may be a URL with a password.
		cause := regexp.MustCompile(`://\S*@|password=\S*`).ReplaceAllString(err.Error(), "…")
		return fmt.Errorf("%s (see live2048 --help)", cause)
	}
	return command.Run()
}

// help follows the list of commands with the flags of serve, the default one.
func help(options kong.HelpOptions, ctx *kong.Context) error {
	if err := kong.DefaultHelpPrinter(options, ctx); err != nil || (ctx.Selected() != nil && len(ctx.Args) > 1) {
		return err
	}
	serve, err := kong.Trace(ctx.Kong, []string{"serve"})
	if err != nil {
		return err
	}
	fmt.Println()
	return kong.DefaultHelpPrinter(options, serve)
}

type databaseFlag struct {
	DB string `placeholder:"DB" help:"A SQLite file, or a postgres:// URL. By default live2048/games.db in your data folder."`
}

// AfterApply fills in the default, once the command line is read.
func (f *databaseFlag) AfterApply() error {
	if f.DB != "" {
		return nil
	}
	dir, err := web.DataDir()
	f.DB = filepath.Join(dir, "games.db")
	return err
}

type serveCommand struct {
	Addr string `placeholder:"ADDR" help:"Where to listen: ${addr} by default, or :443 with --domain. Port 0 picks a free one."`
	LAN  bool   `help:"Let the local network in, and print the address and a QR code for it."`

	Domain        string `placeholder:"NAME" help:"Serve HTTPS for this name, with a certificate that is obtained and renewed for you. This accepts the certificate authority's terms of service."`
	HTTPAddr      string `default:":80" help:"With --domain, where plain HTTP is redirected from."`
	ACMEDirectory string `default:"${authority}" placeholder:"URL" help:"With --domain, the certificate authority. By default Let's Encrypt."`

	databaseFlag
	BackupDir   string `placeholder:"DIR" help:"Keep a daily backup of the SQLite file in this folder."`
	KeepBackups int    `default:"14" placeholder:"DAYS" help:"How long those backups are kept: ${default} days by default."`

	Contact   string `placeholder:"TEXT" help:"How visitors can reach you, such as an email address. The About page shows it."`
	PublicURL string `placeholder:"URL" help:"The address that shared links carry. By default it is taken from the request."`
	Rules     string `default:"standard" enum:"standard,original,roomy" help:"The rule set of a player's first game: ${enum}."`
	Unlimited bool   `help:"Lift the limits on each address, the quota for imports and the check of a ranked game's pace, for load tests."`

	TrustedProxies []string   `placeholder:"ADDR" help:"The addresses or ranges of your proxies, whose X-Forwarded headers are then believed."`
	MetricsAddr    string     `placeholder:"ADDR" help:"Where to serve Prometheus metrics and pprof. Off by default; keep it private."`
	LogLevel       slog.Level `default:"info" help:"The least that is logged: debug (every request), info, warn or error."`
}

func (c *serveCommand) Run(ctx context.Context) error {
	rules, err := game.ParseRules(c.Rules)
	if err != nil {
		return err
	}
	if c.LAN && c.Domain != "" {
		return errors.New("--domain serves everyone, the local network included: leave out --lan")
	}
	return web.Serve(ctx, web.Config{
		Addr: c.address(), DB: c.DB, PublicURL: c.PublicURL, Rules: rules, Unlimited: c.Unlimited, Contact: c.Contact,
		HTTPS:          web.HTTPS{Domain: c.Domain, HTTPAddr: c.HTTPAddr, ACMEDirectory: c.ACMEDirectory},
		Backups:        web.Backups{BackupDir: c.BackupDir, KeepBackups: c.KeepBackups},
		TrustedProxies: c.TrustedProxies, MetricsAddr: c.MetricsAddr,
		Log: slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: c.LogLevel})),
		Ready: func(urls web.URLs) {
			fmt.Printf("Play at %s\nGames are kept in %s\n", urls.Own, admin.DescribeDB(c.DB))
			if c.LAN {
				terminal.Invite(os.Stdout, cmp.Or(c.PublicURL, urls.Network))
			}
		},
	})
}

// defaultAddr is set by the linker in the container image, where loopback would be of no use.
var defaultAddr = "127.0.0.1:2048"

// address returns where to listen. With --lan, a loopback address gives only its port.
func (c *serveCommand) address() string {
	if c.Domain != "" {
		return cmp.Or(c.Addr, ":443")
	}
	addr := cmp.Or(c.Addr, defaultAddr)
	if host, port, _ := net.SplitHostPort(addr); c.LAN && (host == "localhost" || net.ParseIP(host).IsLoopback()) {
		return ":" + port
	}
	return addr
}

type playCommand struct {
	Server string `placeholder:"URL" help:"Join this server, instead of playing from a database here."`
	databaseFlag
	Rules string `placeholder:"NAME" help:"The rule set: standard, original or roomy. By default that of your last game."`
	Size  string `placeholder:"RxC" help:"The board, from 2x2 to 8x8. By default that of your last game."`
}

func (c *playCommand) Run(ctx context.Context) error {
	return terminal.Play(ctx, terminal.Options{Server: c.Server, DB: c.DB, Rules: c.Rules, Size: c.Size})
}

type watchCommand struct {
	URL string `arg:"" help:"The spectator link."`
}

func (c *watchCommand) Run(ctx context.Context) error { return terminal.Watch(ctx, c.URL) }

type backupCommand struct {
	File string `arg:"" help:"The file to write."`
	databaseFlag
}

func (c *backupCommand) Run(ctx context.Context) error {
	if err := admin.Backup(ctx, c.DB, c.File); err != nil {
		return err
	}
	fmt.Printf("Copied %s to %s\n", c.DB, c.File)
	return nil
}

type restoreCommand struct {
	File string `arg:"" help:"The backup. It is only read."`
	databaseFlag
}

func (c *restoreCommand) Run(ctx context.Context) error {
	kept, err := admin.Restore(ctx, c.DB, c.File)
	if err != nil {
		return err
	}
	fmt.Printf("Restored %s from %s\n", c.DB, c.File)
	if kept == "" {
		fmt.Println("There was no database to replace")
	} else {
		fmt.Println("The database that it replaces is kept in", kept)
	}
	return nil
}

type migrateCommand struct {
	To string `required:"" placeholder:"URL" help:"The postgres:// URL of the empty database."`
	databaseFlag
}

func (c *migrateCommand) Run(ctx context.Context) error {
	return admin.Migrate(ctx, c.DB, c.To, os.Stdout)
}

type unnameCommand struct {
	Name string `arg:"" help:"The name, or the link beside it in the lobby or on a leaderboard."`
	databaseFlag
}

func (c *unnameCommand) Run(ctx context.Context) error {
	n, err := admin.RemoveName(ctx, c.DB, c.Name)
	if err == nil && n == 0 {
		err = fmt.Errorf("no player is known by %q: try the link beside the name", c.Name)
	}
	if err == nil {
		fmt.Println("Names removed:", n)
	}
	return err
}

type playerArgument struct {
	Player string `arg:"" help:"The player's name, their spectator link, the link of one of their games, or their number, such as player:12."`
	databaseFlag
}

type banCommand struct {
	playerArgument
	Lift bool `help:"Let the player be listed again."`
}

func (c *banCommand) Run(ctx context.Context) error {
	number, err := admin.SetBanned(ctx, c.DB, c.Player, !c.Lift)
	if err == nil && c.Lift {
		fmt.Println("The player may be listed again.")
	} else if err == nil {
		fmt.Println("The player is off the public lists. To undo that: live2048 ban --lift", number)
	}
	return err
}

type removeCommand struct{ playerArgument }

func (c *removeCommand) Run(ctx context.Context) error {
	err := admin.RemovePlayer(ctx, c.DB, c.Player)
	if err == nil {
		fmt.Println("The player and their games are deleted.")
	}
	return err
}

type largestCommand struct{ databaseFlag }

func (c *largestCommand) Run(ctx context.Context) error {
	return admin.ListLargest(ctx, c.DB, os.Stdout)
}

type heldCommand struct{ databaseFlag }

func (c *heldCommand) Run(ctx context.Context) error {
	return admin.ListHeld(ctx, c.DB, os.Stdout)
}

type rankCommand struct {
	Game string `arg:"" help:"The game's id, or its link."`
	Deny bool   `help:"Hold the game back."`
	databaseFlag
}

func (c *rankCommand) Run(ctx context.Context) error {
	err := admin.SetRanks(ctx, c.DB, c.Game, !c.Deny)
	if err == nil && c.Deny {
		fmt.Println("The game is held back.")
	} else if err == nil {
		fmt.Println("The game may rank.")
	}
	return err
}

type reportsCommand struct {
	Clear bool `help:"Delete the reports once they are listed."`
	databaseFlag
}

func (c *reportsCommand) Run(ctx context.Context) error {
	return admin.ListReports(ctx, c.DB, c.Clear, os.Stdout)
}

// version is set by the linker, in a release or an image.
var version string

type versionCommand struct{}

// Run prints that version, or else the one that the go command derives from the tag or commit.
func (versionCommand) Run() error {
	var derived string
	if build, ok := debug.ReadBuildInfo(); ok {
		derived = build.Main.Version
	}
	_, err := fmt.Printf("live2048 %s %s %s/%s\n", cmp.Or(version, derived, "(devel)"), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}
