package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/sync/errgroup"
)

const (
	// arrivals is how many clients connect at a time.
	arrivals = 64
	// clockEvery is the least time between two reports of a page's clock, as in static/js/lines.js.
	clockEvery = 300 * time.Millisecond
)

var (
	watchLink = regexp.MustCompile(`id="watch-link" href="https?://[^/]+([^"]+)"`)
	raceGame  = regexp.MustCompile(`data-socket="/ws\?game=([^"]+)"`)
)

// A client is one socket, of a player or a spectator.
type client struct {
	conn    *websocket.Conn
	erratic bool   // it presses keys at random
	watch   string // the path of a player's spectator page
	racing  string // the game that a racer's keys name, until a move has made it the current one

	buffer bytes.Buffer
	board

	opened, toldTime time.Time
	toldGame         string
}

// A board is what a frame tells.
type board struct {
	game  string
	moves int
	ack   int
	over  bool
	won   bool
}

// newPlayer arrives as a browser does: the page first, then the socket.
func newPlayer(ctx context.Context, t *target) (*client, error) {
	link, answered, err := findInPage(ctx, &visitor{target: t}, "/", watchLink)
	if err != nil {
		return nil, err
	}
	cookie, _, _ := strings.Cut(answered.Get("Set-Cookie"), ";")
	c, err := (&visitor{t, cookie}).socket(ctx)
	if err == nil {
		c.watch = link
	}
	return c, err
}

// newRacer opens a race's page, and then a socket that plays in the race and afterwards in the ordinary game.
func newRacer(ctx context.Context, v *visitor, race string) (*client, error) {
	game, _, err := findInPage(ctx, v, race, raceGame)
	if err != nil {
		return nil, err
	}
	c, err := v.socket(ctx)
	if err == nil {
		c.racing = game
	}
	return c, err
}

// findInPage loads a page, and returns what the pattern's group matches and the answer's header.
func findInPage(ctx context.Context, v *visitor, path string, pattern *regexp.Regexp) (string, http.Header, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, v.target.url+path, nil)
	if err != nil {
		return "", nil, err
	}
	request.Header = v.header()
	response, err := v.target.transport.RoundTrip(request)
	if err != nil {
		return "", nil, err
	}
	defer response.Body.Close()
	page, err := io.ReadAll(response.Body)
	match := pattern.FindSubmatch(page)
	if err != nil || match == nil {
		return "", nil, fmt.Errorf("GET %s answered %s without a game", path, response.Status)
	}
	return string(match[1]), response.Header, nil
}

func dial(ctx context.Context, t *target, path string, header http.Header) (*client, error) {
	dialer := websocket.Dialer{NetDialContext: t.transport.DialContext, WriteBufferSize: 128, ReadBufferSize: 2048, HandshakeTimeout: time.Minute}
	conn, _, err := dialer.DialContext(ctx, strings.Replace(t.url, "http", "ws", 1)+path, header) //nolint:bodyclose // the socket owns it
	if err != nil {
		return nil, fmt.Errorf("opening a socket: %w", err)
	}
	c := &client{conn: conn}
	err = c.read()
	c.opened = time.Now()
	return c, err
}

// connect makes n clients. Even with an error, the caller must disconnect them.
func connect(ctx context.Context, n int, what string, open func(i int) (*client, error)) ([]*client, error) {
	clients := make([]*client, n)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(arrivals)
	var done atomic.Int64
	for i := 0; i < n && ctx.Err() == nil; i++ {
		group.Go(func() (err error) {
			clients[i], err = open(i)
			if count := done.Add(1); count%2500 == 0 {
				progress("%d of %d %s connected", count, n, what)
			}
			return err
		})
	}
	return clients, group.Wait()
}

func disconnect(clients []*client) {
	for _, c := range clients {
		if c != nil {
			_ = c.conn.Close()
		}
	}
}

// read takes the next frame.
func (c *client) read() error {
	_, message, err := c.conn.NextReader()
	if err != nil {
		return err
	}
	c.buffer.Reset()
	if _, err := c.buffer.ReadFrom(message); err != nil {
		return err
	}
	c.parse(c.buffer.Bytes())
	return nil
}

func (b *board) parse(frame []byte) {
	if game := attribute(frame, `data-game="`); len(game) > 0 && string(game) != b.game {
		b.game = string(game)
	}
	b.moves, _ = strconv.Atoi(string(attribute(frame, `data-moves="`)))
	status := attribute(frame, `data-status="`)
	b.over, b.won = string(status) == "over", string(status) == "won"
	const ackWithin = 48 // it ends the frame
	b.ack, _ = strconv.Atoi(string(attribute(frame[max(0, len(frame)-ackWithin):], `data-ack="`)))
}

func attribute(frame []byte, opening string) []byte {
	_, rest, _ := bytes.Cut(frame, []byte(opening))
	value, _, _ := bytes.Cut(rest, []byte{'"'})
	return value
}

var (
	keys      = [][]byte{[]byte("left"), []byte("down"), []byte("right"), []byte("up")}
	newGame   = []byte("new")
	keepGoing = []byte("continue")
)

// press sends the next key and waits for its answer. It reports whether that was a move.
func (c *client) press() (moved bool, err error) {
	before, key := c.board, keys[c.ack%len(keys)]
	if c.erratic {
		key = keys[rand.N(len(keys))]
	}
	if c.over {
		key = newGame
	} else if c.won {
		key = keepGoing
	}
	err = c.ask(key)
	return c.game == before.game && c.moves > before.moves, err
}

// send writes what a page does for a command: its clock now and then, the game if that is another one, and the command.
func (c *client) send(command []byte) error {
	var clockErr, gameErr error
	if now := time.Now(); now.Sub(c.toldTime) >= clockEvery {
		c.toldTime = now
		clock := binary.BigEndian.AppendUint32([]byte{0}, uint32(now.Sub(c.opened).Milliseconds()))
		clockErr = c.conn.WriteMessage(websocket.BinaryMessage, clock)
	}
	if c.racing == c.game {
		c.racing = ""
	}
	if game := cmp.Or(c.racing, c.game); game != c.toldGame {
		c.toldGame = game
		gameErr = c.conn.WriteMessage(websocket.BinaryMessage, []byte("\x01"+game))
	}
	return errors.Join(clockErr, gameErr, c.conn.WriteMessage(websocket.TextMessage, command))
}

// ask sends a command, and reads up to its answer.
func (c *client) ask(command []byte) error {
	before := c.ack
	err := c.send(command)
	for err == nil && c.ack == before {
		err = c.read()
	}
	return err
}
