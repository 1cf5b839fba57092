// Package tomlfile reads and writes the TOML of game files. It keeps the order
// and the line of every value, forgives some slips that TOML does not, and
// knows nothing about games.
package tomlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/fitd-cli/fitd/tracker/internal/textfile"
)

const maxFileMiB = 1

// Pair is one value of a file, under its full key.
type Pair struct {
	Line int
	Key  []string
	// Text is a string's contents, or any other single value as it was written.
	Text string
	// List is nil unless the value is a list.
	List []string
	// EmptyTable is set for a table with nothing in it.
	EmptyTable bool

	isNumber bool
}

// Read flattens a file that someone has saved into its values. It tries a
// repair only once the parser has refused a line, so valid TOML keeps its meaning.
func Read(r io.Reader) ([]Pair, error) {
	saved, err := textfile.Read(r, maxFileMiB)
	if err != nil {
		return nil, err
	}
	// Text pasted from a web page may hold zero-width spaces, which nobody could find and remove.
	text := bytes.ReplaceAll(saved, []byte("\u200b"), nil)
	for {
		pairs, err := Parse(text)
		refusal, isRefused := errors.AsType[syntaxError](err)
		if !isRefused {
			return pairs, err
		}
		repaired := repair(text, refusal.line)
		if bytes.Equal(repaired, text) {
			line := bytes.Split(saved, []byte("\n"))[refusal.line-1]
			return nil, fmt.Errorf("%w, in %.60q", refusal, bytes.TrimSpace(line))
		}
		text = repaired
	}
}

// Parse flattens strict TOML into its values. It uses the parser beneath
// toml.Unmarshal, which would lose their order and their lines.
func Parse(text []byte) ([]Pair, error) {
	f := flattener{text: text, line: 1}
	var parser unstable.Parser
	for parser.Reset(text); parser.NextExpression(); {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			f.addValue(f.table, node)
		} else {
			f.startTable(node)
		}
	}
	if failure, ok := errors.AsType[*unstable.ParserError](parser.Error()); ok {
		// The highlight is a slice of the text, so their capacities give its offset.
		offset := min(cap(text)-cap(failure.Highlight), len(text)-1)
		return nil, explain(text, max(offset, 0), failure.Message)
	}
	f.endTable()
	return f.pairs, parser.Error()
}

// flattener turns the parser's nodes into pairs.
type flattener struct {
	text  []byte
	pairs []Pair
	// line is the number of the line that holds offset, where the latest key is.
	line, offset int
	// table is the key of the latest [table], and tableLine its line.
	table        []string
	tableLine    int
	tableIsEmpty bool
}

func (f *flattener) startTable(node *unstable.Node) {
	f.endTable()
	f.table = f.key(nil, node)
	f.tableLine, f.tableIsEmpty = f.line, true
}

// endTable gives an empty [table] a pair, since it has no value to show that it was there.
func (f *flattener) endTable() {
	if f.tableIsEmpty {
		f.pairs = append(f.pairs, Pair{Line: f.tableLine, Key: f.table, EmptyTable: true})
	}
}

func (f *flattener) addValue(table []string, node *unstable.Node) {
	f.tableIsEmpty = false
	f.add(f.key(table, node), node.Value())
}

func (f *flattener) add(key []string, value *unstable.Node) {
	p := Pair{Line: f.line, Key: key}
	switch items := value.Children(); {
	case value.Kind == unstable.InlineTable && value.Child() != nil:
		for items.Next() {
			f.addValue(key, items.Node())
		}
		return
	case value.Kind == unstable.InlineTable:
		p.EmptyTable = true
	case value.Kind == unstable.Array && value.Child() != nil && value.Child().Kind == unstable.InlineTable:
		// Each table of a list gets its place, from 1, as one more part of the key.
		for place := 1; items.Next(); place++ {
			f.add(append(slices.Clip(key), strconv.Itoa(place)), items.Node())
		}
		return
	case value.Kind == unstable.Array:
		p.List = []string{}
		for items.Next() {
			p.List = append(p.List, string(items.Node().Data))
		}
	default:
		p.Text = string(value.Data)
		p.isNumber = value.Kind == unstable.Integer || value.Kind == unstable.Float
	}
	f.pairs = append(f.pairs, p)
}

