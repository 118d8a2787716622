package e2e

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"live2048/game"
)

// spoken is the text of the live region for moves.
var spoken = element("[role=status] #said") + ".textContent"

// newTile returns the words for the tile that a move has added.
func newTile(tb testing.TB, before board, d game.Direction, after board) string {
	tb.Helper()
	slid, got := before.position(tb).Slide(d).Board, after.position(tb)
	cols := got.Size().Cols
	for cell := range got.Size().Cells() {
		if got.At(cell) != slid.At(cell) {
			return fmt.Sprintf("New %d at row %d, column %d.", got.At(cell).Value(), cell/cols+1, cell%cols+1)
		}
	}
	tb.Fatalf("no new tile on %s", after.Cells)
	return ""
}

func TestMovesAreAnnounced(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url, withStillness())
	spectator := player.invite("spectator", withStillness())
	for _, move := range []struct{ position, want string }{
		{"0,0,8/0,0,0", "%s"},
		{"8,8,0/0,32,32", "Merged 16, 64. %s Score 80."},
		{"1024,1024,0/0,0,0", "Merged 2048. %s Score 2048. 2048! The game is won."},
		{"0,8/32,16", "%s No moves left. Game over."},
	} {
		before := player.startAt(move.position)
		waitFor(player, spoken, "New game.")
		spectator.expectBoard(before)
		player.press(kb.ArrowLeft)
		want := fmt.Sprintf(move.want, newTile(t, before, game.Left, player.expectMove(before, game.Left)))
		waitFor(player, spoken, want)
		waitFor(spectator, spoken, want)
	}
}

func TestEachBlockedMoveIsAnnounced(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url, withStillness())
	player.startAt("2,0/4,0")
	// A live region speaks only when it changes, so the same words must come as a new node.
	for range 2 {
		read[bool](player, element("#said")+".firstChild.heard = true")
		player.press(kb.ArrowLeft)
		waitFor(player, element("#said")+".firstChild.heard ? '' : "+spoken, "Blocked.")
	}
}

func TestBReadsTheBoard(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url, withStillness())
	spectator := player.invite("spectator", withLocale("zh-CN"))
	spectator.expectBoard(player.startAt("2,0,16/0,128,0"))

	player.press("b")
	waitFor(player, spoken, "Row 1: 2, empty, 16. Row 2: empty, 128, empty. Score 0.")
	spectator.press("b")
	waitFor(spectator, spoken, "第 1 行： 2, 空, 16. 第 2 行： 空, 128, 空. 得分 0.")
}

// exploreTable returns the rows and cells that the browser offers a screen reader, as a position.
func (p *page) exploreTable() string {
	p.tb.Helper()
	tree, err := run(p, func(ctx context.Context, target *chromedp.Target) (accessibility.GetFullAXTreeResult, error) {
		return cdp.Call(ctx, target, accessibility.GetFullAXTree, accessibility.GetFullAXTreeParams{})
	})
	must(p.tb, err)
	text := func(v *accessibility.Value) string { return strings.Trim(string(v.Value), `"`) }
	names := map[accessibility.NodeID]string{}
	for _, node := range tree.Nodes {
		if !node.Ignored && text(node.Role) == "cell" {
			names[node.NodeID] = strings.Replace(text(node.Name), "empty", "0", 1)
		}
	}
	var rows []string
	for _, node := range tree.Nodes {
		if !node.Ignored && text(node.Role) == "row" {
			var cells []string
			for _, id := range node.ChildIDs {
				cells = append(cells, names[id])
			}
			rows = append(rows, strings.Join(cells, ","))
		}
	}
	return strings.Join(rows, "/")
}

func TestTableFollowsTheGame(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url, withStillness())
	expectTable := func(want board) {
		t.Helper()
		if got := player.exploreTable(); got != want.Cells {
			t.Errorf("a screen reader finds the table %q, want %q", got, want.Cells)
		}
	}
	expectTable(player.board())
	expectTable(player.move())
	expectTable(player.startAt("2,0,16/0,128,0"))

	read[bool](player, element("#cells td")+".explored = true")
	expectTable(player.move())
	if !read[bool](player, "!!"+element("#cells td")+".explored") {
		t.Error("a move replaced the cells, so a reader loses their place")
	}
}
