package db

import (
	"strconv"
	"strings"
)

// InsertAll inserts a row for each item, many in one statement, as each is a round trip.
// The table is named with its columns, and the clause follows the values.
func InsertAll[T any](t *Tx, table string, items []T, values func(*T) []any, clause string) error {
	const many = 32
	for len(items) > 0 {
		n := many
		if len(items) < many {
			n = 1 // so that only two statements stay compiled
		}
		var args []any
		rows := make([]string, n)
		for i := range rows {
			var names []string
			for _, value := range values(&items[i]) {
				args = append(args, value)
				names = append(names, "$"+strconv.Itoa(len(args)))
			}
			rows[i] = "(" + strings.Join(names, ", ") + ")"
		}
		if err := t.Exec(`INSERT INTO `+table+` VALUES `+strings.Join(rows, ", ")+` `+clause, args...); err != nil {
			return err
		}
		items = items[n:]
	}
	return nil
}
