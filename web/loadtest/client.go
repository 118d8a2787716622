package main

import (
	"bytes"
	"context"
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

// arrivals is how many clients connect at a time.
const arrivals = 64

var (
	browser   = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 500, DisableCompression: true}, Timeout: time.Minute}
	dialer    = websocket.Dialer{WriteBufferSize: 128, ReadBufferSize: 2048, HandshakeTimeout: time.Minute}
	watchLink = regexp.MustCompile(`id="watch-link" href="https?://[^/]+([^"]+)"`)
)

// A client is one socket, of a player or a spectator.
type client struct {
	conn     *websocket.Conn
	baseline bool
	erratic  bool   // it presses keys at random
	watch    string // the path of a player's spectator page

	buffer bytes.Buffer
	frames int
	board
}

// A board is what a frame tells.
type board struct {
	game  [8]byte // the start of its id
	moves int
	ack   int
	over  bool
	won   bool
}

// newPlayer arrives as a browser does: the page first, then the socket.
func newPlayer(ctx context.Context, t *target) (*client, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, t.url, nil)
	if err != nil {
		return nil, err
	}
	request.Header = t.header()
	response, err := browser.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	page, err := io.ReadAll(response.Body)
	link := watchLink.FindSubmatch(page)
	if err != nil || link == nil {
		return nil, fmt.Errorf("GET / answered %s without a game: is the server started with --unlimited?", response.Status)
	}
	cookie, _, _ := strings.Cut(response.Header.Get("Set-Cookie"), ";")
	c, err := (&visitor{t, cookie}).socket(ctx)
	if err == nil {
		c.watch = string(link[1])
	}
	return c, err
}

func dial(ctx context.Context, t *target, path string, header http.Header) (*client, error) {
	conn, _, err := dialer.DialContext(ctx, strings.Replace(t.url, "http", "ws", 1)+path, header) //nolint:bodyclose // the socket owns it
	if err != nil {
		return nil, fmt.Errorf("opening a socket: %w", err)
	}
	c := &client{conn: conn, baseline: t.baseline}
	return c, c.read()
}

// connect makes n clients. Even with an error, the caller must disconnect them.
func connect(ctx context.Context, n int, what string, arrive func(i int) (*client, error)) ([]*client, error) {
	clients := make([]*client, n)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(arrivals)
	var done atomic.Int64
	for i := 0; i < n && ctx.Err() == nil; i++ {
		group.Go(func() (err error) {
			clients[i], err = arrive(i)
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
	if c.baseline { // each of its frames stands for a move
		c.moves, c.ack = c.frames, c.frames
	} else {
		c.parse(c.buffer.Bytes())
	}
	c.frames++
	return nil
}

func (b *board) parse(frame []byte) {
	copy(b.game[:], attribute(frame, `data-game="`))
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

// ask sends a command, and reads up to its answer.
func (c *client) ask(command []byte) error {
	before := c.ack
	err := c.conn.WriteMessage(websocket.TextMessage, command)
	for err == nil && c.ack == before {
		err = c.read()
	}
	return err
}