// key returns a node's full key, and moves on to its line.
func (f *flattener) key(table []string, node *unstable.Node) []string {
	key := slices.Clone(table)
	for parts := node.Key(); parts.Next(); {
		offset := int(parts.Node().Raw.Offset)
		f.line += bytes.Count(f.text[f.offset:offset], []byte("\n"))
		f.offset = offset
		key = append(key, string(parts.Node().Data))
	}
	return key
}

// syntaxError is a line that is not TOML.
type syntaxError struct {
	line  int
	cause string
}

func (e syntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.line, e.cause) }

// explain words the parser's failure at an offset. The commonest slips get advice in place of its message.
func explain(text []byte, offset int, message string) syntaxError {
	number := textfile.Line(text, offset)
	line := bytes.TrimSpace(bytes.Split(text, []byte("\n"))[number-1])
	isHeader := bytes.HasPrefix(line, []byte("["))
	switch {
	case bytes.ContainsAny(line, "“”„‘"):
		message = `curly quotes: write " instead`
	case isHeader && bytes.HasSuffix(line, []byte("]")) && bytes.Contains(line, []byte(".")):
		message = `add quotes around a name with spaces or accents, as in [table."Two words"]`
	case !isHeader && isUnquotedText(string(text), offset):
		message = "add quotes around text: only numbers, true and false go without"
	}
	return syntaxError{number, message}
}

// isUnquotedText reports whether an offset is in words that stand where a value should.
func isUnquotedText(text string, offset int) bool {
	start := strings.LastIndexAny(text[:offset], "=[,\n") + 1
	before, value := strings.TrimSpace(text[:start]), text[start:]
	if end := strings.IndexAny(value, ",]}#\n"); end >= 0 {
		value = value[:end]
	}
	valueIsDue := strings.HasSuffix(before, "=") || strings.HasSuffix(before, "[") || strings.HasSuffix(before, ",")
	isQuoted := strings.ContainsAny(text[start:offset+1], `"'`)
	isKey := strings.ContainsAny(value, "={")
	return valueIsDue && !isQuoted && !isKey && strings.ContainsFunc(value, unicode.IsLetter)
}

// repair corrects the slips that have only one meaning, from a line onwards. It
// stops where a multi-line string may begin, since what is in one must not change.
func repair(text []byte, fromLine int) []byte {
	spaces := strings.NewReplacer("\u00a0", " ", "\u202f", " ", "\u3000", " ")
	// Strings are matched too, so that a True inside one is passed over.
	stringOrBoolean := regexp.MustCompile(`"(\\.|[^"\\])*"?|'[^']*'?|=[ \t]*(?i:true|false)`)
	lowerBoolean := func(match string) string {
		if strings.HasPrefix(match, "=") {
			return strings.ToLower(match)
		}
		return match
	}

	lines := strings.Split(string(text), "\n")
	for i := fromLine - 1; i < len(lines); i++ {
		line := spaces.Replace(lines[i])
		if strings.HasPrefix(strings.TrimSpace(line), "```") {
			line = "" // a chat puts such fences around a block of code
		}
		lines[i] = stringOrBoolean.ReplaceAllStringFunc(quoteKey(line), lowerBoolean)
		if strings.Contains(line, `"""`) || strings.Contains(line, "'''") {
			break
		}
	}
	return []byte(strings.Join(lines, "\n"))
}

// quoteKey adds the quotes that a key with accents or spaces needs: Café = [] becomes "Café" = [].
func quoteKey(line string) string {
	key, value, found := strings.Cut(line, "=")
	if !found || strings.ContainsAny(key, `"'“”#[]{},.`) {
		return line
	}
	return Key(strings.TrimSpace(key)) + " =" + value
}
