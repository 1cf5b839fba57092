package dbfile

import (
	"encoding/binary"
	"errors"
	"io"
	"iter"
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
	fill := func(temp *os.File) (err error) {
		if _, err := io.Copy(temp, content); err != nil {
			return err
		}
		format, err = f.Inspect(temp)
		return err
	}
	return withTempFile(filepath.Dir(f.Path), fill, func(temp string) error { return readUnlocked(temp, format, read) })
}

// ReadMended is [File.ReadCopy] for a campaign whose first page or whose end is
// damaged. The first page only says where the tables begin, which is the same
// in every campaign of one format, so the copy gets a new one made by schema.
func (f File) ReadMended(content *io.SectionReader, format int64, schema string, read func(*Tx) error) error {
	fill := func(temp *os.File) error {
		if err := f.fillTempFile(temp, func(conn *Conn) error { return conn.Exec(schema) }); err != nil {
			return err
		}
		if err := temp.Truncate(pageSize); err != nil {
			return err
		}
		rest := io.NewSectionReader(content, pageSize, max(content.Size()-pageSize, 0))
		if _, err := io.Copy(io.NewOffsetWriter(temp, pageSize), rest); err != nil {
			return err
		}
		// Blank pages stand in for a lost end, and a count of 0 means "as many as there are".
		const sparePages = 8
		if err := temp.Truncate((content.Size()/pageSize + sparePages) * pageSize); err != nil {
			return err
		}
		_, err := temp.WriteAt(make([]byte, 4), pagesAt)
		return err
	}
	return withTempFile(filepath.Dir(f.Path), fill, func(temp string) error { return readUnlocked(temp, format, read) })
}

// LooseRows yields whatever reads as a row on any page in use, with its id as
// the first column. It follows no link from page to page of a table, so it
// reaches rows that SQLite cannot. They come in no order and from any table,
// and may be nonsense. The layout is that of sqlite.org/fileformat.html.
func LooseRows(content *io.SectionReader) iter.Seq2[Columns, error] {
	return func(yield func(Columns, error) bool) {
		file := &pages{content: content, count: (content.Size() + pageSize - 1) / pageSize}
		free := file.free()
		for number := int64(2); number <= file.count && file.err == nil; number++ {
			if free[number] {
				continue // it may hold earlier versions of rows
			}
			for _, cell := range cellsOf(file.read(number)) {
				if row := file.rowAt(cell); row != nil && !yield(row, nil) {
					return
				}
			}
		}
		if file.err != nil {
			yield(nil, file.err)
		}
	}
}

// pages reads a file by the numbers of its pages, which count from 1.
type pages struct {
	content *io.SectionReader
	count   int64
	// err is any trouble with the disk.
	err error
}

// read gives zeros for whatever the file lacks.
func (p *pages) read(number int64) []byte {
	page := make([]byte, pageSize)
	if _, err := p.content.ReadAt(page, (number-1)*pageSize); err != nil && !errors.Is(err, io.EOF) {
		p.err = err
	}
	return page
}

func (p *pages) has(number int64) bool { return number >= 1 && number <= p.count }

func uint32At(data []byte, offset int) int64 { return int64(binary.BigEndian.Uint32(data[offset:])) }

// free returns the pages that are listed as unused. Each page of the list has
// the number of the next, a count, and so many numbers.
func (p *pages) free() map[int64]bool {
	free := map[int64]bool{}
	for next := uint32At(p.read(1), freeListAt); p.has(next) && !free[next]; {
		list := p.read(next)
		if uint32At(list, 4) > pageSize/4-2 {
			break // damage has led to some other page
		}
		free[next], next = true, uint32At(list, 0)
		for i := range int(uint32At(list, 4)) {
			free[uint32At(list, 8+4*i)] = true
		}
	}
	return free
}

