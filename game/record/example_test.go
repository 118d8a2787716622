package record_test

import (
	"errors"
	"fmt"

	"live2048/game/record"
)

func ExampleParsePosition() {
	for _, text := range []string{"2 .\n. 4", "[[2, 0], [0, 4]]", "1000000002000001"} {
		fmt.Println(record.ParsePosition(text))
	}
	// Output:
	// 2,0/0,4 <nil>
	// 2,0/0,4 <nil>
	// 2,0,0,0/0,0,0,0/0,4,0,0/0,0,0,2 <nil>
}

func ExampleError() {
	_, err := record.ParsePosition("2 1000\n0 4")
	if refusal, ok := errors.AsType[*record.Error](err); ok {
		fmt.Println(refusal.Code, refusal.Row, refusal.Cell, refusal.Text)
		fmt.Println(refusal)
	}
	// Output:
	// position_tile 1 2 1000
	// row 1, cell 2: "1000" is not a tile: write 0 or a power of two from 2 to 1099511627776, in digits only
}

func ExampleParse() {
	r, err := record.Parse([]byte("2x2-1_00000gc03")) // a 2048verse replay
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Printf("%s", r.Text())

	_, err = record.Parse([]byte("2x2-1_00000g000"))
	fmt.Println(err)
	// Output:
	// live2048 record, version 1
	// rules: original
	// size: 2x2
	// start: 2,2/0,0
	// moves:
	// 1. right 2 r1c1 +0.024s
	// end: 1 move, 4 points
	// move 1: no tile can move in that direction
}
