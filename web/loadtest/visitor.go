package main

import (
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"strings"
)

// A visitor sends requests as one browser does, and follows no redirect.
type visitor struct {
	target *target
	cookie string
}

// An answer is what a request has come to. Its body is counted, and not kept.
type answer struct {
	status   int
	location string
	bytes    int64
}

const boundary = "c2a1f0e3b5d7"

func (v *visitor) get(ctx context.Context, path string) (answer, error) {
	return v.do(ctx, http.MethodGet, path, "", nil, 0)
}

func (v *visitor) post(ctx context.Context, path, form string) (answer, error) {
	return v.do(ctx, http.MethodPost, path, "application/x-www-form-urlencoded", strings.NewReader(form), len(form))
}

// upload sends a record as a file, or if it has no file name as pasted text.
func (v *visitor) upload(ctx context.Context, fileName string, text []byte) (answer, error) {
	head := fmt.Sprintf("--%s\r\nContent-Disposition: form-data; name=\"record\"; filename=%q\r\n\r\n", boundary, fileName)
	tail := "\r\n--" + boundary + "--\r\n"
	body := io.MultiReader(strings.NewReader(head), bytes.NewReader(text), strings.NewReader(tail))
	return v.do(ctx, http.MethodPost, "/import", "multipart/form-data; boundary="+boundary, body, len(head)+len(text)+len(tail))
}

func (v *visitor) do(ctx context.Context, method, path, contentType string, body io.Reader, length int) (answer, error) {
	request, err := http.NewRequestWithContext(ctx, method, v.target.url+path, body)
	if err != nil {
		return answer{}, err
	}
	request.Header, request.ContentLength = v.header(), int64(length)
	request.Header.Set("Content-Type", contentType)
	request.Header.Set("Accept-Encoding", "gzip")
	response, err := v.target.transport.RoundTrip(request)
	if err != nil {
		return answer{}, err
	}
	defer response.Body.Close()
	if cookies := response.Cookies(); v.cookie == "" && len(cookies) > 0 {
		v.cookie = cookies[0].Name + "=" + cookies[0].Value
	}
	n, err := io.Copy(io.Discard, response.Body)
	return answer{response.StatusCode, response.Header.Get("Location"), n}, err
}

func (v *visitor) header() http.Header { return http.Header{"Cookie": {v.cookie}} }

// socket opens the visitor's own, with a name for its tab.
func (v *visitor) socket(ctx context.Context) (*client, error) {
	return dial(ctx, v.target, "/ws?tab="+rand.Text()[:11], v.header())
}

// done returns where a form has led, and fails unless it was carried out.
func done(a answer, err error) (location string, _ error) {
	if err == nil && a.status != http.StatusSeeOther {
		err = fmt.Errorf("a form was answered with %d", a.status)
	}
	return a.location, err
}
