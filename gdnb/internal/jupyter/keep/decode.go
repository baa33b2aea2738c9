package keep

import (
	"encoding"
	"reflect"
	"sort"
	"unsafe"
)

// A block is a piece of the storing process's memory.
type block struct {
	address uintptr
	layout  []byte // empty if it holds no pointer
	bytes   []byte
	home    unsafe.Pointer // where it is in this process, once that is settled
	inFile  bool           // whether its home is its bytes
}

type decoder struct {
	reader
	blocks    []block
	maps      map[uintptr]reflect.Value
	mapsRead  map[uintptr]bool // in the present stream
	functions []any            // of the present variable
	waiting   queue
}

// Targets name held variables, each with the functions that its Value lists.
type Targets map[string][]any

// Load gives the targets their values from a file. Any other variable there has been replaced since.
func Load(file string, targets Targets) {
	content, err := readFile(file)
	stopIf(err)
	d := &decoder{reader: content, maps: map[uintptr]reflect.Value{}}
	d.blocks = make([]block, d.number())
	for i := range d.blocks {
		b := &d.blocks[i]
		b.address, b.layout = d.number(), d.field()
		size := d.number()
		d.take(padding(b.address, uintptr(len(content)-len(d.reader))))
		b.bytes = d.take(size)
	}
	// Every target has its home before any is read, since one may point into another.
	streams := map[string]reader{}
	for range d.number() {
		name, address := d.text(), d.number()
		streams[name] = d.field()
		if _, isTarget := targets[name]; isTarget && heldAs(name).shape.size > 0 {
			d.blockAt(address).home = heldAs(name).address
		}
	}
	for name, functions := range targets {
		d.reader, d.functions, d.mapsRead = streams[name], functions, map[uintptr]bool{}
		d.reference(d.number(), heldAs(name).shape, 1)
		d.waiting.drain(d.value)
	}
}

func (d *decoder) blockAt(address uintptr) *block {
	after := sort.Search(len(d.blocks), func(i int) bool { return d.blocks[i].address > address })
	return &d.blocks[after-1]
}

// reference returns where an address of the storing process is now.
func (d *decoder) reference(address uintptr, element *shape, count int) unsafe.Pointer {
	size := element.size * uintptr(count)
	if address == 0 {
		return nil
	}
	if size == 0 {
		return unsafe.Pointer(new(struct{}))
	}
	b := d.blockAt(address)
	switch {
	case b.home != nil:
	case len(b.layout) == 0:
		b.home, b.inFile = unsafe.Pointer(&b.bytes[0]), true
	default:
		b.home = allocate(b.layout, uintptr(len(b.bytes)))
	}
	start := unsafe.Add(b.home, address-b.address)
	if !element.plain {
		d.waiting = append(d.waiting, region{start, d.number(), element})
	} else if !b.inFile {
		copy(bytesAt(start, size), b.bytes[address-b.address:])
	}
	return start
}

func (d *decoder) value(s *shape, p unsafe.Pointer) {
	if s.plain {
		copy(bytesAt(p, s.size), d.take(s.size))
		return
	}
	switch s.Kind() {
	case reflect.String:
		*(*string)(p) = d.text()
	case reflect.Array:
		for i := range uintptr(s.Len()) {
			d.value(s.element(), unsafe.Add(p, i*s.element().size))
		}
	case reflect.Struct:
		for _, f := range s.storedFields() {
			d.value(f.shape, unsafe.Add(p, f.offset))
		}
	case reflect.Pointer:
		if address := d.number(); 0 < address && address <= uintptr(len(wellKnown)) {
			*(*unsafe.Pointer)(p) = wellKnown[address-1]
		} else {
			*(*unsafe.Pointer)(p) = d.reference(address, s.element(), 1)
		}
	case reflect.Slice:
		length, capacity := int(d.number()), int(d.number())
		*(*sliceHeader)(p) = sliceHeader{d.reference(d.number(), s.element(), capacity), length, capacity}
	case reflect.Map:
		d.entries(s.valueAt(p))
	case reflect.Interface:
		d.boxed(s.valueAt(p))
	case reflect.Func:
		d.function(s.valueAt(p))
	default: // only a nil channel or unsafe.Pointer is stored
	}
}

func (d *decoder) entries(m reflect.Value) {
	address := d.number()
	if address == 0 {
		return
	}
	made, isFilled := d.maps[address]
	if !isFilled {
		made = reflect.MakeMap(m.Type())
		d.maps[address] = made
	}
	// A map may be known under two types, such as a named one and its underlying one.
	*(*unsafe.Pointer)(m.Addr().UnsafePointer()) = made.UnsafePointer()
	if d.mapsRead[address] {
		return
	}
	d.mapsRead[address] = true
	for range d.number() {
		key, element := d.newValue(m.Type().Key()), d.newValue(m.Type().Elem())
		if !isFilled {
			m.SetMapIndex(key, element)
		}
	}
}

func (d *decoder) newValue(t reflect.Type) reflect.Value {
	box := reflect.New(t)
	d.value(shapeOf(t), box.UnsafePointer())
	return box.Elem()
}

func (d *decoder) boxed(v reflect.Value) {
	if name := d.text(); name != "" {
		v.Set(d.newValue(linkedTypes[name]))
	}
}

func (d *decoder) function(v reflect.Value) {
	switch number := d.number(); number {
	case nilFunction:
	case functionAsText:
		stopIf(v.Addr().Interface().(encoding.TextUnmarshaler).UnmarshalText(d.field()))
	default:
		v.Set(reflect.ValueOf(d.functions[number-firstFunction]).Convert(v.Type()))
	}
}
