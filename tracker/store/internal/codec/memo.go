package codec

// Memo remembers what short texts were decoded to. A long log says the same few
// things over and over. Its values are shared, so they must never be changed.
type Memo[T any] struct{ known map[string]T }

// Get returns what decode gives for the text.
func (m *Memo[T]) Get(text []byte, decode func([]byte) (T, error)) (T, error) {
	const mostTexts, longestText = 1024, 2048
	if value, known := m.known[string(text)]; known {
		return value, nil
	}
	value, err := decode(text)
	if err != nil || len(text) > longestText {
		return value, err
	}
	if m.known == nil || len(m.known) == mostTexts {
		m.known = map[string]T{}
	}
	m.known[string(text)] = value
	return value, nil
}
