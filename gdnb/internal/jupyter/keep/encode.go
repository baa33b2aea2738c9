package keep

import (
	"cmp"
	"encoding"
	"encoding/binary"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"
	"unsafe"
)

// An encoded variable is its memory, and a stream that describes each part of that memory which holds pointers.
// A pointer is written as its address in this process. The decoder reads the stream in the same order.
type encoded struct {
	Value
	address unsafe.Pointer
	stream  []byte
	regions []region // all that it reaches by pointers and slices, itself included

	maps       map[unsafe.Pointer]bool
	boxedTypes map[reflect.Type]string // those behind interfaces, with their names
	described  map[regionEnd]uintptr   // the lowest address from which a region is described or waiting
	waiting    queue
}

// Slices of one array end together, so each adds at most a part at the front.
type regionEnd struct {
	address uintptr
	element *shape
}

func encode(v variable) *encoded {
	e := &encoded{
		address: v.address,
		maps:    map[unsafe.Pointer]bool{}, boxedTypes: map[reflect.Type]string{}, described: map[regionEnd]uintptr{},
	}
	kind := v.shape.Kind()
	e.Name, e.Type, e.IsFunction = v.name, e.spell(v.shape.Type), kind == reflect.Func
	isNamed := v.shape.PkgPath() != ""
	e.HasMembers = isNamed || kind == reflect.Struct || kind == reflect.Pointer || kind == reflect.Interface
	e.reference(v.address, v.shape, 1)
	e.waiting.drain(e.value)
	e.regions = merge(e.regions)
	size := uintptr(len(e.stream))
	for _, r := range e.regions {
		size += r.size
	}
	e.checkSize(size)
	return e
}

func (e *encoded) refuse(obstacle string) { e.Obstacle = cmp.Or(e.Obstacle, obstacle) }

// spell returns "" for a type that another program cannot write, and then refuses the variable.
func (e *encoded) spell(t reflect.Type) string {
	name, isPublic := spell(t)
	switch {
	case isPublic:
		return name
	case strings.Contains(name, "main."):
		e.refuse("it has a type that was declared inside a function or below %%")
	default:
		e.refuse("it holds a " + name[strings.LastIndex(name, "/")+1:] + ", which its package keeps private")
	}
	return ""
}

func (e *encoded) checkSize(size uintptr) {
	if size > MostBytes {
		e.refuse(fmt.Sprintf("it is larger than %d MB", MostBytes>>20))
	}
}

func (e *encoded) number(n uintptr) { e.stream = binary.AppendUvarint(e.stream, uint64(n)) }

func (e *encoded) text(s string) {
	e.checkSize(uintptr(len(e.stream) + len(s)))
	if e.Obstacle == "" {
		e.number(uintptr(len(s)))
		e.stream = append(e.stream, s...)
	}
}

var timeType = reflect.TypeFor[time.Time]()

func (e *encoded) value(s *shape, p unsafe.Pointer) {
	if e.Obstacle != "" {
		return
	}
	if s.plain {
		e.stream = append(e.stream, bytesAt(p, s.size)...)
		return
	}
	switch s.Kind() {
	case reflect.String:
		e.text(*(*string)(p))
	case reflect.Array:
		for i := range uintptr(s.Len()) {
			e.value(s.element(), unsafe.Add(p, i*s.element().size))
		}
	case reflect.Struct:
		if s.Type == timeType { // its monotonic clock counts from the start of this process
			p = unsafe.Pointer(new((*time.Time)(p).Round(0)))
		}
		if s.foreign != "" {
			e.refuse("it holds " + s.foreign)
		}
		for _, f := range s.storedFields() {
			e.value(f.shape, unsafe.Add(p, f.offset))
		}
	case reflect.Pointer:
		target := *(*unsafe.Pointer)(p)
		if known := slices.Index(wellKnown, target); known >= 0 {
			e.number(uintptr(known + 1)) // no real address is so low
			return
		}
		e.reference(target, s.element(), 1)
	case reflect.Slice:
		header := (*sliceHeader)(p)
		e.number(uintptr(header.length))
		e.number(uintptr(header.capacity))
		e.reference(header.start, s.element(), header.capacity)
	case reflect.Map:
		e.entries(s.valueAt(p))
	case reflect.Interface:
		e.boxed(s.valueAt(p).Elem())
	case reflect.Func:
		e.function(s.valueAt(p), *(*unsafe.Pointer)(p))
	case reflect.Chan:
		if !s.valueAt(p).IsNil() {
			e.refuse("it holds a channel")
		}
	default:
		if !s.valueAt(p).IsNil() {
			e.refuse("it holds an unsafe.Pointer")
		}
	}
}

// reference writes an address, and how many bytes from there on will be described in their turn.
func (e *encoded) reference(start unsafe.Pointer, element *shape, count int) {
	e.number(uintptr(start))
	r := region{start, element.size * uintptr(count), element}
	if start == nil || r.size == 0 {
		return
	}
	e.regions = append(e.regions, r)
	if element.plain {
		return
	}
	key := regionEnd{r.end(), element}
	if from, seen := e.described[key]; seen {
		r.size = from - min(from, uintptr(start))
	}
	e.number(r.size)
	if r.size > 0 {
		e.described[key] = uintptr(start)
		e.waiting = append(e.waiting, r)
	}
}

// entries writes a map's address and, the first time, its entries.
func (e *encoded) entries(m reflect.Value) {
	e.number(uintptr(m.UnsafePointer()))
	if m.IsNil() || e.maps[m.UnsafePointer()] {
		return
	}
	e.maps[m.UnsafePointer()] = true
	e.number(uintptr(m.Len()))
	key, element := reflect.New(m.Type().Key()), reflect.New(m.Type().Elem())
	keyShape, elementShape := shapeOf(m.Type().Key()), shapeOf(m.Type().Elem())
	for entry := m.MapRange(); entry.Next(); {
		key.Elem().SetIterKey(entry)
		element.Elem().SetIterValue(entry)
		e.value(keyShape, key.UnsafePointer())
		e.value(elementShape, element.UnsafePointer())
	}
}

// boxed writes what is behind an interface, after the name of its type.
func (e *encoded) boxed(v reflect.Value) {
	if !v.IsValid() {
		e.text("")
		return
	}
	t := v.Type()
	if e.boxedTypes[t] == "" {
		e.boxedTypes[t], _ = spell(t)
		example := privateExamples[e.boxedTypes[t]]
		if example == "" {
			example = "(*" + e.spell(t) + ")(nil)"
		}
		e.Examples = append(e.Examples, example)
	}
	e.text(e.boxedTypes[t])
	e.value(shapeOf(t), copyOf(v))
}

// A function is written as one of these numbers, or as firstFunction plus its place in Functions.
const (
	nilFunction = iota
	functionAsText
	firstFunction
)

func (e *encoded) function(f reflect.Value, closure unsafe.Pointer) {
	if closure == nil {
		e.number(nilFunction)
		return
	}
	if name := functionName(f, closure); name != "" {
		if !slices.Contains(e.Functions, name) {
			e.Functions = append(e.Functions, name)
		}
		e.number(uintptr(firstFunction + slices.Index(e.Functions, name)))
		return
	}
	if describer, ok := f.Interface().(encoding.TextMarshaler); ok { // as a gdnb.Schedule is
		if text, err := describer.MarshalText(); err == nil {
			e.number(functionAsText)
			e.text(string(text))
			return
		}
	}
	e.refuse("it holds a function that uses local names")
}
