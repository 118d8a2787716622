package web_test

import (
	"encoding/csv"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"live2048/web/internal/api"
	"live2048/web/internal/webtest"
)

type releasedRace struct {
	About, Path, Rematch string
	Racers               []releasedRacer              // from the page, of a release that had neither JSON nor CSV
	JSON                 map[string]releasedStandings // by the player who asked; "" is a stranger
	CSV                  string
}

type releasedRacer struct {
	Name, Place, Score string
	Left               bool
}

// releasedStandings has the fields of a race's JSON that have been released, so that more can be added.
type releasedStandings struct {
	ID, Phase, Rules, Size, Goal, Code, Ending, Rematch, Game string

	Tile, Seconds, Places, Round int
	Host                         bool
	DoorClosed                   bool   `json:"door_closed"`
	StartsAt                     string `json:"starts_at"`
	EndsAt                       string `json:"ends_at"`

	Entrants []struct {
		Name, Level               string
		Score, Place              int
		Ghost, You, Program, Left bool
		OutOfMoves                bool `json:"out_of_moves"`
	}
}

// A releasedEvent has a closed door, and a host who only watches.
type releasedEvent struct {
	LastRound, Code       string
	Host, Member, Removed string // players
}

type releasedChallenge struct {
	Path  string
	Score int64               // of its ghost
	Tries map[string][]string // the races that its page leads to, by the player who asked
}

func (want releasedSite) compareRaces(t *testing.T, s *webtest.Site) {
	reader := s.Visitor()
	for _, race := range want.Races {
		what := "the race " + race.About
		webtest.Eventually(t, what+" is decided", func() bool { return reader.Standings(race.Path).Phase == "decided" })
		reader.Get(race.Path).Want(http.StatusOK)
		race.compareRacers(t, reader.Standings(race.Path).Entrants)
		for name, standings := range race.JSON {
			got := webtest.Decoded[releasedStandings](t, want.as(s, name).Get("/api"+race.Path).Markup)
			webtest.WantEqual(t, fmt.Sprintf("%s for %q", what, name), want.standingsFacts(t, got), want.standingsFacts(t, standings))
		}
		if race.CSV != "" {
			columns, rows := want.csvFacts(t, race.CSV)
			_, got := want.csvFacts(t, string(reader.Get(race.Path+"/results.csv").Want(http.StatusOK).Markup))
			for _, column := range columns {
				webtest.WantEqual(t, column+" in the CSV of "+what, jsonOf(t, got[column]), jsonOf(t, rows[column]))
			}
		}
	}
}

func (race releasedRace) compareRacers(t *testing.T, entrants []api.Entrant) {
	for _, racer := range race.Racers {
		what := racer.Name + " in the race " + race.About
		i := slices.IndexFunc(entrants, func(e api.Entrant) bool { return e.Name == racer.Name })
		switch {
		case i < 0:
			t.Errorf("%s is missing from %+v", what, entrants)
		case racer.Left:
			webtest.WantEqual(t, "whether anyone who stayed is not ahead of "+what, slices.ContainsFunc(entrants[i:], func(e api.Entrant) bool { return !e.Left }), false)
		default:
			webtest.WantEqual(t, "the place of "+what, strconv.Itoa(entrants[i].Place), strings.TrimPrefix(racer.Place, "No. "))
			webtest.WantEqual(t, "the score of "+what, strconv.FormatInt(entrants[i].Score, 10), strings.ReplaceAll(racer.Score, ",", ""))
		}
	}
}

// typedName returns the part of a racer's name that a player typed. What ghosts and deleted racers are called is wording.
func (want releasedSite) typedName(shown string) string {
	for _, name := range want.Names {
		if strings.Contains(shown, name) {
			return name
		}
	}
	return ""
}

