package races

import (
	"fmt"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/a-h/templ"

	"live2048/game"
	"live2048/game/coach/rival"
	"live2048/templates/board"
	"live2048/templates/i18n"
	"live2048/templates/ui"
)

// A Goal is what wins a race: a tile, if there is one, and otherwise the
// highest score when the time is up.
type Goal struct {
	Value      string // in a form
	Tile       game.Tile
	Length     time.Duration
	OutOfReach bool  // the board is too small for the tile
	IsTry      bool  // at a challenge
	Score      int64 // to beat there, unless the challenge is deleted
}

func (g Goal) name(l *i18n.Language) string {
	switch {
	case g.IsTry && g.Score == 0:
		return l.Text("challenge.make")
	case g.IsTry:
		return l.Text("race.goal.score", i18n.Amount(g.Score))
	case g.Tile != game.Empty:
		return l.Text("race.goal.tile", g.Tile.Value())
	default:
		return l.Count("race.goal.time", int64(g.Length/time.Minute))
	}
}

// A Choice is the fields for a race's terms, as they are filled in.
type Choice struct {
	Goals             []Goal
	Goal, Rules, Size string
}

// A NewRace is the form that makes a race, as it was filled in.
type NewRace struct {
	Choice
	Name, Places, Rival string
	HostWatches         bool
	MaxPlaces           int
	// The defaults for a host who plays, and for one who watches.
	UsualGoals, UsualPlaces [2]string

	Refusal string
	Own     Own
}

// A Barrier is what keeps a reader from joining a race that waits, or else its rematch.
type Barrier string

// The barriers, which name their messages.
const (
	NoBarrier  Barrier = ""
	Full       Barrier = "full"
	PlacesKept Barrier = "kept"
	DoorClosed Barrier = "closed"
	Removed    Barrier = "removed"
)

// A Race is a race as one reader sees it.
type Race struct {
	Key                       string
	Mode                      board.Mode
	Goal                      Goal
	Phase                     string // its name, for scripts
	Waiting, Running, Decided bool
	StartsAt, EndsAt          time.Time
	StallEndsAt               time.Time // when it ends unless someone moves; zero while that is no concern
	Ending                    string    // why it was decided
	IsVoid                    bool      // nobody wins it

	Series                         string
	Round                          int
	Rematch                        string // its key, if someone has asked for one
	RematchWaiting, RematchRunning bool
	Challenge                      string // the key of a try's, unless it is deleted

	Places, MaxPlaces int
	Players, Seats    int // in this round, and with a place in it or the next
	Code              string
	DoorClosed, Event bool
	Crowded           bool // it has too many racers to show them all

	Racers []Racer // by lane
	Order  []int   // the lanes, the best first

	Own             int // the reader's lane, or -1
	Hosting, Seated bool
	Barrier         Barrier
	Alone           bool // the reader could start it, but for a rival
	MayStart        bool
	MayRemove       func(lane int) bool

	// These are for pages, not frames.
	Site          ui.Share
	Podium        Podium
	Totals        []Total // of the rounds that are decided
	Next          Choice  // for the next round
	HasInvited    bool    // the reader has just pressed Race me
	IsMember      bool
	Name, Refusal string
}

// A Podium is the top of a result, by lane.
type Podium struct {
	Winners, Steps []int
	Tied           int // with the last step, and without a step of their own
}

// A Racer is an entrant.
type Racer struct {
	Lane, Place int
	Number      int // among the members, from 1. It stands in for a name
	Ticket      int64
	Name        string
	Numbered    bool // the number is shown with the name
	Score       int64
	Board       *board.Board // nil before the start, and once the game is deleted

	Ghost bool
	Level rival.Level // if it is the coach's

	Host, Left, Removed, OutOfMoves, Program, Assisted, HasReplay bool
}

// A Total is what a racer has won in the rounds of a series. Its lane is -1 if they are not in this round.
type Total struct {
	Racer
	Points, Wins int
	Own          bool
}

func (r *Race) path(rest string) string { return ui.RacePath(r.Key) + "/" + rest }

func (r *Race) memberPath(number int) string {
	return ui.EventPath(r.Series) + "/members/" + ui.Decimal(number)
}

// presentPath leads from a round that has a rematch to the latest one.
func (r *Race) presentPath() string {
	if r.RematchWaiting || r.RematchRunning {
		return ui.RacePath(r.Rematch)
	}
	return ui.EventPath(r.Series) + "/present"
}

// stage returns what a page's script compares with each frame's, to load the page again or go on to the next round.
func (r *Race) stage() templ.Attributes {
	stage := templ.Attributes{"data-phase": r.Phase, "data-entered": r.Own >= 0}
	if r.Decided {
		stage["data-result"] = r.resultStamp()
	}
	if r.Event && r.Rematch != "" && (r.RematchWaiting || r.RematchRunning) && (r.Seated || r.Hosting) {
		stage["data-next"] = ui.RacePath(r.Rematch)
	}
	return stage
}

