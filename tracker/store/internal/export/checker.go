package export

// checker checks entries on other goroutines, a batch at a time, and passes
// them on in order. Only a few batches are ever held.
type checker struct {
	format int64
	accept func(entry) error

	added        int
	filling      []value
	fillingBytes int
	running      []*batch
	runningBytes int
	// idle are readers whose memos can serve another batch.
	idle []*entryReader
}

type batch struct {
	reader  *entryReader
	bytes   int
	done    chan struct{}
	entries []entry
	// err is the refusal of the entry after the last one.
	err error
}

const (
	batchBytes      = 64 << 10
	maxRunningBytes = 6 * batchBytes
)

func (c *checker) add(v value) error {
	c.added++
	v.position = c.added
	c.filling, c.fillingBytes = append(c.filling, v), c.fillingBytes+len(v.text)
	if c.fillingBytes < batchBytes {
		return nil
	}
	c.start()
	return c.drain(maxRunningBytes)
}

func (c *checker) finish() error {
	c.start()
	return c.drain(0)
}

func (c *checker) start() {
	b := &batch{reader: &entryReader{format: c.format}, bytes: c.fillingBytes, done: make(chan struct{})}
	if len(c.idle) > 0 {
		b.reader, c.idle = c.idle[0], c.idle[1:]
	}
	go b.check(c.filling)
	c.running, c.runningBytes = append(c.running, b), c.runningBytes+b.bytes
	c.filling, c.fillingBytes = nil, 0
}

func (b *batch) check(values []value) {
	defer close(b.done)
	for _, v := range values {
		var e entry
		if e, b.err = b.reader.read(v); b.err != nil {
			return
		}
		if b.entries == nil {
			b.entries = make([]entry, 0, len(values))
		}
		b.entries = append(b.entries, e)
	}
}

// drain accepts the oldest batches, until at most so many bytes are left running.
func (c *checker) drain(most int) error {
	for c.runningBytes > most {
		b := c.running[0]
		c.running, c.runningBytes = c.running[1:], c.runningBytes-b.bytes
		<-b.done
		c.idle = append(c.idle, b.reader)
		for _, e := range b.entries {
			if err := c.accept(e); err != nil {
				return err
			}
		}
		if b.err != nil {
			return b.err
		}
	}
	return nil
}
