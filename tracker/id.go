package tracker

// ID identifies a character or a clock for as long as its campaign lasts, through
// any change of name. The store gives them out and never uses one twice. The
// rules only carry them along, so anything not yet saved has the ID 0.
type ID int64