func (want releasedSite) standingsFacts(t *testing.T, standings releasedStandings) string {
	standings.Entrants = slices.Clone(standings.Entrants)
	for i, e := range standings.Entrants {
		standings.Entrants[i].Name = want.typedName(e.Name)
	}
	return jsonOf(t, standings)
}

// csvFacts returns the names of a file's columns, and the cells of each.
func (want releasedSite) csvFacts(t *testing.T, file string) (columns []string, cells map[string][]string) {
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(file, "\uFEFF"))).ReadAll()
	webtest.Check(t, err)
	columns, cells = rows[0], map[string][]string{}
	for _, row := range rows[1:] {
		for i, cell := range row {
			if columns[i] == "name" {
				cell = want.typedName(cell)
			}
			cells[columns[i]] = append(cells[columns[i]], cell)
		}
	}
	return columns, cells
}

func (want releasedSite) compareTries(t *testing.T, s *webtest.Site, challenge releasedChallenge) {
	for name, tries := range challenge.Tries {
		page := want.as(s, name).Get(challenge.Path).Want(http.StatusOK)
		for _, race := range want.Races {
			webtest.WantEqual(t, fmt.Sprintf("whether a challenge leads %q to the race %s", name, race.About), page.Has(race.Path), slices.Contains(tries, race.Path))
		}
	}
}

// tryAgain leaves a new try at once, upon which the stored ghost makes all its moves.
func (want releasedSite) tryAgain(t *testing.T, s *webtest.Site, challenge releasedChallenge) {
	v := s.Player()
	race := v.Post(challenge.Path + "/try").Location()
	v.Post(race + "/leave").Want(http.StatusSeeOther)
	webtest.Eventually(t, "a new try is decided", func() bool { return v.Standings(race).Phase == "decided" })
	winner := v.Standings(race).Entrants[0]
	webtest.WantEqual(t, "whether the ghost has won a new try", winner.Ghost, true)
	webtest.WantEqual(t, "the ghost's score in a new try", winner.Score, challenge.Score)
}

// raceAnotherRound checks that an event still has its host, code, door, removal and totals.
func (want releasedSite) raceAnotherRound(t *testing.T, s *webtest.Site, event releasedEvent) {
	host, member, newcomer := want.as(s, event.Host), want.as(s, event.Member), s.Player()
	points := func(race string) int {
		_, cells := want.csvFacts(t, string(host.Get(race+"/results.csv").Markup))
		points, err := strconv.Atoi(cells["total_points"][slices.Index(cells["name"], event.Member)])
		webtest.Check(t, err)
		return points
	}

	next := host.Post(event.LastRound + "/rematch").Location()
	webtest.WantEqual(t, "where the event's code leads", newcomer.Get("/join?code="+event.Code).Location(), next)
	newcomer.Post(next + "/join").Want(http.StatusForbidden)
	webtest.WantEqual(t, "whether a member is seated", slices.ContainsFunc(member.Standings(next).Entrants, func(e api.Entrant) bool { return e.You }), true)
	seated := len(host.Standings(next).Entrants)
	host.Post(next+"/door", "door", "open").Want(http.StatusSeeOther)
	want.as(s, event.Removed).Post(next + "/join").Want(http.StatusForbidden)
	newcomer.Post(next + "/join").Want(http.StatusSeeOther)
	host.Post(next + "/start").Want(http.StatusSeeOther)
	newcomer.Post(next + "/leave").Want(http.StatusSeeOther)
	startsAt := host.Standings(next).StartsAt
	webtest.Eventually(t, "the countdown ends", func() bool { return time.Now().After(startsAt) })
	host.Post(next + "/end").Want(http.StatusSeeOther)

	round := host.Standings(next)
	webtest.WantEqual(t, "the number of the next round", round.Round, host.Standings(event.LastRound).Round+1)
	webtest.WantEqual(t, "the racers of the next round", len(round.Entrants), seated+1)
	webtest.WantEqual(t, "the points after staying in and beating one", points(next), points(event.LastRound)+2)
}
