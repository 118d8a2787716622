package web

import (
	"encoding/csv"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"

	"live2048/web/internal/api"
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

func (want releasedSite) compareRaces(t *testing.T, s *site) {
	reader := s.visitor()
	for _, race := range want.Races {
		what := "the race " + race.About
		eventually(t, what+" is decided", func() bool { return reader.standings(race.Path).Phase == "decided" })
		reader.get(race.Path).want(http.StatusOK)
		race.compareRacers(t, reader.standings(race.Path).Entrants)
		for name, standings := range race.JSON {
			got := decoded[releasedStandings](t, want.as(s, name).get("/api"+race.Path).markup)
			wantEqual(t, fmt.Sprintf("%s for %q", what, name), want.standingsFacts(t, got), want.standingsFacts(t, standings))
		}
		if race.CSV != "" {
			columns, rows := want.csvFacts(t, race.CSV)
			_, got := want.csvFacts(t, string(reader.get(race.Path+"/results.csv").want(http.StatusOK).markup))
			for _, column := range columns {
				wantEqual(t, column+" in the CSV of "+what, jsonOf(t, got[column]), jsonOf(t, rows[column]))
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
			wantEqual(t, "whether anyone who stayed is not ahead of "+what, slices.ContainsFunc(entrants[i:], func(e api.Entrant) bool { return !e.Left }), false)
		default:
			wantEqual(t, "the place of "+what, strconv.Itoa(entrants[i].Place), strings.TrimPrefix(racer.Place, "No. "))
			wantEqual(t, "the score of "+what, strconv.FormatInt(entrants[i].Score, 10), strings.ReplaceAll(racer.Score, ",", ""))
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
	check(t, err)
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

func (want releasedSite) compareTries(t *testing.T, s *site, challenge releasedChallenge) {
	for name, tries := range challenge.Tries {
		page := want.as(s, name).get(challenge.Path).want(http.StatusOK)
		for _, race := range want.Races {
			wantEqual(t, fmt.Sprintf("whether a challenge leads %q to the race %s", name, race.About), page.has(race.Path), slices.Contains(tries, race.Path))
		}
	}
}

// tryAgain leaves a new try at once, upon which the stored ghost makes all its moves.
func (want releasedSite) tryAgain(t *testing.T, s *site, challenge releasedChallenge) {
	v := s.player()
	race := v.post(challenge.Path + "/try").location()
	v.post(race + "/leave").want(http.StatusSeeOther)
	eventually(t, "a new try is decided", func() bool { return v.standings(race).Phase == "decided" })
	winner := v.standings(race).Entrants[0]
	wantEqual(t, "whether the ghost has won a new try", winner.Ghost, true)
	wantEqual(t, "the ghost's score in a new try", winner.Score, challenge.Score)
}

// raceAnotherRound checks that an event still has its host, code, door, removal and totals.
func (want releasedSite) raceAnotherRound(t *testing.T, s *site, event releasedEvent) {
	host, member, newcomer := want.as(s, event.Host), want.as(s, event.Member), s.player()
	points := func(race string) int {
		_, cells := want.csvFacts(t, string(host.get(race+"/results.csv").markup))
		points, err := strconv.Atoi(cells["total_points"][slices.Index(cells["name"], event.Member)])
		check(t, err)
		return points
	}

	next := host.post(event.LastRound + "/rematch").location()
	wantEqual(t, "where the event's code leads", newcomer.get("/join?code="+event.Code).location(), next)
	newcomer.post(next + "/join").want(http.StatusForbidden)
	member.post(event.LastRound + "/rematch").want(http.StatusSeeOther)
	host.post(next+"/door", "door", "open").want(http.StatusSeeOther)
	want.as(s, event.Removed).post(next + "/join").want(http.StatusForbidden)
	newcomer.post(next + "/join").want(http.StatusSeeOther)
	host.post(next + "/start").want(http.StatusSeeOther)
	newcomer.post(next + "/leave").want(http.StatusSeeOther)
	eventually(t, "the next round is decided", func() bool { return host.standings(next).Phase == "decided" })

	round := host.standings(next)
	wantEqual(t, "the number of the next round", round.Round, host.standings(event.LastRound).Round+1)
	wantEqual(t, "the racers of the next round", len(round.Entrants), 2)
	wantEqual(t, "the points after staying in and beating one", points(next), points(event.LastRound)+2)
}
