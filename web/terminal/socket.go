package terminal

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/gorilla/websocket"

	"live2048/game"
	"live2048/web/internal/api"
)

// answerTimeout is how long a command may go unanswered before the socket counts as dead.
const answerTimeout = 4 * time.Second

const (
	ping    = "ping" // changes nothing, but is answered
	newGame = "new"
)

// A socket is one connection. Its unanswered commands are dropped with it, so none is
// ever sent twice. One goroutine at a time may read, while another does all the rest.
type socket struct {
	conn        *websocket.Conn
	firstFrame  api.Frame // the first frame
	isNewPlayer bool      // the server did not know the stored token, so this is a new player
	opened      time.Time

	sent, answered int
	lastKey        int // the number of the last command that was not a ping
	lastNew        int // that of the last one that asked for a new game
}

func openSocket(conn *websocket.Conn) (s *socket, err error) {
	s = &socket{conn: conn}
	conn.SetReadLimit(maxAnswerBytes)
	s.expectFrame()
	if s.firstFrame, err = s.read(); err != nil {
		s.close()
		return nil, err
	}
	s.opened = time.Now().Round(0) // by the wall clock, which runs on while a computer sleeps
	s.acknowledge(0)
	return s, nil
}

var errFrame = errors.New("not a game")

// read returns the next frame, with a valid board and sanitised text.
func (s *socket) read() (api.Frame, error) {
	var frame api.Frame
	_, data, err := s.conn.ReadMessage()
	if err != nil {
		return frame, err
	}
	if json.Unmarshal(data, &frame) != nil || !isBoard(frame.Cells) {
		return frame, errFrame
	}
	for _, text := range []*string{&frame.Rules, &frame.Size, &frame.Watch, &frame.Replay} {
		*text = sanitise(*text)
	}
	return frame, nil
}

func isBoard(cells [][]int64) bool {
	if len(cells) == 0 || !sizeOf(cells).Valid() {
		return false
	}
	notTile := func(value int64) bool { _, ok := game.TileOf(value); return !ok }
	return !slices.ContainsFunc(cells, func(row []int64) bool {
		return len(row) != len(cells[0]) || slices.ContainsFunc(row, notTile)
	})
}

func sizeOf(cells [][]int64) game.Size { return game.Size{Rows: len(cells), Cols: len(cells[0])} }

// send writes the client's clock and then the command, so that the server can drop
// a command that arrives too late. If that fails, so does the read under way.
func (s *socket) send(command string) {
	if s.isIdle() {
		s.expectFrame()
	}
	s.sent++
	if command != ping {
		s.lastKey = s.sent
	}
	if command == newGame {
		s.lastNew = s.sent
	}
	clock := binary.BigEndian.AppendUint32([]byte{0}, uint32(time.Since(s.opened).Milliseconds()))
	_ = s.conn.SetWriteDeadline(time.Now().Add(time.Second)) // it cannot fail
	if s.conn.WriteMessage(websocket.BinaryMessage, clock) != nil ||
		s.conn.WriteMessage(websocket.TextMessage, []byte(command)) != nil {
		s.close()
	}
}

// acknowledge records a frame's count of answered commands.
func (s *socket) acknowledge(ack int) {
	if s.answered = ack; s.isIdle() {
		_ = s.conn.NetConn().SetReadDeadline(time.Time{}) // a closed socket fails its next read
	} else {
		s.expectFrame()
	}
}

func (s *socket) expectFrame() {
	_ = s.conn.NetConn().SetReadDeadline(time.Now().Add(answerTimeout)) // a closed socket fails its next read
}

func (s *socket) isIdle() bool { return s.answered >= s.sent }

// hasPendingKeys reports whether a key is unanswered. The nil socket has none.
func (s *socket) hasPendingKeys() bool { return s != nil && s.answered < s.lastKey }

// hasPendingNewGame reports whether a new game is on its way.
func (s *socket) hasPendingNewGame() bool { return s != nil && s.answered < s.lastNew }

// close does nothing to the nil socket.
func (s *socket) close() {
	if s != nil {
		_ = s.conn.Close() // it may be closed already
	}
}
