package web_test

import (
	"cmp"
	"fmt"
	"mime/multipart"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"live2048/web/internal/webtest"
)

// The ways in which an action goes astray.
const (
	modelSentTwice  = "a form is sent twice"
	modelSentAtOnce = "a form is sent twice at the same time"
	modelAnswerLost = "a form is sent again, as its answer was lost"
	modelGivenUp    = "a form arrives after its page has given up"
	modelStaleForm  = "a form names a game that is no longer current"
	modelUnasked    = "a form would leave a game that has got under way since"
	modelStaleKey   = "a key names a game that is no longer current"
)

// A modelForm is a form as a page or frame had it.
type modelForm struct {
	tag, inside string
	action      string
	game        string // that the tab showed when the form came
}

func modelForms(m webtest.Markup, page, game string) (forms []modelForm) {
	for _, text := range modelEach(string(m), "<form", "</form>") {
		if tag, inside, _ := strings.Cut(text, ">"); modelAttribute(tag, "method") == "post" {
			forms = append(forms, modelForm{tag, inside, cmp.Or(modelAttribute(tag, "action"), page), game})
		}
	}
	return forms
}

// form returns the tab's form for an action, or nil. Given a value, it must have a button with it.
func (tab *modelTab) form(action string, value ...string) *modelForm {
	i := slices.IndexFunc(tab.forms, func(f modelForm) bool {
		return f.action == action && (value == nil || strings.Contains(f.inside, ` value="`+value[0]+`"`))
	})
	if i < 0 {
		return nil
	}
	return new(tab.forms[i])
}

// open visits a page and returns its form, which it must have.
func (tab *modelTab) open(page, action string, value ...string) *modelForm {
	tab.w.t.Helper()
	answer := tab.visit(page)
	form := tab.form(action, value...)
	tab.w.require(form != nil, 6, "%s answers %d, without a form for %s %s", page, answer.status, action, value)
	return form
}

// fields returns the hidden fields that a browser would send, and those that are typed, as names and values in turn.
func (f *modelForm) fields(typed ...string) url.Values {
	fields := url.Values{}
	for _, input := range modelEach(f.inside, "<input", ">") {
		if modelAttribute(input, "type") == "hidden" && !strings.Contains(input, " disabled") {
			fields.Set(modelAttribute(input, "name"), modelAttribute(input, "value"))
		}
	}
	for pair := range slices.Chunk(typed, 2) {
		fields.Set(pair[0], pair[1])
	}
	return fields
}

func (f *modelForm) request(cookie string, fields url.Values) modelRequest {
	if !strings.Contains(f.tag, "multipart/form-data") {
		return modelRequest{f.action, cookie, "application/x-www-form-urlencoded", fields.Encode()}
	}
	var body strings.Builder
	parts := multipart.NewWriter(&body)
	for name := range fields {
		_ = parts.WriteField(name, fields.Get(name)) // a Builder does not fail
	}
	_ = parts.Close()
	return modelRequest{f.action, cookie, parts.FormDataContentType(), body.String()}
}

// submit sends a form, now and then late or twice, and checks that twice is once.
// The tab stays on its page, as it does while the answer is on its way.
func (tab *modelTab) submit(form *modelForm, typed ...string) modelAnswer {
	w, before, fields := tab.w, tab.w.stored, form.fields(typed...)
	w.note("   %s posts %s %.24q", tab.name, form.action, typed)
	if w.oneIn(8) {
		w.befall(modelGivenUp)
		fields.Set("until", strconv.FormatInt(w.now()-1, 10))
		late := w.send(form.request(tab.cookie, fields))
		w.require(late.status == http.StatusRequestTimeout, 2, "a late form is answered with %d", late.status)
		w.requireUnchanged(before, 2, "a late form")
	}
	if fields.Has("until") || w.oneIn(2) { // only a page with scripts sends it
		fields.Set("until", strconv.FormatInt(w.now()+5000, 10))
	}

	request := form.request(tab.cookie, fields)
	mishap := modelPick(w, "", "", "", modelSentTwice, modelSentAtOnce, modelAnswerLost)
	if mishap != "" && tab.player() == 0 && !fields.Has("once") {
		mishap = modelSentTwice // without a cookie, nothing tells that the two belong together
	}
	var first, second modelAnswer
	switch w.befall(mishap); mishap {
	case "":
		first = w.send(request)
		second = first
	case modelSentAtOnce:
		first, second = w.sendAtOnce(request)
	default:
		first = w.send(request)
		between := w.read()
		if mishap == modelSentTwice {
			request.cookie = cmp.Or(first.cookie, request.cookie)
		}
		second = w.send(request)
		w.requireUnchanged(between, 2, "the second "+form.action)
	}
	w.note("   %d %s", first.status, first.location)
	w.require(first.status == second.status && first.location == second.location, 2,
		"%s is answered with %d %s, and with %d %s", form.action, first.status, first.location, second.status, second.location)
	if fields.Has("once") && first.status == http.StatusSeeOther {
		w.require(cmp.Or(first.cookie, tab.cookie) == cmp.Or(second.cookie, request.cookie), 2, "the answers to %s leave different cookies", form.action)
	}
	w.read()
	if first.status < http.StatusBadRequest { // each refusal may welcome a newcomer, as any page does
		w.checkDoneOnce(before, form.action)
	}
	tab.keep(first)
	return first
}

func (w *modelWorld) befall(mishap string) {
	if mishap != "" {
		w.done[mishap]++
		w.note("   %s", mishap)
	}
}

func (w *modelWorld) sendAtOnce(request modelRequest) (first, second modelAnswer) {
	ended := make(chan error, 1)
	go func() {
		answer, err := w.site.send(request)
		second = answer
		ended <- err
	}()
	first = w.send(request)
	webtest.Check(w.t, <-ended)
	return first, second
}

// checkDoneOnce requires that a form has made at most one of anything.
func (w *modelWorld) checkDoneOnce(before *modelStored, action string) {
	made := map[string]int{
		"players":  len(w.stored.players) - len(before.players),
		"contests": len(w.stored.contests) - len(before.contests),
	}
	for _, g := range w.stored.inOrder {
		if before.games[g.key] == nil && (before.players[g.player] != nil || !g.isFirstDeal()) {
			made["games of player "+strconv.FormatInt(g.player, 10)]++
		}
	}
	for what, n := range made {
		w.require(n <= 1, 2, "%s has made %d %s", action, n, what)
	}
}

// succeeds is submit for a form that must go through if it is due, and otherwise change nothing.
func (tab *modelTab) succeeds(due bool, form *modelForm, typed ...string) bool {
	w, before := tab.w, tab.w.stored
	w.t.Helper()
	answer := tab.submit(form, typed...)
	if due {
		w.require(answer.status == http.StatusSeeOther, 1, "%s is refused with %d", form.action, answer.status)
	} else {
		w.requireUnchanged(before, 1, "a stale "+form.action)
	}
	return due
}

// sendFormsOfEarlierPlayer takes the place of a deed whose browser has become another player meanwhile.
func (tab *modelTab) sendFormsOfEarlierPlayer(forms []modelForm) bool {
	for _, form := range forms {
		if fields := form.fields(); fields.Get("player") != "" {
			before, answer := tab.w.stored, tab.w.send(form.request(tab.cookie, fields))
			tab.w.requireUnchanged(before, 1, fmt.Sprintf("%s for an earlier player (%d)", form.action, answer.status))
		}
	}
	return false
}
