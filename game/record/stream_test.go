package record_test

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"live2048/game"
	"live2048/game/record"
)

func TestSavingMakesNoDifferenceAcrossChunks(t *testing.T) {
	r := play(1, game.Original, largest, 15_000)
	texts := []string{string(record.Record{Rules: r.Rules, Start: r.Start, Steps: r.Steps[:3000]}.Text()), string(verse(r))}
	for name, save := range savings {
		for i, text := range texts {
			var got record.Record
			err := record.Read(iotest.HalfReader(strings.NewReader(save(text))), &got)
			if err != nil || !slices.Equal(got.Steps, r.Steps[:[]int{3000, len(r.Steps)}[i]]) {
				t.Errorf("%s, format %d: %d moves and %v", name, i, len(got.Steps), err)
			}
		}
	}
}

// A watcher notes how much of a file was unread when the first move came.
type watcher struct {
	record.Record
	file   *bytes.Reader
	unread int
}

func (w *watcher) Add(record.Step) { w.unread = max(w.unread, w.file.Len()) }

func TestMovesAreHandedOnAsTheyAreRead(t *testing.T) {
	text := play(1, game.Original, largest, 15_000).Text()
	w := &watcher{file: bytes.NewReader(text)}
	if err := record.Read(w.file, w); err != nil || len(text)-w.unread > 64<<10 {
		t.Errorf("the first move came after %d bytes: %v", len(text)-w.unread, err)
	}
}

func TestAFilesOwnErrorIsNotTakenForItsEnd(t *testing.T) {
	broken := errors.New("the line broke")
	file := io.MultiReader(bytes.NewReader(verse(play(1, game.Original, classic, 10))), iotest.ErrReader(broken))
	if err := record.Read(file, &record.Record{}); !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
	endless := io.MultiReader(strings.NewReader("x"), strings.NewReader(strings.Repeat(" ", record.MaxBytes)))
	if refusal, _ := errors.AsType[*record.Error](record.Read(endless, &record.Record{})); refusal == nil || refusal.Code != record.RecordTooLong {
		t.Errorf("a long file: %v", refusal)
	}
}
