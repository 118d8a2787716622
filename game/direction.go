package game

import "slices"

// A Direction is the way that a move slides the tiles.
type Direction uint8

// The four directions. Stored games hold these numbers.
const (
	Up Direction = iota
	Down
	Left
	Right
)

var directionNames = [...]string{"up", "down", "left", "right"}

// Directions returns the four directions in numeric order.
func Directions() [4]Direction { return [4]Direction{Up, Down, Left, Right} }

// ParseDirection returns the direction whose String is name.
func ParseDirection(name string) (Direction, bool) {
	i := slices.Index(directionNames[:], name)
	return Direction(max(i, 0)), i >= 0
}

// String returns "up", "down", "left" or "right".
func (d Direction) String() string { return nameOf(directionNames[:], d) }

// nameOf returns the name of an enumerated value.
func nameOf[T ~uint8](names []string, value T) string {
	if int(value) >= len(names) {
		return "invalid"
	}
	return names[value]
}
