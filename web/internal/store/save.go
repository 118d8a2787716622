package store

// Save stores after, which is before with one move more or less, or with other marks, and advances
// its Version.
func (s *Store) Save(before, after *Game) error {
	job := &write{move: after} // most moves come this way: one row, and no index
	if !isPlainMove(before, after) {
		job = &write{run: func(t *tx) error { return t.saveWhole(before, after) }}
	}
	if err := s.writer.submit(job); err != nil {
		return err
	}
	after.Version++
	return nil
}

// isPlainMove reports whether the step from before to after is a move that
// changes nothing but the open leg, the score and, early on, the largest tile.
// In a contest, others need the score.
func isPlainMove(before, after *Game) bool {
	const notable = 7 // the tile 128
	from, to := before.Leg.End(), after.Leg.End()
	return from.Moves > 0 && to.Moves == from.Moves+1 && after.Leg.First() == before.Leg.First() &&
		to.Board.Top() <= max(from.Board.Top(), notable-1) && !after.Finished() &&
		after.Assisted == before.Assisted && after.Program == before.Program && after.Contest == ""
}

func (t *tx) saveWhole(before, after *Game) error {
	if err := t.updateGame(after); err != nil {
		return err
	}
	if err := t.saveLegs(before, after); err != nil {
		return err
	}
	newTop := after.Leg.End().Board.Top() > before.Leg.End().Board.Top()
	switch {
	case after.Origin == Race && after.Finished():
		return t.settleRace(after.Contest)
	case after.Origin == Race && newTop:
		return t.settleAtGoal(after)
	case !after.Ranks() && marksOf(before) != nil:
		return t.remark(after.PlayerID)
	case after.Origin == Daily || after.Win != before.Win || after.Finished():
		return t.addMarks(after.PlayerID, marksOf(after)...)
	}
	return nil
}

func (t *tx) saveLegs(before, after *Game) error {
	switch {
	case before.Leg.End().Moves == 0 && after.Leg.End().Moves > 0:
		return t.keepPlayer(after.PlayerID)
	case after.Leg.First() > before.Leg.First():
		return t.insertLegs(after.ID, before.Leg)
	case after.Leg.First() < before.Leg.First():
		return t.exec(`DELETE FROM legs WHERE game_id = $1 AND first_move >= $2`, after.ID, after.Leg.First())
	}
	return nil
}