// cellsOf takes any page for a leaf of a table, since the byte that says so may be
// the damaged one. It returns the rest of the page from the start of each row.
func cellsOf(page []byte) [][]byte {
	const countAt, placesAt = 3, 8
	count := min(int(binary.BigEndian.Uint16(page[countAt:])), (pageSize-placesAt)/2)
	var cells [][]byte
	for i := range count {
		if place := int(binary.BigEndian.Uint16(page[placesAt+2*i:])); place >= placesAt && place < pageSize {
			cells = append(cells, page[place:])
		}
	}
	return cells
}

// rowAt returns nil if a cell holds no row.
func (p *pages) rowAt(cell []byte) Columns {
	size, cell := cutVarint(cell)
	id, cell := cutVarint(cell)
	if size < 1 || size > p.content.Size() {
		return nil
	}
	row := columnsOf(p.payload(cell, int(size)))
	if len(row) == 0 || row[0] != nil {
		return nil
	}
	row[0] = id // SQLite leaves that column empty
	return row
}

// payload gathers a row's bytes. A long row goes on in a chain of pages, each
// of which begins with the number of the next.
func (p *pages) payload(cell []byte, size int) []byte {
	const mostHere, leastHere, perPage = pageSize - 35, (pageSize-12)*32/255 - 23, pageSize - 4
	if size <= mostHere {
		return cell[:min(size, len(cell))]
	}
	here := leastHere + (size-leastHere)%perPage
	if here > mostHere {
		here = leastHere
	}
	if here+4 > len(cell) {
		return nil
	}
	payload := append([]byte{}, cell[:here]...)
	for next := uint32At(cell, here); len(payload) < size; {
		if !p.has(next) {
			return nil
		}
		page := p.read(next)
		payload, next = append(payload, page[4:]...), uint32At(page, 0)
	}
	return payload[:size]
}

// columnsOf decodes a row: the length of its header, a type for each column, and then their values.
func columnsOf(payload []byte) Columns {
	headerSize, rest := cutVarint(payload)
	sizeBytes := int64(len(payload) - len(rest))
	if headerSize < sizeBytes || headerSize > int64(len(payload)) {
		return nil
	}
	var row Columns
	for types, values := payload[sizeBytes:headerSize], payload[headerSize:]; len(types) > 0; {
		var columnType int64
		columnType, types = cutVarint(types)
		size := sizeOf(columnType)
		if size < 0 || size > int64(len(values)) {
			return nil
		}
		row, values = append(row, valueOf(columnType, values[:size])), values[size:]
	}
	return row
}

// Of the types of a column, 0 is null, 1 to 6 are whole numbers, and those from
// 12 up have a length in them: the even ones are blobs, and the odd ones text.
const (
	typeLongest = 6
	typeZero    = 8
	typeOne     = 9
	typeBlob    = 12
)

func sizeOf(columnType int64) int64 {
	switch {
	case columnType < 0:
		return -1
	case columnType < typeBlob:
		return [typeBlob]int64{0, 1, 2, 3, 4, 6, 8, 8}[columnType]
	}
	return (columnType - typeBlob) / 2
}

// valueOf returns nil for the types that no campaign uses.
func valueOf(columnType int64, data []byte) any {
	switch {
	case columnType == typeZero, columnType == typeOne:
		return columnType - typeZero
	case columnType > typeBlob && columnType%2 == 1:
		return string(data)
	case columnType >= 1 && columnType <= typeLongest:
		number := int64(int8(data[0]))
		for _, b := range data[1:] {
			number = number<<8 | int64(b)
		}
		return number
	}
	return nil
}

// cutVarint reads a number of seven bits a byte, highest first. It gives -1 for
// one that is cut short, or larger than any in a campaign.
func cutVarint(data []byte) (number int64, rest []byte) {
	for i, b := range data[:min(len(data), 8)] {
		number = number<<7 | int64(b&0x7f)
		if b < 0x80 {
			return number, data[i+1:]
		}
	}
	return -1, nil
}
