package store_test

import (
	"bytes"
	"os"
	"testing"
	"time"

	"live2048/web/internal/contest"
	"live2048/web/internal/pgtest"
	"live2048/web/internal/store"
	"live2048/web/internal/store/storetest"
)

func TestTokensAndLinksFindTheirPlayer(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	id, token, err := s.CreatePlayer(ctx, s.Deal(roomy))
	check(t, err)
	link := s.Load(id).Link
	if must(s.PlayerByToken(ctx, token)) != id || must(s.PlayerByLink(ctx, link)) != id {
		t.Error("the token or the link finds someone else")
	}
	_, err = s.PlayerByToken(ctx, link)
	wantError(t, "the link as a token", err, store.ErrNotFound)
	check(t, s.ReplaceLinks(ctx, id))
	_, err = s.PlayerByLink(ctx, link)
	wantError(t, "a replaced link", err, store.ErrNotFound)
}

func TestTokensAreNotStored(t *testing.T) {
	path := pgtest.File(t)
	s := storetest.Open(t, path)
	id, token, err := s.CreatePlayer(t.Context(), s.Deal(roomy))
	check(t, err)
	link := s.Load(id).Link
	check(t, s.DB.Close())
	file := must(os.ReadFile(path))
	if bytes.Contains(file, []byte(token)) || !bytes.Contains(file, []byte(link)) {
		t.Error("the file should hold the link, and not the token")
	}
}

func TestADeviceLinkExpires(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	id, expires := s.NewPlayer(roomy).PlayerID, s.Now().Add(time.Minute)
	code := must(s.CreateDeviceLink(ctx, id, expires))
	s.SetClock(expires)
	_, err := s.UseDeviceLink(ctx, code, store.Browser{})
	wantError(t, "at its end", err, store.ErrNotFound)
	s.SetClock(expires - 1)
	if got := must(s.PlayerByToken(ctx, must(s.UseDeviceLink(ctx, code, store.Browser{})).Token)); got != id {
		t.Errorf("just before its end it leads to player %d, want %d", got, id)
	}
}

func TestOnlyIdleVisitorsAreSweptAway(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	visitor, player, host := s.NewPlayer(roomy), s.Play(s.NewPlayer(roomy), 1), s.NewPlayer(roomy)
	key := must(s.CreateRace(ctx, contest.Plan{Terms: contest.Terms{Size: roomy, Goal: anHour}, Places: contest.UsualPlaces}, contest.Draw{Seed: s.NewSeed()}, host.PlayerID, "Ada"))
	if n := must(s.DeleteIdlePlayers(ctx, s.Now().Add(time.Hour))); n != 1 {
		t.Errorf("%d were deleted", n)
	}
	if must(s.IsCurrent(ctx, visitor)) || !must(s.IsCurrent(ctx, player)) {
		t.Error("the visitor is kept, or the player is not")
	}
	if race := s.LoadRace(key); race.Lane(host.PlayerID) != 0 {
		t.Error("the host, who has never moved, is gone from the race")
	}
}
