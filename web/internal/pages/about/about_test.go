package about_test

import (
	"net/http"
	"testing"

	"live2048/web"
	"live2048/web/internal/webtest"
)

func TestAboutTellsWhatThisServerKeeps(t *testing.T) {
	t.Parallel()
	visitor := webtest.Start(t).Visitor()
	visitor.Get("/menu").Want(http.StatusOK, `href="/about"`)
	visitor.Get("/about").Want(http.StatusOK, "How to play", "Roomy", "400 days", `href="/profile"`).Lacks(`id="contact"`, "is set to keep")

	for contact, want := range map[string]string{
		"ada@example.org":          `<a href="mailto:ada@example.org">`,
		"https://example.org/help": `<a href="https://example.org/help">`,
		"javascript:Room4":         `<p dir="auto">javascript:`,
	} {
		site := webtest.Start(t, func(c *web.Config) { c.Contact, c.BackupDir, c.KeepBackups = contact, t.TempDir(), 9 })
		site.Visitor().Get("/about").Want(http.StatusOK, want, "for 9 days").Lacks(`href="javascript`)
	}
}
