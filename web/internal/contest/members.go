package contest

import (
	"errors"
	"slices"
	"strings"

	"live2048/web/internal/plain"
	"live2048/web/internal/play"
)

// MaxMembers is the number of people who may join one series over all its rounds.
const MaxMembers = 1000

// The refusals that concern members.
var (
	ErrPlacesKept     = errors.New("the free places are kept for the last round's racers")
	ErrTooManyMembers = errors.New("too many people have joined the series")
	ErrNoMember       = errors.New("there is no such member")
)

// A Member is one person in every round of a series.
type Member struct {
	Number   int   // from 1, in the order of joining
	PlayerID int64 // 0 once the player is deleted
	JoinedAt play.Time

	Name        string // for this series alone
	Numbered    bool   // the name is shown with the number, as it could be taken for another's
	NamedByHost bool   // so the member cannot change it

	// Seated is set while the member holds a place. An event enters them in its next round, and any other series keeps the place for them.
	Seated    bool
	RemovedAt play.Time // by the host, or 0
	Told      bool      // there is no removal that the member has yet to see
	Duplicate bool      // another member counts for the player; see Merge
}

// Member returns a player's membership, or nil.
func (r *Race) Member(playerID int64) *Member {
	i := slices.IndexFunc(r.Members, func(m Member) bool { return m.PlayerID == playerID && playerID != 0 && !m.Duplicate })
	return r.MemberAt(i + 1)
}

// MemberAt returns the member who has a number, or nil.
func (r *Race) MemberAt(number int) *Member {
	if number < 1 || number > len(r.Members) {
		return nil
	}
	return &r.Members[number-1]
}

// IsRemoved reports whether a removal keeps a member out. It never holds for
// an event's host, who may have removed another device of theirs and then signed in as it.
func (r *Race) IsRemoved(m *Member) bool {
	return m != nil && m.RemovedAt != 0 && (m.PlayerID == 0 || m.PlayerID != r.EventHost)
}

// ShowsName reports whether a member's name is shown with this round. A removal hides it,
// but outside an event not where they have raced to the end: a host who has lost must not erase the winner.
func (r *Race) ShowsName(m *Member) bool {
	return !r.IsRemoved(m) || !r.IsEvent() && r.count(func(e *Entrant) bool { return e.Member == m.Number && !e.Left }) > 0
}

// A Newcomer is a player who wants to join a race.
type Newcomer struct {
	PlayerID int64
	Name     string
	// Typed is set if they have given the name for this race. Only then does it replace a member's.
	Typed bool
}

// Seats returns the number of places that are taken.
func (r *Race) Seats() (n int) {
	for i := range r.Members {
		if r.Members[i].Seated {
			n++
		}
	}
	return n
}

// MaySit returns the reason why a player is kept out of this round and the next, or nil.
func (r *Race) MaySit(playerID int64) error {
	switch m := r.Member(playerID); {
	case r.IsRemoved(m):
		return ErrRemoved
	case m != nil && m.Seated:
		return nil
	case m == nil && r.IsClosed() && !r.IsHost(playerID):
		return ErrDoorClosed
	case m == nil && len(r.Members) >= MaxMembers:
		return ErrTooManyMembers
	case r.Seats() < r.Places:
		return nil
	case r.IsEvent() || r.Phase() == Waiting && r.Players() >= r.Places:
		return FullError{r.Places}
	default:
		return ErrPlacesKept
	}
}

// MayJoin returns the reason why a player who is not in the race may not join it, or nil.
func (r *Race) MayJoin(playerID int64) error {
	err := r.MaySit(playerID)
	if r.Phase() != Waiting && !errors.Is(err, ErrRemoved) && !errors.Is(err, ErrDoorClosed) {
		return ErrStarted
	}
	return err
}

// Join enters a player. One who has entered only changes their name, and that only before the start.
func (r *Race) Join(n Newcomer, now play.Time) error {
	if r.Phase() == Waiting {
		return r.Sit(n, now)
	} else if r.Lane(n.PlayerID) >= 0 {
		return nil
	}
	return r.MayJoin(n.PlayerID)
}

