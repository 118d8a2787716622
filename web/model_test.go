package web_test

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"live2048/game"
	"live2048/web/internal/pgtest"
	"live2048/web/internal/webtest"
)

// The model test lets a few browsers, with two tabs each, take random actions,
// and checks the six rules of docs/architecture.md after each. A feature joins
// it with a line in modelActions, and a rule with a line in modelChecks.
//
// A seed fixes the actions and the tiles, so a failure comes again with the seed that it prints.
// With -artifacts each run keeps its transcript. For a longer search:
//
//	go test ./web -run TestModel -model.seeds 50 -model.steps 1000
var (
	modelSeed  = flag.Uint64("model.seed", 1, "the model test's first seed")
	modelSeeds = flag.Uint64("model.seeds", 1, "how many seeds the model test runs on each database")
	modelSteps = flag.Int("model.steps", 300, "the least number of actions for each seed of the model test")
)

func TestModel(t *testing.T) {
	t.Parallel()
	t.Run("sqlite", func(t *testing.T) {
		t.Parallel()
		modelRunSeeds(t, func(t *testing.T) string { return filepath.Join(t.TempDir(), "games.db") })
	})
	t.Run("postgres", func(t *testing.T) {
		t.Parallel()
		if testing.Short() {
			t.Skip("-short runs the model on SQLite alone")
		}
		instance, err := pgtest.Launch()
		pgtest.Require(t, err)
		t.Cleanup(instance.Remove)
		modelRunSeeds(t, func(t *testing.T) string { return instance.NewDatabase(t) })
	})
}

func modelRunSeeds(t *testing.T, newDatabase func(*testing.T) string) {
	steps := *modelSteps
	if testing.Short() {
		steps = 0 // until everything has happened once
	}
	for i := range *modelSeeds {
		seed := *modelSeed + i
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			modelNewWorld(t, seed, steps, newDatabase(t)).run(steps)
		})
	}
}

// A modelWorld is one run: a site, those who use it, and what is known of both.
type modelWorld struct {
	t        *testing.T
	dice     *rand.Rand
	site     *modelSite
	browsers []*modelBrowser
	stranger *modelBrowser // never plays, and has no cookie

	stored  *modelStored // the database, as last read
	decoded map[string]game.Game
	players map[string]int64 // by their cookies
	retired map[string]int64 // when a device link took each cookie's place
	races   []*modelRace
	removed map[modelRemoval]bool
	// firstMoves holds when each game had its first move.
	firstMoves map[string]int64
	step       modelStep

	steps      int
	hurry      bool // to what has not happened yet
	done       map[string]int
	transcript []string
}

// A modelStep is the action at hand. Its deed notes here what it is entitled to change.
type modelStep struct {
	before *modelStored
	player int64 // who acts, or 0 for a newcomer

	plays, deletes string // the key of a game
	leaves         string // the key of a race
	removes        int64  // a player from that race, who then leaves in place of the actor
	renames        bool
	erases         bool
}

func modelNewWorld(t *testing.T, seed uint64, steps int, database string) *modelWorld {
	w := &modelWorld{
		t: t, dice: rand.New(rand.NewPCG(seed, 2048)), site: modelStartSite(t, seed, database),
		decoded: map[string]game.Game{}, players: map[string]int64{}, retired: map[string]int64{}, done: map[string]int{},
		removed: map[modelRemoval]bool{}, firstMoves: map[string]int64{},
	}
	for _, name := range []string{"A", "B", "C", "D"} {
		w.browsers = append(w.browsers, w.newBrowser(name))
	}
	w.stranger = w.newBrowser("stranger")
	w.read()
	t.Cleanup(func() {
		for _, tab := range w.tabs() {
			tab.hangUp()
		}
		if t.Failed() {
			t.Logf("%s\nTo repeat this: go test ./web -run TestModel -model.seed %d -model.steps %d", strings.Join(w.transcript, "\n"), seed, steps)
		}
	})
	return w
}

// run takes the steps, and then goes on until every action and mishap has happened.
func (w *modelWorld) run(steps int) {
	for w.steps < steps {
		w.act(w.anyTab(), modelActions, true)
	}
	w.hurry = true
	w.actUntilDone(modelActions, modelRacing, modelRacing, modelRacing)
	w.keepTranscript()
	w.actUntilDone(modelClashes)
	w.t.Logf("%d actions: %v", w.steps, w.done)
}

