package keep

import (
	"bytes"
	"reflect"
	"strconv"
	"unsafe"
)

const wordSize = unsafe.Sizeof(uintptr(0))

// A shape is what a walk asks of a type again and again, which reflect is slow to answer.
type shape struct {
	reflect.Type
	size   uintptr
	plain  bool    // it holds no pointer, so its bytes are all there is to it
	fields []field // of a struct
	inner  *shape  // see element

	isCache bool   // it comes back empty
	foreign string // what it is, if it has no meaning in another process
}

type field struct {
	offset uintptr
	*shape
}

var shapes = map[reflect.Type]*shape{}

func shapeOf(t reflect.Type) *shape {
	if s := shapes[t]; s != nil {
		return s
	}
	s := &shape{Type: t, size: t.Size()}
	shapes[t] = s
	switch kind := t.Kind(); kind {
	case reflect.Struct:
		s.foreign, s.isCache = belongsToProcess(t), t.PkgPath() == libraryPath+"internal/core/lazy"
		s.plain = s.foreign == ""
		for i := range t.NumField() {
			f := field{t.Field(i).Offset, shapeOf(t.Field(i).Type)}
			s.fields = append(s.fields, f)
			s.plain = s.plain && f.plain
		}
	case reflect.Array:
		s.plain = s.size == 0 || s.element().plain
	default:
		s.plain = kind <= reflect.Complex128
	}
	return s
}

func (s *shape) storedFields() []field {
	if s.isCache || s.foreign != "" {
		return nil
	}
	return s.fields
}

// element is found late, because a type may point to itself.
func (s *shape) element() *shape {
	if s.inner == nil {
		s.inner = shapeOf(s.Elem())
	}
	return s.inner
}

// valueAt gives access to memory, even to that of an unexported field.
func (s *shape) valueAt(p unsafe.Pointer) reflect.Value { return reflect.NewAt(s.Type, p).Elem() }

// copyOf gives a value an address.
func copyOf(v reflect.Value) unsafe.Pointer {
	box := reflect.New(v.Type())
	box.Elem().Set(v)
	return box.UnsafePointer()
}

// A sliceHeader is what a slice is in memory.
type sliceHeader struct {
	start            unsafe.Pointer
	length, capacity int
}

func bytesAt(p unsafe.Pointer, size uintptr) []byte { return unsafe.Slice((*byte)(p), size) }

// A layout has a letter for each word of a type. It lets a program make memory that suits
// the garbage collector, for a type that the program does not know.
const (
	pointerWord = 'p'
	numberWord  = 'n'
)

func (s *shape) layout() []byte {
	words := bytes.Repeat([]byte{numberWord}, int(s.size/wordSize))
	s.markPointers(words)
	return words
}

func (s *shape) markPointers(words []byte) {
	switch kind := s.Kind(); {
	case s.plain:
	case kind == reflect.Struct:
		for _, f := range s.fields {
			f.markPointers(words[f.offset/wordSize:])
		}
	case kind == reflect.Array:
		for i := range uintptr(s.Len()) {
			s.element().markPointers(words[i*s.element().size/wordSize:])
		}
	case kind == reflect.Interface:
		words[0], words[1] = pointerWord, pointerWord
	default:
		words[0] = pointerWord
	}
}

var wordTypes = map[byte]reflect.Type{
	pointerWord: reflect.TypeFor[unsafe.Pointer](),
	numberWord:  reflect.TypeFor[uintptr](),
}

var layoutTypes = map[string]reflect.Type{}

// allocate returns zeroed memory that repeats a layout.
func allocate(layout []byte, size uintptr) unsafe.Pointer {
	if layoutTypes[string(layout)] == nil {
		layoutTypes[string(layout)] = reflect.SliceOf(structOf(layout))
	}
	count := int(size/wordSize) / len(layout)
	return reflect.MakeSlice(layoutTypes[string(layout)], count, count).UnsafePointer()
}

// structOf returns a struct that has an array for each run of like words.
func structOf(layout []byte) reflect.Type {
	var fields []reflect.StructField
	for len(layout) > 0 {
		rest := bytes.TrimLeft(layout, string(layout[:1]))
		run := reflect.ArrayOf(len(layout)-len(rest), wordTypes[layout[0]])
		fields = append(fields, reflect.StructField{Name: "F" + strconv.Itoa(len(fields)), Type: run})
		layout = rest
	}
	return reflect.StructOf(fields)
}
