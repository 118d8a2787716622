// Package terminal plays and watches games in a terminal, as a client of the
// JSON socket. It serves the live2048 command alone, and may change with it.
package terminal

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/term"

	"live2048/game"
	"live2048/templates/i18n"
	"live2048/web/internal/api"
)

// Options say where and what to play.
type Options struct {
	Server string // the URL of a server to join; if empty, Play runs its own
	DB     string // the database to serve from
	Rules  string // empty keeps the rules of the current game
	Size   string // empty keeps its size
}

// Play resumes the user's game, until they quit or ctx ends. An error is one
// line, in the user's language and safe to print.
func Play(ctx context.Context, options Options) error {
	return printable(play(ctx, userLanguage(os.Getenv), options))
}

// Watch follows a spectator link, until the user quits or ctx ends. It fails
// as Play does, and also when the link stops working.
func Watch(ctx context.Context, link string) error {
	return printable(watch(ctx, userLanguage(os.Getenv), link))
}

func play(ctx context.Context, l *i18n.Language, options Options) (err error) {
	wanted, err := parseSetup(l, options)
	if err != nil {
		return err
	}
	origin, ok := parseServer(options.Server)
	if !ok && options.Server != "" {
		return errors.New(l.Text("terminal.bad_server", options.Server))
	}
	if err = needTerminal(l); err != nil {
		return err
	}

	home := origin
	if options.Server == "" {
		var stop func() error
		if origin, stop, err = serveSelf(ctx, options.DB); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, stop()) }()
		home = databaseName(options.DB)
	}
	file, err := tokenFileFor(home)
	if err != nil {
		return err
	}
	p := &player{client: newClient(origin, l), file: file, first: wanted}
	return show(ctx, &model{language: l, connect: p.connect, player: p, wanted: wanted, keyboard: keyboardFor(userLocale(os.Getenv))})
}

func watch(ctx context.Context, l *i18n.Language, link string) error {
	origin, secret, ok := parseLink(link)
	if !ok {
		return errors.New(l.Text("terminal.bad_link", link))
	}
	if err := needTerminal(l); err != nil {
		return err
	}
	c := newClient(origin, l)
	return show(ctx, &model{language: l, connect: func(ctx context.Context) (*socket, error) {
		return c.dial(ctx, "/api/watch/"+secret+"/ws", "")
	}})
}

// parseSetup returns the rules and size as frames spell them.
func parseSetup(l *i18n.Language, options Options) (api.Setup, error) {
	setup := api.Setup{Rules: options.Rules}
	if _, err := game.ParseRules(options.Rules); err != nil && options.Rules != "" {
		return setup, errors.New(l.Text("error.rules", options.Rules))
	}
	if options.Size != "" {
		size, err := game.ParseSize(options.Size)
		if err != nil {
			return setup, errors.New(l.Text("error.size", options.Size))
		}
		setup.Size = size.String()
	}
	return setup, nil
}

func needTerminal(l *i18n.Language) error {
	switch {
	case !term.IsTerminal(os.Stdin.Fd()) || !term.IsTerminal(os.Stdout.Fd()):
		return errors.New(l.Text("terminal.none"))
	case os.Getenv("TERM") == "dumb":
		return errors.New(l.Text("terminal.dumb"))
	}
	return nil
}

// show runs the screen. It connects first, so that a failure to start is a
// plain line on a terminal that was never touched.
func show(ctx context.Context, m *model) error {
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGHUP)
	defer stop()
	first, err := m.connect(ctx)
	if err != nil {
		return err
	}
	defer func() { m.socket.close() }()

	profile := colorprofile.Detect(os.Stdout, os.Environ())
	if os.Getenv("NO_COLOR") != "" { // Detect takes only values that read as true
		profile = min(profile, colorprofile.ASCII)
	}
	m.ctx, m.socket, m.frame, m.theme = ctx, first, first.firstFrame, newTheme(profile, true)

	program := tea.NewProgram(m, tea.WithColorProfile(profile), tea.WithoutSignalHandler())
	defer context.AfterFunc(ctx, program.Quit)()
	_, err = program.Run()
	return errors.Join(m.failure, err)
}
