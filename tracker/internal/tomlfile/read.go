// Package tomlfile reads and writes the TOML of game files. It forgives what
// people type, keeps the order and the line of every value, and knows nothing
// about games.
package tomlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/fitd-cli/fitd/tracker/internal/textfile"
)

const maxFileMiB = 1

// Pair is one value of a file, under its full key.
type Pair struct {
	Line int
	Key  []string
	Text string
	// List is nil unless the value is a list.
	List []string
	// EmptyTable is set for a table with nothing in it.
	EmptyTable bool
}

// Read flattens a file that someone has saved into its values.
func Read(r io.Reader) ([]Pair, error) {
	text, err := textfile.Read(r, maxFileMiB)
	if err != nil {
		return nil, err
	}
	// Text pasted from a web page brings spaces that TOML does not know.
	spaces := strings.NewReplacer("\u00a0", " ", "\u202f", " ", "\u3000", " ", "\u200b", "")
	text = withoutFences([]byte(spaces.Replace(string(text))))
	return Parse(lowerBooleans(quoteKeys(text)))
}

// Parse flattens strict TOML into its values. It uses the parser beneath
// toml.Unmarshal, which would lose their order and their lines.
func Parse(text []byte) ([]Pair, error) {
	file := tomlFile{text: text, line: 1}
	var parser unstable.Parser
	var table []string
	for parser.Reset(file.text); parser.NextExpression(); {
		node := parser.Expression()
		if node.Kind == unstable.KeyValue {
			file.add(table, node)
			continue
		}
		file.closeTable(table)
		table = file.key(nil, node)
		file.opened, file.openedAt = len(file.pairs), file.line
	}
	if syntax, ok := errors.AsType[*unstable.ParserError](parser.Error()); ok {
		offset := min(cap(file.text)-cap(syntax.Highlight), len(file.text)-1)
		return nil, file.explain(textfile.Line(file.text, max(offset, 0)), syntax.Message)
	}
	file.closeTable(table)
	return file.pairs, parser.Error()
}

type tomlFile struct {
	text  []byte
	pairs []Pair
	// line is the number of the line that holds offset.
	line, offset int
	// opened and openedAt are the count of pairs and the line at the latest [table].
	opened, openedAt int
}

func (f *tomlFile) key(table []string, node *unstable.Node) []string {
	key := slices.Clone(table)
	for parts := node.Key(); parts.Next(); {
		offset := int(parts.Node().Raw.Offset)
		f.line, f.offset = f.line+bytes.Count(f.text[f.offset:offset], []byte("\n")), offset
		key = append(key, string(parts.Node().Data))
	}
	return key
}

func (f *tomlFile) add(table []string, node *unstable.Node) {
	key, value := f.key(table, node), node.Value()
	p := Pair{Line: f.line, Key: key}
	switch items := value.Children(); {
	case value.Kind == unstable.InlineTable && value.Child() != nil:
		for items.Next() {
			f.add(key, items.Node())
		}
		return
	case value.Kind == unstable.InlineTable:
		p.EmptyTable = true
	case value.Kind == unstable.Array:
		for p.List = []string{}; items.Next(); {
			p.List = append(p.List, string(items.Node().Data))
		}
	default:
		p.Text = string(value.Data)
	}
	f.pairs = append(f.pairs, p)
}

// closeTable keeps a [table] with nothing in it from passing unseen.
func (f *tomlFile) closeTable(table []string) {
	if table != nil && f.opened == len(f.pairs) {
		f.pairs = append(f.pairs, Pair{Line: f.openedAt, Key: table, EmptyTable: true})
	}
}

func (f *tomlFile) explain(number int, cause string) error {
	line := bytes.Split(f.text, []byte("\n"))[number-1]
	if bytes.ContainsAny(line, "“”„‘") {
		cause = `curly quotes: write " instead`
	}
	return fmt.Errorf("line %d: %s, in %.60q", number, cause, bytes.TrimSpace(line))
}

// withoutFences blanks the lines that a chat puts around a block of code.
func withoutFences(text []byte) []byte {
	var kept []byte
	for line := range bytes.Lines(text) {
		if bytes.HasPrefix(bytes.TrimSpace(line), []byte("```")) {
			line = []byte("\n")
		}
		kept = append(kept, line...)
	}
	return kept
}

// quoteKeys lets a key have accents or spaces without the quotes that TOML
// asks for: Café = [...] reads as "Café" = [...].
func quoteKeys(text []byte) []byte {
	var quoted []byte
	for line := range bytes.Lines(text) {
		key, rest, found := bytes.Cut(line, []byte("="))
		if found && !bytes.ContainsAny(key, `"'“”#[]{},.`) {
			line = fmt.Appendf(nil, "%s =%s", Key(string(bytes.TrimSpace(key))), rest)
		}
		quoted = append(quoted, line...)
	}
	return quoted
}

// lowerBooleans lets a value be True or FALSE, which TOML knows only in lower case.
func lowerBooleans(text []byte) []byte {
	var lowered []byte
	for line := range bytes.Lines(text) {
		line = bytes.Clone(line)
		for _, start := range valueStarts(line) {
			lowerBoolean(bytes.TrimLeft(line[start:], " \t"))
		}
		lowered = append(lowered, line...)
	}
	return lowered
}

// lowerBoolean rewrites in place a true or a false that begins the text.
func lowerBoolean(text []byte) {
	for _, word := range []string{"true", "false"} {
		if len(text) >= len(word) && bytes.EqualFold(text[:len(word)], []byte(word)) {
			copy(text, word)
		}
	}
}

// valueStarts returns the place after each = of a line that is not in quotes.
func valueStarts(line []byte) []int {
	var starts []int
	var quote byte
	for i := 0; i < len(line); i++ {
		switch letter := line[i]; {
		case quote == '"' && letter == '\\':
			i++ // the next letter is escaped
		case quote != 0 && letter == quote:
			quote = 0
		case quote == 0 && (letter == '"' || letter == '\''):
			quote = letter
		case quote == 0 && letter == '=':
			starts = append(starts, i+1)
		}
	}
	return starts
}
