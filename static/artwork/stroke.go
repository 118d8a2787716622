package main

import (
	"math"
	"slices"
)

type point struct{ x, y float64 }

func (p point) plus(q point) point    { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point   { return point{p.x - q.x, p.y - q.y} }
func (p point) times(k float64) point { return point{p.x * k, p.y * k} }
func (p point) dot(q point) float64   { return p.x*q.x + p.y*q.y }
func (p point) cross(q point) float64 { return p.x*q.y - p.y*q.x }

// towards returns the point that lies a share of the way to q.
func (p point) towards(q point, share float64) point { return p.plus(q.minus(p).times(share)) }

// Headings are in degrees, counter-clockwise, with y pointing up.
const (
	east  = 0
	north = 90
	west  = 180
	south = 270
)

func direction(heading float64) point {
	sin, cos := math.Sincos(heading * math.Pi / 180)
	return point{cos, sin}
}

// A knot is a place that a path passes, and its heading there. Between two
// knots the path is straight if their headings are equal, and otherwise one
// arc of less than half a turn.
type knot struct{ x, y, heading float64 }

func (k knot) at() point { return point{k.x, k.y} }

// A stroke is the smooth path of a round pen. Corners are made of two strokes.
type stroke struct {
	knots  []knot
	closed bool
	weight float64 // the width of the pen
}

const (
	bold = 144
	// Level strokes are thinner than upright ones, so that they look the same.
	penAspect = 0.9
)

func curve(knots ...knot) stroke { return stroke{knots: knots, weight: bold} }

func line(x0, y0, x1, y1 float64) stroke {
	heading := math.Atan2(y1-y0, x1-x0) * 180 / math.Pi
	return curve(knot{x0, y0, heading}, knot{x1, y1, heading})
}

func dot(x, y float64) stroke { return curve(knot{x, y, east}).weighing(184) }

func loop(knots ...knot) stroke { return stroke{knots: knots, closed: true, weight: bold} }

func oval(x, y, rx, ry float64) stroke {
	return loop(knot{x, y + ry, east}, knot{x + rx, y, south}, knot{x, y - ry, west}, knot{x - rx, y, north})
}

func (s stroke) weighing(weight float64) stroke {
	s.weight = weight
	return s
}

// A node is a point of a TrueType contour: on the outline, or the control
// point of a quadratic curve. Midway between two controls the outline is implied.
type node struct {
	point
	control bool
}

// contours returns the edges of the stroke, with the ink on their right.
func (s stroke) contours() [][]node {
	var left, right []knot
	for _, k := range s.knots {
		left = append(left, s.edge(k, 90))
		right = append(right, s.edge(k, -90))
	}
	slices.Reverse(right)
	if s.closed {
		return [][]node{connect(left), connect(right)}
	}
	end, start := s.edge(s.knots[len(s.knots)-1], 0), s.edge(s.knots[0], 180)
	return [][]node{connect(slices.Concat(left, []knot{end}, right, []knot{start}))}
}

// edge returns the knot on the rim of the pen that faces a turn away from k's heading.
func (s stroke) edge(k knot, turn float64) knot {
	normal := direction(k.heading + turn)
	reach := s.weight / 2 / math.Hypot(normal.x, normal.y*penAspect)
	return knot{k.x + reach*normal.x, k.y + reach*normal.y*penAspect*penAspect, k.heading + turn - 90}
}

// connect joins knots into a closed contour, with two quadratic curves to an arc.
func connect(knots []knot) []node {
	var nodes []node
	for i, from := range knots {
		to := knots[(i+1)%len(knots)]
		nodes = append(nodes, node{point: from.at()})
		out, in := direction(from.heading), direction(to.heading)
		if math.Abs(out.cross(in)) < 1e-6 {
			continue
		}
		corner := from.at().plus(out.times(to.at().minus(from.at()).cross(in) / out.cross(in)))
		// A touch fuller than an ellipse, which opens the counters.
		const fullness = 1.04
		bend := math.Acos(out.dot(in))
		share := fullness * math.Tan(bend/4) / math.Tan(bend/2)
		nodes = append(nodes, node{from.at().towards(corner, share), true}, node{to.at().towards(corner, share), true})
	}
	return nodes
}
