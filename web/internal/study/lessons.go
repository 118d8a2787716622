package study

import "live2048/game"

// A Lesson is a few positions on one idea, under the standard rules. Its words are in the catalogs, under its name.
type Lesson struct {
	Name  string
	Steps []Step
}

// A Step asks for one move.
type Step struct {
	Board   game.Board
	Answers []Answer // any of them is right
}

// An Answer is a right move, and the cells to highlight with its explanation.
type Answer struct {
	Move  game.Direction
	Cells game.CellSet
}

// Answer returns the step's answer with a move, if that is right.
func (s *Step) Answer(d game.Direction) (Answer, bool) {
	for _, a := range s.Answers {
		if a.Move == d {
			return a, true
		}
	}
	return Answer{}, false
}

// Lessons lists them in the order in which to take them.
var Lessons = []Lesson{
	{"merging", []Step{
		step("0,0,0,0/0,2,0,2/0,0,0,0/0,0,0,0", answer(game.Left, 4), answer(game.Right, 7)),
		step("16,2,16,0/0,0,0,8/0,0,0,0/0,0,0,8", answer(game.Up, 3), answer(game.Down, 15)),
		step("1024,256,16,4/1024,32,8,2/8,4,2,0/2,0,0,0", answer(game.Up, 0), answer(game.Down, 4)),
	}},
	{"corner", []Step{
		step("0,1024,512,256/16,32,64,128/4,4,16,8/32,8,0,32", answer(game.Left, 0)),
		step("1024,512,256,64/8,16,32,64/16,4,2,4/16,8,0,0", answer(game.Up, 0)),
		step("1024,512,128,128/8,16,32,64/0,4,4,2/16,4,32,16", answer(game.Left, 0, 2)),
	}},
	{"row", []Step{
		step("1024,512,256,0/64,32,16,64/16,4,0,32/4,0,2,4", answer(game.Up, 0, 1, 2, 3)),
		step("1024,512,256,64/32,128,0,128/0,16,8,4/0,0,0,0", answer(game.Left, 0, 1, 2, 3), answer(game.Right, 0, 1, 2, 3)),
		step("1024,512,256,64/16,32,32,0/4,8,16,32/8,8,2,4", answer(game.Up, 7), answer(game.Right, 7)),
	}},
	{"chain", []Step{
		step("1024,512,256,128/16,32,128,0/4,8,2,4/16,0,2,16", answer(game.Right, 3, 7)),
		step("1024,512,256,64/8,16,32,64/2,4,0,8/8,8,32,16", answer(game.Up, 2, 3)),
		step("1024,512,256,64/64,64,0,128/16,0,4,16/8,2,0,8", answer(game.Left, 4, 5), answer(game.Right, 6, 7)),
	}},
	{"avoid", []Step{
		step("1024,512,256,64/256,128,32,8/2,4,8,2/0,0,0,2", answer(game.Up, 0, 1, 2, 3), answer(game.Left, 0, 1, 2, 3)),
		step("1024,512,256,64/4,0,32,8/16,8,32,16/0,0,0,0", answer(game.Up), answer(game.Right)),
		step("256,64,32,16/4,32,16,4/32,16,8,2/4,2,4,0", answer(game.Down, 6, 7)),
	}},
	{"trouble", []Step{
		step("256,128,32,16/32,64,16,8/16,4,2,4/2,8,2,2", answer(game.Up, 9, 10, 11), answer(game.Right, 11, 15)),
		step("1024,512,256,128/128,64,32,64/16,32,4,32/4,0,2,4", answer(game.Left, 10, 14)),
		step("512,128,64,32/16,64,32,16/2,32,16,2/16,8,4,0", answer(game.Down, 6, 7, 10, 11)),
	}},
}

// Opening is where the analysis board starts if it is given no position. The choice of move matters there.
var Opening = step("1024,256,128,64/64,128,16,128/32,0,32,8/2,4,8,0").Board

// step panics on a wrong position: it is part of the program.
func step(position string, answers ...Answer) Step {
	b, err := game.ParseBoard(position)
	if err != nil {
		panic(err)
	}
	return Step{b, answers}
}

func answer(d game.Direction, cells ...int) Answer {
	a := Answer{Move: d}
	for _, cell := range cells {
		a.Cells |= 1 << cell
	}
	return a
}
