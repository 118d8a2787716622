package contest

import (
	"errors"
	"time"

	"live2048/web/internal/play"
)

const (
	// InvitationShown is how long a player sees a spectator's invitation to a race.
	InvitationShown = 2 * time.Minute
	// InvitationEvery is how often a player can be invited, however many watch.
	InvitationEvery = 5 * time.Minute
)

// ErrInvited refuses an invitation that comes too soon after the last.
var ErrInvited = errors.New("the player has just been invited")

// MayInviteAgain returns the reason why a player who was last invited at some time may not be invited now, or nil.
func MayInviteAgain(last, now play.Time) error {
	if now.Sub(last) < InvitationEvery {
		return ErrInvited
	}
	return nil
}