func (r *Race) head(l *i18n.Language, script string) ui.Head {
	return ui.Head{Title: l.Text("race.title") + " · live2048", Description: l.Text("race.description", r.Goal.name(l)), Script: script}
}

// about is the line under the race's goal.
func (r *Race) about(l *i18n.Language) string {
	about := l.Text("race.title") + " · " + r.Mode.Name(l)
	if r.Round > 1 {
		about += " · " + l.Text("race.round", r.Round)
	}
	if r.Goal.OutOfReach {
		about += " · " + l.Text("race.out_of_reach")
	}
	return about
}

// How much a page shows of a crowd.
const (
	shownBoards = 6
	shownRows   = 10
	nearbyRows  = 5
)

// A slot is a place for a board on a page, which frames fill.
type slot struct {
	name string
	*Racer
}

// slots returns the boards to show. A lane keeps its slot, but in a crowd the slots go to whoever leads.
func (r *Race) slots() (slots []slot) {
	for i, lane := range r.Order {
		switch {
		case r.Crowded && i < shownBoards:
			slots = append(slots, slot{"top" + ui.Decimal(i), &r.Racers[lane]})
		case r.Crowded:
		case r.Decided:
			slots = append(slots, r.laneSlot(lane))
		default:
			slots = append(slots, r.laneSlot(i))
		}
	}
	return slots
}

func (r *Race) laneSlot(lane int) slot { return slot{ui.Decimal(lane), &r.Racers[lane]} }

// leaders returns the first rows of the standings. The reader's takes the place of the last, if it is further down.
func (r *Race) leaders() []int {
	return topWithOwn(r.Order, slices.Index(r.Order, r.Own))
}

// resultStamp changes when a name in a result does, or a game is taken out of it.
func (r *Race) resultStamp() string {
	sum := fnv.New32a()
	for i := range r.Racers {
		_, _ = fmt.Fprintf(sum, "%q%t", r.Racers[i].Name, r.Racers[i].Board == nil)
	}
	return ui.Decimal(int64(sum.Sum32()))
}

func (r *Race) topTotals() []Total {
	return topWithOwn(r.Totals, slices.IndexFunc(r.Totals, func(t Total) bool { return t.Own }))
}

func topWithOwn[T any](rows []T, own int) []T {
	if own < shownRows {
		return rows[:min(len(rows), shownRows)]
	}
	return append(slices.Clone(rows[:shownRows-1]), rows[own])
}

// nearby returns the lanes around the reader's in the standings.
func (r *Race) nearby() []int {
	first := max(min(slices.Index(r.Order, r.Own)-nearbyRows/2, len(r.Order)-nearbyRows), 0)
	return r.Order[first:min(first+nearbyRows, len(r.Order))]
}

// roster returns who is shown waiting. The racers in a crowd see only themselves.
func (r *Race) roster() []Racer {
	if r.Crowded && r.Own >= 0 && !r.Hosting {
		return r.Racers[r.Own : r.Own+1]
	}
	if r.Crowded { // not all may fit, and whoever has just joined looks for their name
		newestFirst := slices.Clone(r.Racers)
		slices.Reverse(newestFirst)
		return newestFirst
	}
	return r.Racers
}

// timeLeft returns what the race's clock shows.
func (r *Race) timeLeft(now time.Time) time.Duration {
	end := r.EndsAt
	if !r.StallEndsAt.IsZero() {
		end = r.StallEndsAt
	}
	return min(max(end.Sub(now), 0), r.Goal.Length)
}

// ShownName returns the racer's name, or what stands in for it. That of a ghost says so first.
func (r *Racer) ShownName(l *i18n.Language) string {
	switch {
	case r.Level != "":
		return l.Text("ghost.coach", levelName(l, r.Level))
	case r.Ghost:
		return ghostName(l, r.Name)
	case r.Name == "":
		return l.Text("race.player", r.Number)
	case r.Numbered || r.passesForAnother():
		return r.Name + " #" + ui.Decimal(r.Number)
	default:
		return r.Name
	}
}

// passesForAnother reports whether the racer has typed what stands in for another's name, in any language.
func (r *Racer) passesForAnother() bool {
	number, err := strconv.Atoi(strings.TrimFunc(r.Name, func(c rune) bool { return c < '0' || c > '9' }))
	return err == nil && number != r.Number &&
		slices.ContainsFunc(i18n.Languages(), func(l *i18n.Language) bool { return strings.EqualFold(r.Name, l.Text("race.player", number)) })
}

// whyOut says why a racer who has left is out.
func (r *Racer) whyOut(l *i18n.Language) string {
	if r.Removed {
		return l.Text("race.removed")
	}
	return l.Text("race.quit")
}

func ghostName(l *i18n.Language, maker string) string {
	if maker == "" {
		return l.Text("ghost.nameless")
	}
	return l.Text("ghost.of", maker)
}

func levelName(l *i18n.Language, level rival.Level) string { return l.Text("rival." + string(level)) }
