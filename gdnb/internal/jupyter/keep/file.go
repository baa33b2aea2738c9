package keep

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"os"
	"reflect"
	"slices"
	"unsafe"
)

// A region is memory that holds a row of like elements.
type region struct {
	start   unsafe.Pointer
	size    uintptr
	element *shape
}

func (r region) end() uintptr { return uintptr(r.start) + r.size }

// A queue holds the regions that a walk has yet to visit. Recursion along a long list would overflow a browser's stack.
type queue []region

func (q *queue) drain(visit func(element *shape, at unsafe.Pointer)) {
	for ; len(*q) > 0; *q = (*q)[1:] {
		next := (*q)[0]
		for offset := uintptr(0); offset < next.size; offset += next.element.size {
			visit(next.element, unsafe.Add(next.start, offset))
		}
	}
}

// outermostFirst orders regions by address, and puts one before those that lie within it.
func outermostFirst(a, b region) int {
	return cmp.Or(cmp.Compare(uintptr(a.start), uintptr(b.start)), cmp.Compare(b.size, a.size))
}

// merge joins the regions that overlap, as a slice and a part of it do.
func merge(regions []region) (merged []region) {
	slices.SortFunc(regions, outermostFirst)
	for _, r := range regions {
		for r.element.Kind() == reflect.Array { // a slice may reach further than a pointer to its first elements
			r.element = r.element.element()
		}
		last := len(merged) - 1
		if last < 0 || uintptr(r.start) >= merged[last].end() {
			merged = append(merged, r)
		} else if r.end() > merged[last].end() {
			merged[last].size = r.end() - uintptr(merged[last].start)
		}
	}
	return merged
}

// groups puts together the variables that share memory or a map.
func groups(variables []*encoded) (all [][]*encoded) {
	for _, e := range variables {
		group := []*encoded{e}
		all = slices.DeleteFunc(all, func(other []*encoded) bool {
			shares := slices.ContainsFunc(other, e.sharesWith)
			if shares {
				group = append(group, other...)
			}
			return shares
		})
		all = append(all, group)
	}
	return all
}

func (e *encoded) sharesWith(other *encoded) bool {
	for address := range e.maps {
		if other.maps[address] {
			return true
		}
	}
	for a, b := e.regions, other.regions; len(a) > 0 && len(b) > 0; {
		switch {
		case a[0].end() <= uintptr(b[0].start):
			a = a[1:]
		case b[0].end() <= uintptr(a[0].start):
			b = b[1:]
		default:
			return true
		}
	}
	return false
}

// writeGroup writes a file of two lists: the blocks of memory, each with its address, layout and bytes,
// and the variables, each with its name, address and stream. No other version of gdnb ever reads it.
func writeGroup(path string, group []*encoded) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	out := writer{Writer: bufio.NewWriterSize(file, 1<<16)}
	var blocks []region
	for _, e := range group {
		blocks = append(blocks, e.regions...)
	}
	blocks = merge(blocks)
	out.number(uintptr(len(blocks)))
	for _, block := range blocks {
		var layout []byte
		if !block.element.plain {
			layout = block.element.layout()
		}
		out.number(uintptr(block.start))
		out.field(layout)
		out.number(block.size)
		out.write(make([]byte, padding(uintptr(block.start), out.written)))
		out.write(bytesAt(block.start, block.size))
	}
	out.number(uintptr(len(group)))
	for _, e := range group {
		out.field([]byte(e.Name))
		out.number(uintptr(e.address))
		out.field(e.stream)
	}
	return errors.Join(out.Flush(), file.Close())
}

// padding aligns a block in the file as it was in memory, so that numbers can be used where they are read.
func padding(address, offset uintptr) uintptr { return (address - offset) % wordSize }

type writer struct {
	*bufio.Writer
	written uintptr
}

func (w *writer) write(content []byte) {
	_, _ = w.Write(content) // Flush reports a failure
	w.written += uintptr(len(content))
}

func (w *writer) number(n uintptr) { w.write(binary.AppendUvarint(w.AvailableBuffer(), uint64(n))) }

func (w *writer) field(content []byte) {
	w.number(uintptr(len(content)))
	w.write(content)
}

// A reader is what remains of a file or of a stream.
type reader []byte

func (r *reader) take(size uintptr) []byte {
	taken := (*r)[:size]
	*r = (*r)[size:]
	return taken
}

func (r *reader) number() uintptr {
	n, size := binary.Uvarint(*r)
	r.take(uintptr(size))
	return uintptr(n)
}

func (r *reader) field() []byte { return r.take(r.number()) }

// text makes no copy: nothing writes to this part of the file's content.
func (r *reader) text() string {
	content := r.field()
	return unsafe.String(unsafe.SliceData(content), len(content))
}