// JoinRematch is Join, except that a player who has joined already keeps their name.
func (r *Race) JoinRematch(n Newcomer, now play.Time) error {
	if r.Lane(n.PlayerID) >= 0 {
		return nil
	}
	return r.Join(n, now)
}

// Sit gives a player a place: in this round if it has not started, and otherwise in the next.
func (r *Race) Sit(n Newcomer, now play.Time) error {
	if err := r.MaySit(n.PlayerID); err != nil {
		return err
	}
	m := r.Member(n.PlayerID)
	if m == nil {
		r.Members = append(r.Members, Member{Number: len(r.Members) + 1, PlayerID: n.PlayerID, JoinedAt: now, Told: true})
		m, n.Typed = r.Member(n.PlayerID), true
	}
	if m.Seated = true; n.Typed && !m.NamedByHost {
		r.name(m, n.Name)
	}
	if r.Phase() == Waiting && r.Lane(n.PlayerID) < 0 {
		r.enter(Entrant{PlayerID: m.PlayerID, Member: m.Number}, now)
	}
	return nil
}

// GiveUpSeat frees a member's place for the rounds to come. A round that has started stays as it is.
func (r *Race) GiveUpSeat(playerID int64, now play.Time) {
	if m := r.Member(playerID); m != nil {
		m.Seated = false
	}
	if r.Phase() == Waiting {
		r.forfeit(r.Lane(playerID), now)
	}
}

// name leaves the labels of all others as they are.
func (r *Race) name(m *Member, name string) {
	if m.Name == name {
		return
	}
	key := plain.NameKey(name)
	looksAlike := func(other Member) bool {
		return other.Number != m.Number && other.Name != "" && plain.NameKey(other.Name) == key
	}
	m.Name, m.Numbered = name, name != "" && (strings.ContainsAny(name, plain.NumberSigns) || slices.ContainsFunc(r.Members, looksAlike))
}

// Rename gives a member of an event a name that only the host can change. A blank one lets them choose again.
func (r *Race) Rename(by int64, number int, name string) error {
	m, err := r.Managed(by, number)
	if err == nil {
		r.name(m, name)
		m.NamedByHost = name != ""
	}
	return err
}

// RemoveMember keeps a member of an event out of this round, unless it is decided, and out of later ones.
func (r *Race) RemoveMember(by int64, number int, now play.Time) error {
	m, err := r.Managed(by, number)
	if err == nil && m.PlayerID != by {
		r.remove(m, now)
	}
	return err
}

// Readmit undoes a removal, and gives the member a place if one is free. It does not put them back in a running round.
func (r *Race) Readmit(by int64, number int, now play.Time) error {
	m, err := r.Managed(by, number)
	if err != nil || m.RemovedAt == 0 {
		return err
	}
	if m.RemovedAt, m.Told = 0, true; m.Duplicate || r.Seats() >= r.Places {
		return nil
	}
	return r.Sit(Newcomer{PlayerID: m.PlayerID}, now)
}

// Managed returns a member whom a player may manage.
func (r *Race) Managed(by int64, number int) (*Member, error) {
	switch m := r.MemberAt(number); {
	case !r.IsEvent() || !r.IsHost(by):
		return nil, ErrHostOnly
	case m == nil || m.PlayerID == 0:
		return nil, ErrNoMember
	default:
		return m, nil
	}
}

func (r *Race) remove(m *Member, now play.Time) {
	if r.Decide(now); m.RemovedAt == 0 {
		m.RemovedAt, m.Told, m.Seated = now, false, false
	}
	lane := slices.IndexFunc(r.Entrants, func(e Entrant) bool { return e.Member == m.Number })
	if lane >= 0 && r.Phase() == Running && r.Entrants[lane].stays() {
		r.Entrants[lane].Removed = true
	}
	r.forfeit(lane, now)
}
