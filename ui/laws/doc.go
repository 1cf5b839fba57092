// Package laws holds only tests. One random player plays every built-in game,
// by the forms and by the commands, and each law checks what comes of it.
// docs/design.md lists the laws.
//
// A failure prints the game, the seed and the steps that led to it. To look
// further than the usual few seeds, run: go test ./ui/laws -seeds 200
package laws
