package dbfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
)

// Inspect checks the header of a campaign that is not in its place.
func (f File) Inspect(content io.ReaderAt) (format int64, err error) {
	var h header
	if _, err := content.ReadAt(h[:], 0); err != nil && !errors.Is(err, io.EOF) {
		return 0, err
	}
	return h.format(), f.checkHeader(h)
}

// ReadCopy reads a private copy of a campaign's bytes, made beside the file.
func (f File) ReadCopy(content io.Reader, read func(*Tx) error) error {
	var format int64
	fill := func(draft *os.File) (err error) {
		if _, err := io.Copy(draft, content); err != nil {
			return err
		}
		format, err = f.Inspect(draft)
		return err
	}
	return withDraft(filepath.Dir(f.Path), fill, func(draft string) error { return examine(draft, format, read) })
}

// ReadMended is [File.ReadCopy] for a campaign whose first page or whose end is
// damaged. The first page only says where the tables begin, which is the same
// in every campaign of one format, so the copy gets a new one made by schema.
func (f File) ReadMended(content *io.SectionReader, format int64, schema string, read func(*Tx) error) error {
	fill := func(draft *os.File) error {
		if err := f.fillDraft(draft, func(conn *Conn) error { return conn.Exec(schema) }); err != nil {
			return err
		}
		if err := draft.Truncate(pageSize); err != nil {
			return err
		}
		rest := io.NewSectionReader(content, pageSize, max(content.Size()-pageSize, 0))
		if _, err := io.Copy(io.NewOffsetWriter(draft, pageSize), rest); err != nil {
			return err
		}
		// Blank pages stand in for a lost end, and a count of 0 means "as many as there are".
		const sparePages = 8
		if err := draft.Truncate((content.Size()/pageSize + sparePages) * pageSize); err != nil {
			return err
		}
		_, err := draft.WriteAt(make([]byte, 4), pagesAt)
		return err
	}
	return withDraft(filepath.Dir(f.Path), fill, func(draft string) error { return examine(draft, format, read) })
}
