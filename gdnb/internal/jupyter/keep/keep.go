// Package keep carries a notebook's variables from one cell's process to the next.
//
// Only the programs that package workspace composes call it. Such a program loads the variables that it needs,
// holds each one that is to last, and stores them all when the cell has run to its end.
// Variables that share memory go into one file, and come back sharing it.
//
// Nearly every cell links this package, so it imports nothing large, not even encoding/json.
package keep

import (
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strconv"
	"unsafe"
)

// MostBytes is the size of the largest value that is kept.
const MostBytes = 1 << 30

// A variable is one that the program holds.
type variable struct {
	name    string
	address unsafe.Pointer
	shape   *shape

	// Of a var whose value cannot be stored: see Computed.
	origin, state string
}

var (
	held        []variable
	ownPath     string                        // of the program's package, which in a test is not "main"
	linkedTypes = map[string]reflect.Type{}   // those that Link was given, by name
	literals    = map[unsafe.Pointer]string{} // the names of function literals, by closure
)

// A Loader loads a program's variables. It is an interface because Go's order of initialisation does not look
// behind one. So Start runs before every var of the cell, whatever the loader mentions.
type Loader interface{ Load() }

// Start is the first thing that a program does.
func Start(loader Loader) bool {
	ownPath = reflect.TypeOf(loader).PkgPath()
	loader.Load()
	return true
}

// Link takes a value, and learns its type, the type that it points to, and those that it has behind interfaces.
// Without this mention the linker would drop a type that a stored value has behind an interface, or its methods.
func Link(example any) {
	types := slices.Collect(maps.Keys(encode(newVariable("", &example)).boxedTypes))
	if t := reflect.TypeOf(example); t.Kind() == reflect.Pointer {
		types = append(types, t.Elem())
	}
	for _, t := range types {
		name, _ := spell(t)
		linkedTypes[name] = t
	}
}

// Hold makes a variable last. It replaces any that is held under the same name.
func Hold(name string, pointer any) {
	held = slices.DeleteFunc(held, func(v variable) bool { return v.name == name })
	held = append(held, newVariable(name, pointer))
}

func heldAs(name string) *variable {
	return &held[slices.IndexFunc(held, func(v variable) bool { return v.name == name })]
}

func newVariable(name string, pointer any) variable {
	v := reflect.ValueOf(pointer)
	return variable{name: name, address: v.UnsafePointer(), shape: shapeOf(v.Type().Elem())}
}

// Name says under which name later programs declare a function literal.
func Name(name string, function any) {
	literals[*(*unsafe.Pointer)(copyOf(reflect.ValueOf(function)))] = name
}

// Computed holds a var that has just got its value from the inputs, which point to other variables.
// If the value cannot be stored, later programs compute it again, and give the origin that this one reported.
// They stop with the complaint unless they get the same value from the same inputs.
func Computed(name string, pointer any, origin, complaint string, inputs ...any) bool {
	Hold(name, pointer)
	v := heldAs(name)
	if origin == "" && encode(*v).Obstacle == "" {
		return true
	}
	v.origin, v.state = fingerprint(false, append(inputs, pointer)...), fingerprint(true, pointer)
	if origin != "" && origin != v.origin {
		panic(complaint)
	}
	return true
}

// Store writes the held variables to files whose paths start with prefix, and then the report to prefix itself.
func Store(prefix string) {
	var report string
	var storable []*encoded
	for _, v := range held {
		e := encode(v)
		if e.Obstacle == "" {
			storable = append(storable, e)
			continue
		}
		if v.origin != "" && v.state == fingerprint(true, v.shape.valueAt(v.address).Addr().Interface()) {
			e.Origin = v.origin
		}
		report += e.line()
	}
	for i, group := range groups(storable) {
		file := prefix + "-" + strconv.Itoa(i)
		stopIf(writeGroup(file, group))
		for _, e := range group {
			e.File = file
			report += e.line()
		}
	}
	stopIf(os.WriteFile(prefix, []byte(report), 0o600))
}

func stopIf(err error) {
	if err != nil {
		panic(fmt.Sprint("the kernel could not keep the variables: ", err))
	}
}
