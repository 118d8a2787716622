package record

import (
	"strings"
	"time"

	"live2048/game"
)

// The most digits that a number may have: all that fit in 32 and in 64 bits.
const (
	countDigits = 9
	largeDigits = 18
)

// readNative reads what follows the title of a live2048 record. The text has
// no white space, which the grammar does not need, and the format is ASCII.
func readNative(text *source, to Receiver, maxMoves int) error {
	text.keepOnlyASCII()
	rules, start, err := readHeader(&text.scanner)
	if err != nil {
		return err
	}
	text.startCounting(func(moves string) int { return strings.Count(moves, "+") })
	err = readMoves(text, newReferee(rules, start, to, maxMoves))
	return unlessTooMany(text.countToEnd(), maxMoves, err)
}

func readMoves(text *source, ref *referee) error {
	timeLeft := maxDuration
	for text.fill(); !strings.HasPrefix(text.rest, "e"); text.fill() {
		took, err := readMove(&text.scanner, ref, timeLeft)
		if err != nil {
			return err
		}
		timeLeft -= took
	}
	return readClosing(&text.scanner, ref)
}

func readHeader(s *scanner) (game.Rules, game.Board, error) {
	refuse := func(e Error) (game.Rules, game.Board, error) { return 0, game.Board{}, &e }

	s.expect(",version")
	written, _ := s.number(countDigits)
	if written > version {
		return refuse(Error{Code: RecordVersion, Got: int(written), Want: version})
	}
	s.expect("rules:")
	rulesText, sizeText, startText := s.until("size:"), s.until("start:"), s.until("moves:")
	if s.failed || written != version {
		return refuse(Error{Code: RecordHeader})
	}
	rules, err := game.ParseRules(rulesText)
	if err != nil {
		return refuse(Error{Code: RecordRules, Text: excerpt(rulesText)})
	}
	size, err := game.ParseSize(sizeText)
	if err != nil {
		return refuse(Error{Code: RecordSize, Text: excerpt(sizeText)})
	}
	start, err := game.ParseBoard(startText)
	if err != nil || start.Size() != size {
		return refuse(Error{Code: RecordStart})
	}
	return rules, start, nil
}

// readMove reads a line such as "12.left2r1c3+0.25s" and plays it.
func readMove(s *scanner, ref *referee, timeLeft time.Duration) (time.Duration, error) {
	line := s.rest
	number, _ := s.number(countDigits)
	s.expect(".")
	direction := game.Directions()[s.expect("up", "down", "left", "right")]
	value, _ := s.number(largeDigits)
	s.expect("r")
	row, _ := s.number(countDigits)
	s.expect("c")
	col, _ := s.number(countDigits)
	s.expect("+")
	took := readSeconds(s)
	s.expect("s")

	switch move := ref.next(); {
	case s.ranOut:
		return 0, &Error{Code: RecordCutOff, Move: move}
	case s.failed:
		if end := strings.IndexByte(line, 's'); end >= 0 {
			line = line[:end+1]
		}
		return 0, &Error{Code: RecordMove, Move: move, Text: excerpt(line)}
	case int(number) != move:
		return 0, &Error{Code: RecordOrder, Move: move, Got: int(number)}
	case took > timeLeft:
		return 0, &Error{Code: RecordTime, Move: move, Want: maxYears}
	}
	return took, ref.play(direction, spawn{int(row), int(col), value}, took)
}

// readSeconds reads a number with up to three decimals. One that is too large
// comes out just above maxDuration, and does not overflow.
func readSeconds(s *scanner) time.Duration {
	whole, _ := s.number(largeDigits)
	took := time.Duration(min(whole, int64(maxDuration/time.Second)+1)) * time.Second
	if s.accept(".") {
		fraction, digits := s.number(3)
		unit := time.Second
		for range digits {
			unit /= 10
		}
		took += time.Duration(fraction) * unit
	}
	return took
}

// readClosing reads a line such as "end:343moves,5228points" and checks it.
func readClosing(s *scanner, ref *referee) error {
	line := s.rest
	s.expect("end:")
	moves, _ := s.number(countDigits)
	s.expect("moves,", "move,")
	points, _ := s.number(largeDigits)
	s.expect("points")

	switch g := ref.game; {
	case s.failed:
		return &Error{Code: RecordClosing, Text: excerpt(line)}
	case int(moves) != g.Moves:
		return &Error{Code: RecordMoveCount, Got: g.Moves, Want: int(moves)}
	case points != g.Score:
		return &Error{Code: RecordPoints, Got: int(g.Score), Want: int(points)}
	case s.rest != "":
		return &Error{Code: RecordTrailing, Text: excerpt(s.rest)}
	}
	return nil
}
