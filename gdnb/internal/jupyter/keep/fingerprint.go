package keep

import (
	"fmt"
	"math"
	"reflect"
	"unsafe"
)

// fingerprint sums up the values that the pointers lead to, so that a change to one of them shows.
// A closure, a channel or an open file cannot be looked into. Within one process, it is known by its address.
func fingerprint(withinProcess bool, pointers ...any) string {
	s := summer{withinProcess, map[target]uint64{}}
	return fmt.Sprintf("%x", s.sum(reflect.ValueOf(pointers)))
}

type summer struct {
	withinProcess bool
	followed      map[target]uint64 // the sum behind each pointer and map; 0 while it is being found
}

type target struct {
	address unsafe.Pointer
	reflect.Type
}

// mix is a step of the FNV hash, a word at a time, with a shift that carries high bits down.
func mix(sum, word uint64) uint64 {
	sum = (sum ^ word + 1) * 1099511628211
	return sum ^ sum>>29
}

func (s summer) sum(v reflect.Value) uint64 {
	kind := v.Kind()
	sum := mix(0, uint64(kind))
	switch {
	case v.CanInt():
		return mix(sum, uint64(v.Int()))
	case v.CanUint():
		return mix(sum, v.Uint())
	case v.CanFloat():
		return mix(sum, math.Float64bits(v.Float()))
	case kind == reflect.Bool, v.CanComplex():
		return s.sum(reflect.ValueOf(fmt.Sprint(v)))
	case kind == reflect.String, kind == reflect.Slice, kind == reflect.Array:
		for i := range v.Len() {
			sum = mix(sum, s.sum(v.Index(i)))
		}
	case kind == reflect.Struct:
		for i := range shapeOf(v.Type()).storedFields() {
			sum = mix(sum, s.sum(v.Field(i)))
		}
	case kind == reflect.Interface:
		return s.sum(v.Elem())
	case kind == reflect.Pointer, kind == reflect.Map:
		return mix(sum, s.follow(v))
	case kind == reflect.Chan:
		sum = mix(sum, uint64(v.Len()))
	}
	if s.withinProcess && (kind == reflect.Chan || kind == reflect.Func) {
		return mix(sum, uint64(uintptr(identityOf(v))))
	}
	return sum
}

// identityOf tells apart two closures of the same code, if the function is in a variable or a field.
func identityOf(v reflect.Value) unsafe.Pointer {
	if v.CanAddr() {
		return *(*unsafe.Pointer)(v.Addr().UnsafePointer())
	}
	return v.UnsafePointer()
}

func (s summer) follow(v reflect.Value) (sum uint64) {
	key := target{v.UnsafePointer(), v.Type()}
	if known, ok := s.followed[key]; ok || v.IsNil() {
		return known
	}
	s.followed[key] = 0
	if v.Kind() == reflect.Pointer {
		sum = s.sum(v.Elem())
	} else {
		for entry := v.MapRange(); entry.Next(); { // in any order
			sum += mix(mix(0, s.sum(entry.Key())), s.sum(entry.Value()))
		}
	}
	s.followed[key] = sum
	return sum
}
