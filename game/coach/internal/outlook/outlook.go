// Package outlook is the neural network that estimates each corner player's chance of each goal.
package outlook

import (
	"encoding/binary"
	"errors"
	"math"
	"math/rand/v2"

	"live2048/game"
	"live2048/game/coach/internal/corner"
	"live2048/game/internal/packed"
)

// The goals run from 256 to 4096.
const (
	FirstGoal game.Tile = 8
	LastGoal  game.Tile = 12
	goals               = int(LastGoal-FirstGoal) + 1
)

// Chances has one for each goal, from FirstGoal on. That of a goal which is made is 1.
type Chances [goals]float32

// The widths of the two layers.
const wide, narrow = 48, 32

// A Network adds up a vector for each of a board's features, passes that through
// a hidden layer, and gives the log-odds of each player and goal.
// It is safe for concurrent use while it does not Learn.
type Network struct {
	vectors [features][wide]float32
	hidden  [wide + 1][narrow]float32                       // the last is the bias
	outputs [len(corner.Players)][goals][narrow + 1]float32 // likewise
}

// New returns a network that has learnt nothing.
func New(random *rand.Rand) *Network {
	n := &Network{}
	n.each(func(weight *float32) { *weight = 0.15 * float32(random.NormFloat64()) })
	for i := range n.vectors {
		for j := range wide {
			n.vectors[i][j] /= 5
		}
	}
	return n
}

// A pass is the network's work on one case.
type pass struct {
	features [active]uint16
	first    [wide]float32
	second   [narrow]float32
	chances  Chances
}

// Chances estimates those of a case.
func (n *Network) Chances(c Case) Chances {
	var p pass
	n.forward(c, &p)
	return p.chances
}

func (n *Network) forward(c Case, p *pass) {
	p.features = c.features()
	for i := 0; i < active; i += 4 {
		v0, v1, v2, v3 := &n.vectors[p.features[i]], &n.vectors[p.features[i+1]], &n.vectors[p.features[i+2]], &n.vectors[p.features[i+3]]
		for j := range wide {
			p.first[j] += (v0[j] + v1[j]) + (v2[j] + v3[j])
		}
	}
	p.second = n.hidden[wide]
	for i, x := range &p.first {
		if x > 0 {
			weights := &n.hidden[i]
			for j := 0; j < narrow; j += 4 {
				p.second[j] += x * weights[j]
				p.second[j+1] += x * weights[j+1]
				p.second[j+2] += x * weights[j+2]
				p.second[j+3] += x * weights[j+3]
			}
		}
	}
	for j, x := range &p.second {
		p.second[j] = max(x, 0)
	}
	p.chances = Made(c.After)
	for goal, made := range p.chances {
		if made == 0 {
			weights := &n.outputs[c.Player][goal]
			odds := weights[narrow]
			for j, x := range &p.second {
				odds += x * weights[j]
			}
			p.chances[goal] = float32(1 / (1 + math.Exp(-float64(odds))))
		}
	}
}

// Made returns the chances at the end of a game: 1 for the goals that b has reached, and 0 for the others.
func Made(b packed.Board) (made Chances) {
	top, _ := b.Measure()
	for goal := FirstGoal; goal <= min(top, LastGoal); goal++ {
		made[goal-FirstGoal] = 1
	}
	return made
}

// Learn takes one step of gradient descent on the cross-entropy, and returns the squared error before it.
func (n *Network) Learn(c Case, want Chances, rate float32) (squared float32) {
	var p pass
	n.forward(c, &p)

	var second [narrow]float32
	for goal, chance := range p.chances {
		miss := want[goal] - chance
		if miss*miss < 1e-12 { // a goal that is made, or out of reach
			continue
		}
		squared += miss * miss
		weights, step := &n.outputs[c.Player][goal], rate*miss
		weights[narrow] += step * denseRate
		for j, x := range &p.second {
			if x > 0 {
				second[j] += step * weights[j]
				weights[j] += step * denseRate * x
			}
		}
	}

	var first [wide]float32
	for i, x := range &p.first {
		if x > 0 {
			weights, x := &n.hidden[i], x*denseRate
			var even, odd float32
			for j := 0; j < narrow-1; j += 2 {
				even, odd = even+second[j]*weights[j], odd+second[j+1]*weights[j+1]
				weights[j] += x * second[j]
				weights[j+1] += x * second[j+1]
			}
			first[i] = even + odd
		}
	}
	for j, step := range &second {
		n.hidden[wide][j] += step * denseRate
	}

	for i := 0; i < active; i += 4 {
		v0, v1, v2, v3 := &n.vectors[p.features[i]], &n.vectors[p.features[i+1]], &n.vectors[p.features[i+2]], &n.vectors[p.features[i+3]]
		for j, step := range &first {
			v0[j] += step
			v1[j] += step
			v2[j] += step
			v3[j] += step
		}
	}
	return squared
}

// denseRate slows the weights that every case moves.
const denseRate = 0.25

// each visits the weights in the order of a file.
func (n *Network) each(visit func(weight *float32)) {
	all := func(weights []float32) {
		for i := range weights {
			visit(&weights[i])
		}
	}
	for i := range n.vectors {
		all(n.vectors[i][:])
	}
	for i := range n.hidden {
		all(n.hidden[i][:])
	}
	for player := range n.outputs {
		for goal := range goals {
			all(n.outputs[player][goal][:])
		}
	}
}

// A file holds each weight as a varint, in so many parts of 1.
const parts = 2048

// Encode returns the network's file.
func (n *Network) Encode() (file []byte) {
	n.each(func(weight *float32) { file = binary.AppendVarint(file, int64(math.Round(float64(*weight)*parts))) })
	return file
}

// Decode is the reverse of Encode.
func Decode(file []byte) (*Network, error) {
	n, whole := &Network{}, true
	n.each(func(weight *float32) {
		value, length := binary.Varint(file)
		*weight, file, whole = float32(value)/parts, file[max(length, 0):], whole && length > 0
	})
	if !whole || len(file) > 0 {
		return nil, errors.New("the file does not hold a network of this shape")
	}
	return n, nil
}
