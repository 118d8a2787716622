package glance

import (
	"encoding/binary"
	"errors"
	"math"

	"live2048/game"
)

// A Calibration turns a Player's Promise into the chance of the goal.
//
// The log-odds are a bent line in the promise, one for each rule set and goal,
// plus a straight one for each band of the sum of the tiles.
type Calibration struct {
	Terms [calibratedRules][goalsPerStage][knots + 2*bands]float32
}

const (
	calibratedRules, goalsPerStage = 2, 2
	// The bent line has a knot at each whole promise, from lowestKnot on.
	knots, lowestKnot = 21, -10
	// The bands reach from no tiles to twice the goal.
	bands = 256
	// A band's line is its value at the pivot, and its rise over slopeUnit.
	pivot, slopeUnit = 2, 4
	// GoalBand is the first band whose tiles add up to the goal.
	GoalBand = bands / 2
)

// Calibrated reports whether there are chances for a rule set.
func Calibrated(rules game.Rules) bool { return rules == game.Standard || rules == game.Original }

// A Case is what a chance depends on.
type Case struct {
	Rules     game.Rules
	LaterGoal bool    // it is not the stage's first
	Band      uint8   // of the sum of the tiles
	Promise   float32 // see Player.Promise
}

// CaseOf returns the case of a board after a slide, given the sum of its tiles.
func (s *Stage) CaseOf(rules game.Rules, goal game.Tile, sum int, promise float32) Case {
	return Case{rules, goal > s.FirstGoal, uint8(min(sum*bands>>(goal+1), bands-1)), promise}
}

// A term is one of the four numbers that a case's log-odds add up, and its factor.
type term struct {
	value  *float32
	factor float32
}

func (c *Calibration) valuesFor(k Case) *[knots + 2*bands]float32 {
	rules, goal := 0, 0
	if k.Rules == game.Original {
		rules = 1
	}
	if k.LaterGoal {
		goal = 1
	}
	return &c.Terms[rules][goal]
}

func (c *Calibration) terms(k Case) [4]term {
	values := c.valuesFor(k)
	promise := min(max(k.Promise, lowestKnot), lowestKnot+knots-1.001)
	knot, band := int(promise-lowestKnot), knots+2*int(k.Band)
	past := promise - lowestKnot - float32(knot)
	return [4]term{{&values[knot], 1 - past}, {&values[knot+1], past}, {&values[band], 1}, {&values[band+1], (promise - pivot) / slopeUnit}}
}

// Chance returns a number from 0 to 1.
func (c *Calibration) Chance(k Case) float32 {
	var logOdds float32
	for _, t := range c.terms(k) {
		logOdds += *t.value * t.factor
	}
	return Logistic(logOdds)
}

// Logistic turns log-odds into a chance.
func Logistic(logOdds float32) float32 { return float32(1 / (1 + math.Exp(-float64(logOdds)))) }

// Learn moves the chance of a case towards an outcome, by a step down the slope of the log loss.
func (c *Calibration) Learn(k Case, made bool, rate float32) {
	miss := -c.Chance(k)
	if made {
		miss++
	}
	for _, t := range c.terms(k) {
		*t.value += rate * miss * t.factor
	}
}

// CalibrationOf returns the one with a function's log-odds. In the promise, any two bands must differ by a straight line.
func CalibrationOf(logOdds func(Case) float32) *Calibration {
	c := &Calibration{}
	for _, k := range []Case{
		{Rules: game.Standard}, {Rules: game.Standard, LaterGoal: true}, {Rules: game.Original}, {Rules: game.Original, LaterGoal: true},
	} {
		at := func(band int, promise float32) float32 {
			return logOdds(Case{k.Rules, k.LaterGoal, uint8(band), promise})
		}
		values := c.valuesFor(k)
		for knot := range knots {
			values[knot] = at(0, float32(lowestKnot+knot))
		}
		for band := range bands {
			level := at(band, pivot) - at(0, pivot)
			values[knots+2*band], values[knots+2*band+1] = level, at(band, pivot+slopeUnit)-at(0, pivot+slopeUnit)-level
		}
	}
	return c
}

// Encode returns the terms as little-endian float32s.
func (c *Calibration) Encode() ([]byte, error) { return binary.Append(nil, binary.LittleEndian, c) }

// DecodeCalibration reads what Encode has returned.
func DecodeCalibration(file []byte) (*Calibration, error) {
	c := &Calibration{}
	if len(file) != binary.Size(c) {
		return nil, errors.New("the calibration has the wrong length")
	}
	_, err := binary.Decode(file, binary.LittleEndian, c)
	return c, err
}
