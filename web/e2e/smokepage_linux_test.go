package e2e

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"live2048/game"
)

// WebDriver's codes for keys that write nothing.
const driverControlKey = "\ue009"

var driverArrows = map[game.Direction]string{
	game.Left: "\ue012", game.Up: "\ue013", game.Right: "\ue014", game.Down: "\ue015",
}

// A smokePage is the one tab of a browser that a webDriver leads. Its input is real, not scripted.
type smokePage struct {
	t      *testing.T
	driver webDriver
}

func (p smokePage) do(c driverCommand, params jsonObject) json.RawMessage {
	p.t.Helper()
	value, err := p.driver.send(c, params)
	must(p.t, err)
	return value
}

func (p smokePage) navigate(url string) {
	p.t.Helper()
	p.do(driverNavigate, jsonObject{"url": url})
}

// evaluate stores the value of a JavaScript expression in into.
func (p smokePage) evaluate(expression string, into any) error {
	value, err := p.driver.send(driverExecute, jsonObject{"script": "return " + expression, "args": []any{}})
	if err != nil {
		return fmt.Errorf("%s: %w", expression, err)
	}
	return json.Unmarshal(value, into)
}

// text returns the string that a JavaScript expression has. It outlasts navigations.
func (p smokePage) text(expression string) (value string) {
	p.t.Helper()
	eventually(p.t, func() error { return p.evaluate(expression, &value) })
	return value
}

// run runs a JavaScript expression for its effect.
func (p smokePage) run(expression string) {
	p.t.Helper()
	must(p.t, p.evaluate("("+expression+", null)", new(any)))
}

// waitFor waits until a JavaScript expression is the wanted string or bool. It outlasts navigations.
func (p smokePage) waitFor(expression string, want any) {
	p.t.Helper()
	eventually(p.t, func() error {
		var got any
		err := p.evaluate(expression, &got)
		if err == nil && got != want {
			return fmt.Errorf("%s = %#v, want %#v", expression, got, want)
		}
		return err
	})
}

// press holds down keys one after the other, and then lets them go.
func (p smokePage) press(keys ...string) {
	p.t.Helper()
	var actions []jsonObject
	for _, key := range keys {
		actions = append(actions, jsonObject{"type": "keyDown", "value": key})
	}
	for _, key := range slices.Backward(keys) {
		actions = append(actions, jsonObject{"type": "keyUp", "value": key})
	}
	p.do(driverAct, jsonObject{"actions": []jsonObject{{"type": "key", "id": "keyboard", "actions": actions}}})
}

// drag moves the mouse along a path with its button down. A path of one spot is a click.
func (p smokePage) drag(path ...spot) {
	p.t.Helper()
	var actions []jsonObject
	for _, at := range append([]spot{path[0].aside()}, path...) {
		actions = append(actions, jsonObject{"type": "pointerMove", "x": int(at.X), "y": int(at.Y), "duration": 0})
	}
	actions = slices.Insert(actions, 2, jsonObject{"type": "pointerDown", "button": 0})
	actions = append(actions, jsonObject{"type": "pointerUp", "button": 0})
	p.do(driverAct, jsonObject{"actions": []jsonObject{
		{"type": "pointer", "id": "mouse", "parameters": jsonObject{"pointerType": "mouse"}, "actions": actions},
	}})
}

// centreOf returns the middle of an element, once it stands still and nothing covers it.
func (p smokePage) centreOf(selector string) (at spot) {
	p.t.Helper()
	eventually(p.t, func() error {
		return p.evaluate(`((target) => {
			if (document.readyState !== "complete") throw new Error("still loading");
			if (document.getAnimations().some((a) => a.playState === "running" && a.effect.target.contains(target)))
				throw new Error("still moving");
			target.scrollIntoView({ block: "nearest", behavior: "instant" });
			const box = target.getBoundingClientRect();
			const at = { X: box.x + box.width / 2, Y: box.y + box.height / 2 };
			if (!target.contains(document.elementFromPoint(at.X, at.Y))) throw new Error("covered");
			return at;
		})(`+element(selector)+")", &at)
	})
	return at
}

func (p smokePage) click(selector string) {
	p.t.Helper()
	p.drag(p.centreOf(selector))
}

// leaveBy does something that loads another page, and waits for that page.
func (p smokePage) leaveBy(action func()) {
	p.t.Helper()
	p.run(`document.body.dataset.aboutToLeave = "yes"`)
	action()
	p.waitFor(`!document.body.dataset.aboutToLeave && document.readyState === "complete"`, true)
}

// finish leaves the page, which would otherwise keep calling a port that is no longer the test's.
func (p smokePage) finish() {
	var shown string
	if p.t.Failed() && p.evaluate(`location.href + " shows: " + document.body.innerText`, &shown) == nil {
		p.t.Log(strings.Join(strings.Fields(shown), " "))
	}
	if flag.Lookup("test.artifacts").Value.String() == "true" {
		p.screenshot()
	}
	p.navigate("about:blank")
}

func (p smokePage) screenshot() {
	name := strings.ReplaceAll(p.t.Name(), "/", "-") + ".png"
	var png []byte
	value, err := p.driver.send(driverScreenshot, jsonObject{"full": false})
	if err == nil {
		err = json.Unmarshal(value, &png)
	}
	if err == nil {
		err = os.WriteFile(filepath.Join(p.t.ArtifactDir(), name), png, 0o600)
	}
	if err != nil {
		p.t.Logf("no screenshot: %v", err)
	}
}

// play opens the game at url, and returns its board once the page is online.
func (p smokePage) play(url string) board {
	p.t.Helper()
	p.navigate(url)
	p.waitOnline()
	return p.waitBoard("any", func(board) bool { return true })
}

func (p smokePage) waitOnline() {
	p.t.Helper()
	p.waitFor("document.body.dataset.connection", "online")
}

// waitBoard waits until the page states a board that fits, and has drawn each tile on its cell.
func (p smokePage) waitBoard(want string, fits func(board) bool) board {
	p.t.Helper()
	var seen struct {
		Stated board
		Drawn  string
	}
	eventually(p.t, func() error {
		err := p.evaluate(lookAtBoard, &seen)
		if err == nil && (!fits(seen.Stated) || seen.Drawn != seen.Stated.Cells) {
			return fmt.Errorf("the board is %+v, drawn as %s, want %s", seen.Stated, seen.Drawn, want)
		}
		return err
	})
	return seen.Stated
}

// expectMove waits for the board that is one move in direction d after before.
func (p smokePage) expectMove(before board, d game.Direction) board {
	p.t.Helper()
	slid := before.position(p.t).Slide(d).Board
	return p.waitBoard(fmt.Sprintf("one move %v after %+v", d, before), func(got board) bool {
		return got.Game == before.Game && got.Moves == before.Moves+1 && hasOneNewTile(slid, got.position(p.t))
	})
}

// move makes any move that is not blocked, with an arrow key, and returns the board that follows.
func (p smokePage) move(before board) board {
	p.t.Helper()
	d := before.openDirection(p.t)
	p.press(driverArrows[d])
	return p.expectMove(before, d)
}
