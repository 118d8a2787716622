package main

import (
	"bytes"
	"io"
	"net/http"
	"sync"

	"github.com/gorilla/websocket"
)

// A baseline is the least that a server could do: no rules, no rendering and
// no disk. It answers each message with one constant frame, which it also
// sends to all who watch.
type baseline struct {
	frame []byte

	mu       sync.RWMutex
	watchers []*websocket.Conn
}

func newBaseline(frameBytes int) http.Handler {
	b := &baseline{frame: bytes.Repeat([]byte{'.'}, frameBytes)}
	mux := http.NewServeMux()
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<a id="watch-link" href="http://baseline/watch/all">`)
	})
	mux.HandleFunc("/ws", b.play)
	mux.HandleFunc("/watch/all/ws", b.watch)
	return mux
}

// greet upgrades a request and sends the first frame, or returns nil.
func (b *baseline) greet(w http.ResponseWriter, r *http.Request) *websocket.Conn {
	conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil || conn.WriteMessage(websocket.TextMessage, b.frame) != nil {
		return nil
	}
	return conn
}

func (b *baseline) play(w http.ResponseWriter, r *http.Request) {
	conn := b.greet(w, r)
	if conn == nil {
		return
	}
	defer conn.Close()
	for {
		if _, _, err := conn.NextReader(); err != nil || conn.WriteMessage(websocket.TextMessage, b.frame) != nil {
			return
		}
		b.mu.RLock() // only one player is ever watched
		for _, watcher := range b.watchers {
			_ = watcher.WriteMessage(websocket.TextMessage, b.frame)
		}
		b.mu.RUnlock()
	}
}

func (b *baseline) watch(w http.ResponseWriter, r *http.Request) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if conn := b.greet(w, r); conn != nil {
		b.watchers = append(b.watchers, conn)
	}
}
