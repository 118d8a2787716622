package contest

// podiumSteps is the number of entrants that a podium shows.
const podiumSteps = 3

// A Podium is the top of a decided race's result, by lane.
type Podium struct {
	Winners []int // all who share the first place
	Steps   []int // up to three, the best first. Nobody who has left is among them
	// Tied counts the entrants who share the place on the last step, and have no step of their own.
	Tied int
}

// Podium returns the race's podium, which is empty until the race is decided, and if nobody can win it.
func (r *Race) Podium() (p Podium) {
	if r.Phase() != Decided || r.IsVoid() {
		return p
	}
	for _, lane := range Order(r.Standings()) {
		e := &r.Entrants[lane]
		if e.Won() {
			p.Winners = append(p.Winners, lane)
		}
		switch {
		case e.Left:
		case len(p.Steps) < podiumSteps:
			p.Steps = append(p.Steps, lane)
		case e.Result.Place == r.Entrants[p.Steps[podiumSteps-1]].Result.Place:
			p.Tied++
		}
	}
	return p
}
