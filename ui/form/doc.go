// Package form holds what a player is about to do, and shows it as forms of
// plain data that any front end can draw. It knows no key, terminal or HTTP,
// and it saves nothing: it returns a [Step] for package session to carry out.
//
// [Drafts.Open] turns one player's drafts and the campaign into a [Draft]: a
// [Form] to show, and the means to set its fields and to commit it. Each form
// lists its fields once, with what setting them does.
//
//	form.go, ids.go   a form as data, and the ids of forms and fields
//	state.go          the campaign as one player sees it
//	drafts.go         one player's drafts, and which forms a campaign has
//	control.go        a field together with what setting it does
//	commit.go         the one check that a commit is still the one that was shown
//	advice.go         asking for best play against a danger clock, and keeping the answer
//	parse.go          harm, clocks and ratings as people type them, for the shell too
//	approach.go       the action, stakes and clock that the rolling forms share
//	boosts.go         pushes, harm, assists and ability boxes
//	call.go           the GM's call on those forms; trading; the price of a bargain
//	consent.go        asking teammates for help, and hearing their answers
//	activity.go       a friend's help and the price of an extra activity
//	vice.go           the vice roll, which is part of the downtime form
//	phase.go          the buttons that start a score or a downtime
//	advance.go, load.go   fields that the marks and the sheet share
//	rules.go          the rule behind each form, for the help
//
// Every other file is one form, or the part of one that compares its
// choices (action_ways.go, resist_responses.go).
package form
