package web_test

import "slices"

// A modelAction is something that a player does.
type modelAction struct {
	name   string
	weight int
	// prepare opens the page that the action starts from, and returns the deed,
	// or nil if the tab cannot do this now. Anything may happen between the two.
	prepare func(*modelWorld, *modelTab) modelDeed
}

// A modelDeed reports whether it was carried out, and not refused.
type modelDeed func() bool

var modelActions = slices.Concat(modelSwitches, modelRacing, []modelAction{
	{"press keys", 12, modelPressKeys},
	{"press an arrow without scripts", 3, modelPressArrow},
	{"play to the end", 8, modelPlayToEnd},
	{"play to 2048", 1, modelPlayToWin},
	{"move as a program", 2, modelMoveAsProgram},
	{"play while the other tab is about to start a game", 2, modelPlayBeforeStart},
	{"undo", 4, modelAssist("undo")},
	{"take a hint", 2, modelAssist("hint")},

	{"leave a race", 2, modelLeaveRace},
	{"delete a game of a decided race, and leave that", 1, modelDisturbResult},
	{"ask for a rematch", 1, modelRematch},
	{"host an event", 1, modelHostEvent},
	{"open or close the door", 1, modelSetDoor},
	{"end a round of an event", 12, modelEndRound},
	{"open a round of an event", 6, modelOpenRound},
	{"remove a racer", 2, modelRemove},
	{"make a race as a program", 1, modelMakeRaceAsProgram},
	{"invite the coach", 2, modelInviteCoach},
	{"race the coach", 1, modelRaceCoach},
	{"make a challenge", 2, modelMakeChallenge},
	{"try a challenge", 2, modelTryChallenge},

	{"set the name and listing", 3, modelSetProfile},
	{"import a record", 2, modelImport},
	{"download all games", 3, modelDownload},
	{"delete a game", 4, modelDeleteGame},
	{"delete everything", 1, modelDeleteEverything},
	{"follow a device link", 1, modelFollowDeviceLink},
	{"sign in with a recovery code", 1, modelRecover},
	{"sign out other devices", 1, modelSignOutOthers},
	{"see where the daily stands", 2, modelSeeDailyStanding},
	{"get a new browser", 4, modelNewBrowser},
	{"ask the coach about a game in play", 1, modelAskCoach},
	{"look around", 3, modelLookAround},
	{"be watched", 3, modelBeWatched},

	{"wait a little", 2, modelWait},
	{"wait until a race's time is up", 1, modelWaitForTimeUp},
	{"wait until tomorrow", 1, modelWaitForTomorrow},
	{"restart the server", 1, modelRestart},
})

// modelRacing are the actions that take a race to its end. Each needs the one before, so they weigh more.
var modelRacing = []modelAction{
	{"make a race", 6, modelMakeRace},
	{"join a race", 20, modelJoinRace},
	{"start a race", 25, modelStartRace},
	{"wait for a countdown", 10, modelWaitForCountdown},
	{"press keys in a race", 20, modelRaceKeys},
	{"race to the tile", 4, modelRaceToTile},
	{"run out of moves in a race", 8, modelRaceToEnd},
	{"wait for a rival who does not move", 6, modelWaitForRival},
}

// modelSwitches are the actions that change the current game, and so make the other tab stale.
var modelSwitches = []modelAction{
	{"start a game", 5, modelStartGame},
	{"send new", 3, modelSendNew},
	{"press Try again or My game", 2, modelPressNew},
	{"resume a game", 3, modelResume},
	{"practise from a replay", 2, modelPractise},
	{"play the daily", 2, modelPlayDaily},
	{"open a race", 2, modelOpenRace},
	{"go back from a race", 4, modelGoBackFromRace},
}

// modelClashes end a run, as no seed fixes who wins them. The last two provide the players.
var modelClashes = []modelAction{
	{"confirm each other's device links at once", 1, modelClashOverLinks},
	{"confirm one device link in two browsers at once", 1, modelClashOverOneLink},
	{"get a new browser", 4, modelNewBrowser},
	{"press keys", 4, modelPressKeys},
}

// modelChecks run after every action. What concerns a single request is
// checked where that is made: in visit, submit and command.
var modelChecks = []func(*modelWorld){
	modelCheckOnlyItsOwn,
	modelCheckRaces,
	modelCheckSockets,
	modelCheckRetiredCookies,
	modelCheckReplays,
	modelCheckPublicViews,
	modelCheckEntries,
	modelCheckRankings,
	modelCheckMyGames,
	modelCheckChecksOnlyLooked,
}

// modelMishaps are the ways in which actions go astray. Like the actions, each must happen in every run.
var modelMishaps = []string{modelSentTwice, modelSentAtOnce, modelAnswerLost, modelGivenUp, modelStaleForm, modelUnasked, modelStaleKey}
