package request

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"

	"live2048/web/internal/fault"
	"live2048/web/internal/play"
)

func TestAPanicInARequestIsAnswered(t *testing.T) {
	t.Parallel()
	routes := NewRouter(&Site{Now: play.Now, Faults: fault.NewLog(nil), Refused: func(string) {}}, func(next echo.HandlerFunc) echo.HandlerFunc { return next })
	routes.Get("/bug", func(*Context) error { panic("a secret") })

	response := httptest.NewRecorder()
	routes.ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/bug", nil))
	page := response.Body.String()
	if response.Code != http.StatusInternalServerError || !strings.Contains(page, "Your game is safe") || strings.Contains(page, "a secret") {
		t.Errorf("the answer is %d: %s", response.Code, page)
	}
}
