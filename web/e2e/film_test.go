package e2e

import (
	"math"
	"slices"
	"time"

	"live2048/game"
)

// A film is what happened in a page. Its times are milliseconds on the page's clock.
type film struct {
	Keys    []float64 // the timestamp of each key event
	Boards  []board   // the first board, and each that followed
	Frames  []still
	Effects []effect
}

// A still is the board in one animation frame.
type still struct {
	Time    float64
	Moves   int
	Tiles   []sprite
	Lean    sprite  // how far they all are from their places
	Backlog float64 // the time until the last of the tiles' animations ends
}

// A sprite is a tile as it is drawn.
type sprite struct {
	Serial         int // stays with the element
	Text           string
	X, Y           float64 // of its centre, in pixels from the board's corner
	Width, Opacity float64
}

// An effect is an animation or a transition that was started.
type effect struct {
	Target, Text string              // the element's id or class, and its text
	Values       map[string][]string // by property, for each keyframe
}

// camera looks for effects after every change as well as in every frame, so that a busy machine
// which skips frames still misses none.
const camera = `(() => {
	const board = document.querySelector("#board");
	const film = (window.film = { Keys: [], Boards: [], Frames: [], Effects: [] });
	const [serials, seen] = [new Map(), new Set()];
	const noteBoard = ({ game, size, cells, status, score, moves }) => {
		if (film.Boards.at(-1)?.Moves === +moves) return;
		film.Boards.push({ Game: game, Size: size, Cells: cells, Status: status, Score: +score, Moves: +moves });
	};
	const noteEffects = () => {
		for (const { effect } of document.getAnimations()) {
			if (seen.has(effect)) continue;
			seen.add(effect);
			const Values = {};
			for (const { offset, computedOffset, easing, composite, ...values } of effect.getKeyframes())
				for (const name in values) (Values[name] ??= []).push(values[name]);
			const { id, className, parentElement, textContent } = effect.target;
			film.Effects.push({ Target: className || id || parentElement.className, Text: textContent, Values });
		}
	};
	const shoot = () => {
		if (window.film !== film) return;
		requestAnimationFrame(shoot);
		const corner = board.getBoundingClientRect();
		const Tiles = [...board.children].map((tile) => {
			if (!serials.has(tile)) serials.set(tile, serials.size);
			const { x, y, width, height } = tile.getBoundingClientRect();
			return {
				Serial: serials.get(tile), Text: tile.textContent, Width: width, Opacity: +getComputedStyle(tile).opacity,
				X: x + width / 2 - corner.x, Y: y + height / 2 - corner.y,
			};
		});
		const { e: X, f: Y } = new DOMMatrix(getComputedStyle(board).transform);
		const left = board.getAnimations({ subtree: true })
			.map((a) => a.effect.getComputedTiming().endTime - Math.max(0, a.currentTime));
		film.Frames.push({ Time: performance.now(), Moves: +board.dataset.moves, Tiles, Lean: { X, Y }, Backlog: Math.max(0, ...left) });
		noteEffects();
	};
	const stop = new AbortController();
	const [boards, changes] = [new MutationObserver(() => noteBoard(board.dataset)), new MutationObserver(noteEffects)];
	// A busy page leaves boards out, so they are taken from the socket if that is tapped.
	if (window.wiretap?.frames) wiretap.onBoard = noteBoard;
	else boards.observe(board, { attributeFilter: ["data-moves"] });
	changes.observe(document.body, { subtree: true, childList: true, attributes: true });
	addEventListener("keydown", (event) => (film.Keys.push(event.timeStamp), noteEffects()), stop);
	window.stopFilm = () => (boards.disconnect(), changes.disconnect(), stop.abort(), (window.film = null), film);
	noteBoard(board.dataset);
	shoot();
})()`

// record films what the page does during action, until the board is at rest.
func (p *page) record(action func()) film {
	p.tb.Helper()
	p.waitAtRest()
	read[any](p, camera)
	action()
	p.waitAtRest()
	return read[film](p, "new Promise(requestAnimationFrame).then(stopFilm)")
}

func (p *page) waitAtRest() {
	p.tb.Helper()
	waitFor(p, element("#board")+".getAnimations({ subtree: true }).length", 0)
}

// effectOn returns the values through which an effect took one property of an element.
func (f film) effectOn(target, property string) []string {
	for _, e := range f.Effects {
		if e.Target == target && e.Values[property] != nil {
			return e.Values[property]
		}
	}
	return nil
}

func (s still) find(serial int) (sprite, bool) {
	i := slices.IndexFunc(s.Tiles, func(tile sprite) bool { return tile.Serial == serial })
	if i < 0 {
		return sprite{}, false
	}
	return s.Tiles[i], true
}

// advance returns how many pixels a tile has come in direction d since it was at from.
func (s sprite) advance(from sprite, d game.Direction) float64 {
	dx, dy := s.X-from.X, s.Y-from.Y
	return map[game.Direction]float64{game.Up: -dy, game.Down: dy, game.Left: -dx, game.Right: dx}[d]
}

func (s sprite) distance(to sprite) float64 {
	return math.Hypot(s.X-to.X, s.Y-to.Y)
}

// circling returns n moves, each at a right angle to the one before.
func circling(n int) []game.Direction {
	return slices.Repeat([]game.Direction{game.Left, game.Down, game.Right, game.Up}, n)[:n]
}

// pressAtPace presses an arrow key for each move, and waits for no answer.
func (p *page) pressAtPace(moves []game.Direction, interval time.Duration) {
	p.tb.Helper()
	start := time.Now()
	for i, d := range moves {
		time.Sleep(time.Until(start.Add(time.Duration(i) * interval)))
		p.press(arrows[d])
	}
}

// played checks that the film's boards follow from exactly these keys in this order. It returns
// the indexes of the keys that changed the board.
func (p *page) played(f film, keys []game.Direction) []int {
	p.tb.Helper()
	var moved []int
	for i, d := range keys {
		before := f.Boards[len(moved)]
		slide := before.position(p.tb).Slide(d)
		if !slide.Moved {
			continue
		}
		if moved = append(moved, i); len(moved) == len(f.Boards) {
			p.tb.Fatalf("key %d, %v, was not played on %s", i, d, before.Cells)
		}
		after := f.Boards[len(moved)]
		if after.Moves != before.Moves+1 || !hasOneNewTile(slide.Board, after.position(p.tb)) {
			p.tb.Fatalf("key %d, %v, led from %+v to %+v", i, d, before, after)
		}
	}
	if extra := len(f.Boards) - 1 - len(moved); extra > 0 {
		p.tb.Fatalf("%d moves were played that no key made", extra)
	}
	return moved
}
