package keep

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"reflect"
	"runtime"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
	"unsafe"
)

// libraryPath is the folder below which a cell may import even internal packages.
const libraryPath = "github.com/gdnb/gdnb/gdnb/"

// privateExamples make the common types which have no public name and stand behind interfaces.
var privateExamples = map[string]string{
	"*errors.errorString":        `errors.New("")`,
	"*errors.joinError":          "errors.Join(io.EOF)",
	"*fmt.wrapError":             `fmt.Errorf("%w", io.EOF)`,
	"*fmt.wrapErrors":            `fmt.Errorf("%w%w", io.EOF, io.EOF)`,
	"*math/rand.rngSource":       "math/rand.NewSource(0)",
	gota + "boolElements":        gota + "Bools(0)",
	gota + "floatElements":       gota + "Floats(0)",
	gota + "intElements":         gota + "Ints(0)",
	gota + "stringElements":      gota + "Strings(0)",
	"*" + gota + "boolElement":   gota + "Bools(0).Elem(0)",
	"*" + gota + "floatElement":  gota + "Floats(0).Elem(0)",
	"*" + gota + "intElement":    gota + "Ints(0).Elem(0)",
	"*" + gota + "stringElement": gota + "Strings(0).Elem(0)",
}

const gota = "github.com/go-gota/gota/series."

// wellKnown are the pointers of the standard library that are told apart by address, and so must not be copied.
var wellKnown = func() (pointers []unsafe.Pointer) {
	for _, pointer := range []any{
		time.Local, time.UTC, os.Stdin, os.Stdout, os.Stderr, io.EOF, io.ErrUnexpectedEOF,
		strconv.ErrSyntax, strconv.ErrRange, fs.ErrNotExist, fs.ErrExist, fs.ErrPermission,
	} {
		pointers = append(pointers, reflect.ValueOf(pointer).UnsafePointer())
	}
	return pointers
}()

// belongsToProcess says what a struct is, if it has no meaning in another process.
func belongsToProcess(t reflect.Type) string {
	switch t.PkgPath() {
	case "internal/poll":
		return "an open file"
	case "internal/abi", "runtime", "unique":
		return "a part of the running program"
	}
	return ""
}

// spell writes a type as Go does, with whole paths for packages, and reports whether another program can write it so.
func spell(t reflect.Type) (name string, isPublic bool) {
	var s speller
	name = s.spell(t)
	return name, !s.metPrivate
}

type speller struct{ metPrivate bool }

func (s *speller) needs(isPublic bool) { s.metPrivate = s.metPrivate || !isPublic }

func (s *speller) spell(t reflect.Type) string {
	if t.PkgPath() != "" {
		name := strings.ReplaceAll(t.PkgPath()+"."+t.Name(), ownPath+".", "main.")
		s.needs(isPublicName(name, t))
		return name
	}
	switch t.Kind() {
	case reflect.Pointer:
		return "*" + s.spell(t.Elem())
	case reflect.Slice:
		return "[]" + s.spell(t.Elem())
	case reflect.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), s.spell(t.Elem()))
	case reflect.Map:
		return fmt.Sprintf("map[%s]%s", s.spell(t.Key()), s.spell(t.Elem()))
	case reflect.Chan:
		return fmt.Sprintf("%s (%s)", t.ChanDir(), s.spell(t.Elem()))
	case reflect.Func:
		return s.function(t)
	case reflect.Struct:
		return s.structure(t)
	}
	// Asking an interface for its methods would make the linker keep those of every type.
	s.needs(t.Name() != "" || t.NumMethod() == 0)
	return t.String()
}

func (s *speller) function(t reflect.Type) string {
	var in, out []string
	for parameter := range t.Ins() {
		in = append(in, s.spell(parameter))
	}
	if t.IsVariadic() {
		in[len(in)-1] = "..." + strings.TrimPrefix(in[len(in)-1], "[]")
	}
	for result := range t.Outs() {
		out = append(out, s.spell(result))
	}
	return fmt.Sprintf("func(%s) (%s)", strings.Join(in, ", "), strings.Join(out, ", "))
}

func (s *speller) structure(t reflect.Type) string {
	var fields []string
	for f := range t.Fields() {
		text := s.spell(f.Type)
		if !f.Anonymous {
			text = f.Name + " " + text
		}
		if f.Tag != "" {
			text += " " + strconv.Quote(string(f.Tag))
		}
		s.needs(f.IsExported() || f.PkgPath == ownPath)
		fields = append(fields, text)
	}
	return "struct{" + strings.Join(fields, "; ") + "}"
}

func isPublicName(name string, t reflect.Type) bool {
	plainName, _, isGeneric := strings.Cut(name, "[")
	switch {
	case strings.Contains(name, "·"): // the compiler's mark for a type that is local
		return false
	case strings.HasPrefix(name, "main."):
		return isGeneric || t.Kind() == reflect.Interface || linkedTypes[name] == t
	}
	return isImportable(plainName)
}

// isImportable reports whether a cell can use a name such as math/rand.Perm.
func isImportable(name string) bool {
	dot := strings.LastIndex(name, ".")
	path := strings.TrimPrefix(name[:dot], libraryPath+"internal/")
	first, _ := utf8.DecodeRuneInString(name[dot+1:])
	return unicode.IsUpper(first) && !strings.Contains("/"+path+"/", "/internal/")
}

// functionName returns the name by which another program can find a function, or "" for a closure.
func functionName(function reflect.Value, closure unsafe.Pointer) string {
	if name := literals[closure]; name != "" {
		return "main." + name
	}
	name := runtime.FuncForPC(function.Pointer()).Name()
	name = strings.Replace(name, ownPath+".", "main.", 1)
	// Closures, methods and instances of generic functions have more dots, or other marks.
	last := name[strings.LastIndex(name, "/")+1:]
	isDeclared := strings.Count(last, ".") == 1 && !strings.ContainsAny(last, "-[%")
	if isDeclared && (strings.HasPrefix(name, "main.") || isImportable(name)) {
		return name
	}
	return ""
}
