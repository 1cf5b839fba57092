package tracker

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/fitd-cli/fitd/tracker/internal/textfile"
)

const maxGameFileMiB = 1

// pair is one value of a TOML file, under its full key.
type pair struct {
	line int
	key  []string
	text string
	list []string // nil unless the value is a list
}

// readTOML flattens a file into its values. It uses the parser beneath
// toml.Unmarshal, which would lose their order and their lines.
func readTOML(r io.Reader) ([]pair, error) {
	text, err := textfile.Read(r, maxGameFileMiB)
	if err != nil {
		return nil, err
	}
	// Text pasted from a web page brings spaces that TOML does not know.
	text = []byte(strings.NewReplacer("\u00a0", " ", "\u202f", " ", "\u3000", " ", "\u200b", "").Replace(string(text)))
	file := tomlFile{text: quoteKeys(text), line: 1}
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
	pairs []pair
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
	p := pair{line: f.line, key: key}
	switch items := value.Children(); {
	case value.Kind == unstable.InlineTable && value.Child() != nil:
		for items.Next() {
			f.add(key, items.Node())
		}
		return
	case value.Kind == unstable.Array:
		for p.list = []string{}; items.Next(); {
			p.list = append(p.list, string(items.Node().Data))
		}
	default:
		p.text = string(value.Data)
	}
	f.pairs = append(f.pairs, p)
}

// closeTable keeps a [table] with nothing in it from passing unseen.
func (f *tomlFile) closeTable(table []string) {
	if table != nil && f.opened == len(f.pairs) {
		f.pairs = append(f.pairs, pair{line: f.openedAt, key: table})
	}
}

func (f *tomlFile) explain(number int, cause string) error {
	line := bytes.Split(f.text, []byte("\n"))[number-1]
	if bytes.ContainsAny(line, "“”„‘") {
		cause = `curly quotes: write " instead`
	}
	return fmt.Errorf("line %d: %s, in %.60q", number, cause, bytes.TrimSpace(line))
}

// quoteKeys lets a key have accents or spaces without the quotes that TOML
// asks for: Café = [...] reads as "Café" = [...].
func quoteKeys(text []byte) []byte {
	var quoted []byte
	for line := range bytes.Lines(text) {
		if key, rest, found := bytes.Cut(line, []byte("=")); found && !bytes.ContainsAny(key, `"'“”#[]{},.`) {
			line = fmt.Appendf(nil, "%s =%s", tomlKey(string(bytes.TrimSpace(key))), rest)
		}
		quoted = append(quoted, line...)
	}
	return quoted
}

func tomlKey(key string) string {
	const bare = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-"
	if strings.Trim(key, bare) == "" {
		return key
	}
	return strconv.Quote(key)
}

func tomlList[T ~string](items []T) string {
	return "[" + strings.Join(each(items, func(item T) string { return strconv.Quote(string(item)) }), ", ") + "]"
}
