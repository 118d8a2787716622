package e2e

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// A page is one browser tab. Its methods fail the test when they cannot do their work, and so does
// any error on its console, which includes uncaught exceptions and content policy violations.
type page struct {
	tb       testing.TB
	name     string // tells pages apart in messages
	ctx      context.Context
	closeTab context.CancelFunc
	options  []pageOption

	mu        sync.Mutex
	errors    []string
	tolerated []string
}

// A pageOption sets up a tab before it loads anything.
type pageOption = chromedp.Action[chromedp.Void]

func withViewport(width, height int64) pageOption {
	return chromedp.EmulateViewport(width, height)
}

// withLocale sets the browser's preferred language, such as "zh-CN".
func withLocale(tag string) pageOption {
	return devtools(emulation.SetUserAgentOverride,
		emulation.SetUserAgentOverrideParams{UserAgent: "Mozilla/5.0 Chrome", AcceptLanguage: tag})
}

// withoutJavaScript stops the page's own scripts. Those of the test still run.
func withoutJavaScript() pageOption {
	return devtools(emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
}

// devtools makes an action of a DevTools command.
func devtools[P, R any](cmd cdp.Command[P, R], params P) chromedp.Action[chromedp.Void] {
	return chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		_, err := cdp.Call(ctx, target, cmd, params)
		return err
	})
}

// visit opens url as a new person, who shares no cookies with anyone.
func visit(tb testing.TB, name, url string, options ...pageOption) *page {
	tb.Helper()
	ctx, closeTab := chromedp.NewContext(chromium(tb), chromedp.WithNewBrowserContext())
	defaults := []pageOption{withViewport(1024, 768), withLocale("en-US")}
	p := &page{tb: tb, name: name, ctx: ctx, closeTab: closeTab, options: append(defaults, options...)}
	p.open(url)
	return p
}

// newTab opens url in another tab of the same person. It closes with their first tab.
func (p *page) newTab(name, url string) *page {
	p.tb.Helper()
	ctx, closeTab := chromedp.NewContext(p.ctx)
	tab := &page{tb: p.tb, name: name, ctx: ctx, closeTab: closeTab, options: p.options}
	tab.open(url)
	return tab
}

func (p *page) open(url string) {
	p.tb.Helper()
	p.tb.ArtifactDir() // Made first, so that it is removed after the last screenshot.
	p.tb.Cleanup(p.finish)
	must(p.tb, chromedp.Do(p.ctx)) // The tab lives as long as the context of its first action.
	console := chromedp.Console(p.ctx)
	go func() {
		for message, err := range console {
			if err != nil {
				return
			}
			if message.Type == chromedp.ConsoleError || message.IsException() {
				p.mu.Lock()
				p.errors = append(p.errors, message.Text+" at "+message.URL)
				p.mu.Unlock()
			}
		}
	}()
	p.do(devtools(emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}))
	p.do(p.options...)
	p.navigate(url)
}

// tolerate lets console errors pass if they hold text, for a test that causes them on purpose.
func (p *page) tolerate(text string) {
	p.tolerated = append(p.tolerated, text)
}

func (p *page) finish() {
	defer p.closeTab()
	// This round trip also lets the last console messages arrive.
	text, err := evaluate[string](p, "document.body.innerText")
	p.mu.Lock()
	for _, message := range p.errors {
		if !slices.ContainsFunc(p.tolerated, func(text string) bool { return strings.Contains(message, text) }) {
			p.tb.Errorf("%s: error on the console: %s", p.name, message)
		}
	}
	p.mu.Unlock()
	if p.tb.Failed() && err == nil {
		p.tb.Logf("%s shows: %s", p.name, strings.Join(strings.Fields(text), " "))
		p.screenshot("failed")
	}
}

// screenshot saves the viewport among the test's artifacts.
func (p *page) screenshot(label string) {
	p.tb.Helper()
	png, err := run(p, chromedp.CaptureScreenshot())
	must(p.tb, err)
	must(p.tb, os.WriteFile(filepath.Join(p.tb.ArtifactDir(), p.name+"-"+label+".png"), png, 0o600))
}

func run[T any](p *page, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		return result, fmt.Errorf("%s: %w", p.name, err)
	}
	return result, nil
}

func (p *page) do(actions ...chromedp.Action[chromedp.Void]) {
	p.tb.Helper()
	_, err := run(p, chromedp.Steps(actions...))
	must(p.tb, err)
}

func (p *page) navigate(url string) {
	p.tb.Helper()
	p.do(chromedp.Navigate(url))
}

func (p *page) reload() {
	p.tb.Helper()
	p.do(chromedp.Reload())
}

func evaluate[T any](p *page, expression string) (T, error) {
	return run(p, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// read returns the value of a JavaScript expression, or of the promise that it makes.
func read[T any](p *page, expression string) T {
	p.tb.Helper()
	value, err := evaluate[T](p, expression)
	must(p.tb, err)
	return value
}

// waitFor waits until a JavaScript expression has the wanted value. It outlasts navigations.
func waitFor[T comparable](p *page, expression string, want T) {
	p.tb.Helper()
	eventually(p.tb, func() error {
		got, err := evaluate[T](p, expression)
		if err == nil && got != want {
			return fmt.Errorf("%s: %s = %#v, want %#v", p.name, expression, got, want)
		}
		return err
	})
}

// element returns the JavaScript for the first element that matches a CSS selector.
func element(selector string) string {
	return fmt.Sprintf("document.querySelector(%q)", selector)
}

// visible returns the JavaScript that tells whether an element exists and can be seen.
func visible(selector string) string {
	return "!!" + element(selector) + "?.checkVisibility({opacityProperty: true, visibilityProperty: true})"
}

func (p *page) waitVisible(selector string) {
	p.tb.Helper()
	waitFor(p, visible(selector), true)
}

func (p *page) waitHidden(selector string) {
	p.tb.Helper()
	waitFor(p, visible(selector), false)
}

// waitText waits until an element can be seen and its text holds want.
func (p *page) waitText(selector, want string) {
	p.tb.Helper()
	eventually(p.tb, func() error {
		got, err := evaluate[string](p, visible(selector)+" ? "+element(selector)+".innerText : ''")
		if err == nil && !strings.Contains(got, want) {
			return fmt.Errorf("%s: %s shows %q, want %q in it", p.name, selector, got, want)
		}
		return err
	})
}
