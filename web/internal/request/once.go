package request

import (
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"live2048/web/internal/fault"
	"live2048/web/internal/limit"
	"live2048/web/internal/play"
	"live2048/web/internal/problem"
	"live2048/web/internal/store"
)

const (
	// ReceiptLife is how long a form that comes again gets its first answer.
	ReceiptLife = time.Hour
	// minOnce is the least length of the field "once". Whoever guesses it gets the form's answer.
	minOnce = 16
	// duplicateTimeout is how long a form that comes again waits for the first answer, and duplicatePause how often it looks.
	duplicateTimeout, duplicatePause = 10 * time.Second, 20 * time.Millisecond
)

// A formAnswer is what a form has come to, as its receipt keeps it.
type formAnswer struct {
	Path    string
	Cookies []string // a browser that sends a form twice drops the first answer, with any new cookie
	// Before and After are the tags of the browser's player, and At is the time of the answer.
	Before, After string
	At            play.Time
}

// isFor reports whether the browser with a tag may have the answer again. Without a cookie
// it may only do so at once: later it could be whoever has sat down at a browser that was cleared.
func (a *formAnswer) isFor(tag string, now play.Time) bool {
	return tag == a.After || (tag == a.Before && (tag != "" || now.Sub(a.At) < time.Minute))
}

// CarryOut runs a form's action at most once, and only while its page waits for it.
//
// A page gives its forms a random field "once", which with the other fields
// names a receipt. A script that gives up on a form sends that time as "until".
// A program need send neither.
func (c *Context) CarryOut(do Action) (string, error) {
	r := c.Request()
	defer c.SetRequest(r)
	if r.PostFormValue("once") != "" { // a second tap hangs up on the first, which must not stop halfway
		c.SetRequest(r.WithContext(context.WithoutCancel(r.Context())))
	}
	if until, err := strconv.ParseInt(r.PostFormValue("until"), 10, 64); err == nil {
		ctx, cancel := context.WithTimeoutCause(c.Ctx(), min(play.Time(until), c.Now().Add(ReceiptLife)).Sub(c.Now()), problem.ErrTooLate)
		defer cancel()
		if ctx.Err() != nil {
			return "", context.Cause(ctx)
		}
		c.SetRequest(r.WithContext(ctx))
	}
	do = forPagesPlayer(do)
	if once := r.PostFormValue("once"); once == "" {
		return do(c)
	} else if len(once) < minOnce {
		return "", problem.New(http.StatusBadRequest, "once", minOnce)
	}
	ctx, receipt := c.Ctx(), receiptOf(r)
	for giveUp := time.Now().Add(duplicateTimeout); time.Now().Before(giveUp); {
		switch err := c.site.Store.OpenReceipt(ctx, receipt.id, c.Now().Add(ReceiptLife)); {
		case err == nil:
			return c.carryOutFirst(receipt, do)
		case !errors.Is(err, store.ErrReceived):
			return "", err
		}
		// If the first form is refused, its receipt is deleted, and this one is carried out.
		if path, err := c.repeatAnswer(receipt, giveUp); !errors.Is(err, store.ErrNotFound) {
			return path, err
		}
	}
	return "", problem.ErrSentBefore
}

func (c *Context) carryOutFirst(receipt receipt, do Action) (path string, err error) {
	var kept []byte
	defer func() {
		c.site.Faults.Report("keep a form's answer", c.site.Store.CloseReceipt(context.WithoutCancel(c.Ctx()), receipt.id, kept))
	}()
	before := c.PlayerTag()
	if path, err = do(c); err != nil {
		return "", err
	}
	answer := formAnswer{Path: path, Before: before, After: c.PlayerTag(), At: c.Now()}
	answer.Cookies = c.Response().Header().Values(echo.HeaderSetCookie)
	kept, err = receipt.seal(answer)
	return path, err
}

// repeatAnswer waits for the answer in a receipt, and gives it again.
func (c *Context) repeatAnswer(receipt receipt, giveUp time.Time) (string, error) {
	ctx := c.Ctx()
	for time.Now().Before(giveUp) {
		switch kept, err := c.site.Store.Receipt(ctx, receipt.id); {
		case err != nil:
			return "", err
		case kept != nil:
			answer, err := receipt.open(kept)
			if tag := c.PlayerTag(); err == nil && !answer.isFor(tag, c.Now()) {
				return "", changedPlayer(tag)
			}
			for _, line := range answer.Cookies {
				c.Response().Header().Add(echo.HeaderSetCookie, line)
			}
			return answer.Path, err
		}
		resume := limit.Pause(ctx)
		fault.Sleep(ctx, duplicatePause)
		if resume(); ctx.Err() != nil {
			return "", context.Cause(ctx)
		}
	}
	return "", problem.ErrSentBefore // as after a crash, when nobody knows whether it was carried out
}

// A receipt stands for one form with one set of fields. Its answer may hold a
// token, so it is encrypted with a key that only the form itself gives.
type receipt struct {
	id  []byte
	key [sha256.Size]byte
}

func receiptOf(r *http.Request) receipt {
	key := sha256.Sum256([]byte(r.URL.Path + "?" + r.PostForm.Encode()))
	id := sha256.Sum256(key[:])
	return receipt{id[:], key}
}

func (r receipt) cipher() (cipher.AEAD, error) {
	block, err := aes.NewCipher(r.key[:])
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(block)
}

func (r receipt) seal(answer formAnswer) ([]byte, error) {
	plain, jsonErr := json.Marshal(answer)
	box, cipherErr := r.cipher()
	if err := errors.Join(jsonErr, cipherErr); err != nil {
		return nil, fmt.Errorf("seal a receipt: %w", err)
	}
	return box.Seal(nil, nil, plain, nil), nil //nolint:gosec // this cipher draws its own nonce
}

func (r receipt) open(sealed []byte) (answer formAnswer, err error) {
	box, err := r.cipher()
	if err == nil {
		sealed, err = box.Open(nil, nil, sealed, nil)
	}
	if err == nil {
		err = json.Unmarshal(sealed, &answer)
	}
	if err != nil {
		return answer, fmt.Errorf("open a receipt: %w", err)
	}
	return answer, nil
}
