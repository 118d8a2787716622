package main

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"live2048/web"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// serve runs a real server until the test ends.
func serve(t *testing.T) *target {
	t.Helper()
	ready, ended := make(chan string, 1), make(chan error, 1)
	config := web.Config{Addr: "127.0.0.1:0", DB: filepath.Join(t.TempDir(), "games.db"), Unlimited: true, Ready: func(urls web.URLs) { ready <- urls.Own }}
	go func() { ended <- web.Serve(t.Context(), config) }()
	select {
	case url := <-ready:
		t.Cleanup(func() { check(t, <-ended) })
		return (&server{url: url}).fromNewAddress()
	case err := <-ended:
		t.Fatal(err)
		return nil
	}
}

func TestOnlyKeysThatChangeARealBoardCount(t *testing.T) {
	site := serve(t)
	player, err := newPlayer(t.Context(), site)
	check(t, err)
	defer player.conn.Close()
	spectator, err := dial(t.Context(), site, player.watch+"/ws", nil)
	check(t, err)
	defer spectator.conn.Close()
	for _, c := range []*client{player, spectator} {
		check(t, c.conn.SetReadDeadline(time.Now().Add(grace)))
	}

	first, counted := player.game, 0
	for sent := 1; !player.over; sent++ {
		before := string(attribute(player.buffer.Bytes(), `data-cells="`))
		moved, err := player.press()
		check(t, err)
		changed := before != string(attribute(player.buffer.Bytes(), `data-cells="`))
		if moved {
			counted++
		}
		if moved != changed || player.ack != sent || player.moves != counted {
			t.Fatalf("key %d: moved is %v, changed is %v, and %d are counted in %+v", sent, moved, changed, counted, player.board)
		}
	}
	for !spectator.over {
		check(t, spectator.read())
	}
	if spectator.game != first || spectator.moves != counted {
		t.Errorf("the spectator read %+v, and the player %+v", spectator.board, player.board)
	}

	moved, err := player.press()
	check(t, err)
	if moved || player.game == first || player.moves != 0 {
		t.Errorf("the key after a loss: moved is %v in %+v, want a new game", moved, player.board)
	}
}

func TestAPlayerNamesTheGameAndTellsTheTime(t *testing.T) {
	player, err := newPlayer(t.Context(), serve(t))
	check(t, err)
	defer player.conn.Close()
	player.game = "another"
	check(t, player.ask(keys[0]))
	if !strings.Contains(player.buffer.String(), `id="notice"`) {
		t.Errorf("a command for another game was answered with %s", &player.buffer)
	}
	if player.toldTime.IsZero() || player.ack != 1 {
		t.Errorf("the clock was sent at %v, and the server has counted %d commands, want 1", player.toldTime, player.ack)
	}
}

func TestCapacityIsTheLastCrowdThatIsQuickEnough(t *testing.T) {
	for _, c := range []struct {
		limit, want int
		tried       []int
	}{{55, 50, []int{30, 40, 50, 60}}, {30, 30, []int{30, 40}}, {15, 10, []int{30, 20, 10}}, {5, 0, []int{30, 20, 10}}} {
		var tried []int
		most, its, err := mostPlayers(30, 10, func(n int) (result, error) {
			tried = append(tried, n)
			return result{rate: float64(n), p99: quickEnough + time.Duration(n-c.limit)}, nil
		})
		if most != c.want || int(its.rate) != most || (err != nil) != (most == 0) || !slices.Equal(tried, c.tried) {
			t.Errorf("with room for %d: got %d, %v, %v after %v", c.limit, most, its, err, tried)
		}
	}
}

func TestASpectatorWaitsForAMoveOrALaterOne(t *testing.T) {
	a, b := "a", "b"
	due := func(game string, moves int, at time.Duration) dueMove {
		return dueMove{board{game: game, moves: moves}, epoch.Add(at)}
	}
	moves := []dueMove{due(a, 1, 10), due(a, 2, 20), due(a, 3, 30), due(b, 1, 40)}
	for name, c := range map[string]struct {
		seen []sighting
		want []time.Duration
	}{
		"every move":        {[]sighting{{a, 0, 0}, {a, 1, 11}, {a, 2, 22}, {a, 3, 33}, {b, 0, 36}, {b, 1, 44}}, []time.Duration{1, 2, 3, 4}},
		"a repeated board":  {[]sighting{{a, 1, 11}, {a, 1, 21}, {a, 2, 25}}, []time.Duration{1, 5}},
		"skipped moves":     {[]sighting{{a, 0, 0}, {a, 3, 35}}, []time.Duration{25, 15, 5}},
		"a skipped ending":  {[]sighting{{a, 2, 21}, {b, 1, 50}}, []time.Duration{11, 1, 20, 10}},
		"only the greeting": {[]sighting{{a, 0, 0}}, nil},
	} {
		if got := (&seat{seen: c.seen}).delays(moves); !slices.Equal(got, c.want) {
			t.Errorf("%s: delays = %v, want %v", name, got, c.want)
		}
	}
}