// actUntilDone takes actions from any of the lists, until all of the first and every mishap have happened.
func (w *modelWorld) actUntilDone(lists ...[]modelAction) {
	missing := slices.Clone(modelMishaps)
	for _, action := range lists[0] {
		missing = append(missing, action.name)
	}
	for last := w.steps + 3000; ; w.act(w.anyTab(), modelPick(w, lists...), true) {
		left := slices.DeleteFunc(slices.Clone(missing), func(name string) bool { return w.done[name] > 0 })
		if len(left) == 0 {
			return
		} else if w.steps > last {
			w.t.Fatalf("these never happened: %q", left)
		}
	}
}

// modelRandomName matches the keys, links and codes that the server draws. They decide nothing, and are not seeded.
var modelRandomName = regexp.MustCompile(`\b([a-z2-7]{16}|[a-z2-7]{26}|[0-9A-Z]{4}(-[0-9A-Z]{4})+)\b`)

// keepTranscript writes it with those names numbered, so that two runs can be compared.
func (w *modelWorld) keepTranscript() {
	numbers := map[string]int{}
	text := modelRandomName.ReplaceAllStringFunc(strings.Join(w.transcript, "\n"), func(name string) string {
		numbers[name] = cmp.Or(numbers[name], len(numbers)+1)
		return fmt.Sprint("#", numbers[name])
	})
	webtest.Check(w.t, os.WriteFile(filepath.Join(w.t.ArtifactDir(), "transcript.txt"), []byte(text), 0o600))
}

// act tries one of the actions in a tab. If the player may dawdle, other things happen before they press the button.
func (w *modelWorld) act(tab *modelTab, actions []modelAction, mayDawdle bool) {
	action := w.choose(actions)
	deed := action.prepare(w, tab)
	if deed == nil {
		return
	}
	cookie, forms := tab.cookie, tab.forms
	if mayDawdle && w.oneIn(4) {
		w.note("%s is about to %s", tab.name, action.name)
		w.act(tab.sibling(), modelSwitches, false)
		for range w.dice.IntN(8) {
			if other := w.anyTab(); other != tab {
				w.act(other, modelActions, false)
			}
		}
	}
	if cookie != "" && tab.cookie != cookie {
		deed = func() bool { return tab.sendFormsOfEarlierPlayer(forms) }
	}
	w.steps++
	w.note("%d. %s (player %d): %s", w.steps, tab.name, tab.player(), action.name)
	w.step = modelStep{before: w.stored, player: tab.player()}
	if deed() {
		w.done[action.name]++
	}
	if g := tab.current(); g != nil {
		w.note("   %s now has %s: %v", tab.name, g.key, g.Board)
	}
	w.followRaces()
	w.pass(37 * time.Millisecond) // an odd span, so that no action falls on a deadline
	for _, verify := range modelChecks {
		verify(w)
	}
	w.clearAway()
}

func (w *modelWorld) choose(actions []modelAction) modelAction {
	var lots []int
	for i, action := range actions {
		weight := action.weight
		if w.hurry && w.done[action.name] == 0 {
			weight += 30
		}
		lots = append(lots, slices.Repeat([]int{i}, weight)...)
	}
	return actions[modelPick(w, lots...)]
}

func (w *modelWorld) anyTab() *modelTab { return modelPick(w, w.browsers...).tabs[w.dice.IntN(2)] }

func (w *modelWorld) tabs() (all []*modelTab) {
	for _, b := range append(slices.Clip(w.browsers), w.stranger) {
		all = append(all, b.tabs[:]...)
	}
	return all
}

func (w *modelWorld) oneIn(n int) bool { return w.dice.IntN(n) == 0 }

// modelPick returns one of the choices, or the zero value if there are none.
func modelPick[T any](w *modelWorld, choices ...T) (choice T) {
	if len(choices) > 0 {
		choice = choices[w.dice.IntN(len(choices))]
	}
	return choice
}

// note adds a line to the transcript, which is printed after a failure.
func (w *modelWorld) note(format string, args ...any) {
	w.transcript = append(w.transcript, fmt.Sprintf(format, args...))
}

// require ends the run unless a rule holds.
func (w *modelWorld) require(holds bool, rule int, format string, args ...any) {
	w.t.Helper()
	if !holds {
		w.t.Fatalf("rule %d is broken: %s", rule, fmt.Sprintf(format, args...))
	}
}

// await is require for what the server does in its own time. fault returns "" once all is well.
func (w *modelWorld) await(rule int, fault func() string) {
	w.t.Helper()
	deadline := time.Now().Add(webtest.Timeout)
	for found := fault(); found != ""; found = fault() {
		w.require(time.Now().Before(deadline), rule, "%s", found)
		time.Sleep(10 * time.Millisecond)
	}
}
