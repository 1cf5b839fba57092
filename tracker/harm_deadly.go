package tracker

// DeadlyHarm returns the lowest level of harm that would now be fatal, because
// its row and every row above it is full.
func (ch Character) DeadlyHarm() HarmLevel {
	level := Fatal
	for level > Lesser && len(ch.HarmAt(level-1)) == (level-1).slots() {
		level--
	}
	return level
}
