package workspace

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter/cell"
)

// answerPackages are those that an answer may use. None can look at the running test, once fileReaders are left out.
var answerPackages = []string{
	cell.Module + "/gdnb", cell.Module + "/gdnb/frame", cell.Module + "/gdnb/show",
	"github.com/go-gota/gota/dataframe", "github.com/go-gota/gota/series",
	"gonum.org/v1/gonum/floats", "gonum.org/v1/gonum/mat", "gonum.org/v1/gonum/stat",
	"bytes", "cmp", "container/heap", "errors", "fmt", "iter", "log", "maps", "math", "math/big", "math/bits",
	"math/cmplx", "math/rand", "math/rand/v2", "slices", "sort", "strconv", "strings", "sync", "time", "unicode",
}

var (
	fileReaders = []string{"gdnb.LoadModel", "frame.Read", "frame.Load"}
	printers    = []string{"os.Stdout", "os.Stderr"}
)

// permissions are what a test's lines such as "// FORBID gdnb" and "// ALLOW gdnb.Gradient" say, by name.
type permissions map[string]bool

func permissionsOf(test *cell.Cell) permissions {
	said := permissions{}
	for _, match := range regexp.MustCompile(`(?m)^[ \t]*// (ALLOW|FORBID) (.*)`).FindAllStringSubmatch(test.Code, -1) {
		for name := range strings.FieldsSeq(strings.ReplaceAll(match[2], ",", " ")) {
			said[name[strings.LastIndex(name, "/")+1:]] = match[1] == "ALLOW"
		}
	}
	return said
}

// allow reports whether an answer may use a member of a package. A word on the member counts before one on the package.
func (said permissions) allow(path, member string) bool {
	pkg := cell.PackageName(path)
	name := pkg + "." + member
	if allowed, isSaid := said[name]; isSaid {
		return allowed
	}
	if allowed, isSaid := said[pkg]; isSaid {
		return allowed
	}
	return slices.Contains(answerPackages, path) && !slices.Contains(fileReaders, name) ||
		path == pkg && slices.Contains(printers, name)
}

// pathOf returns the usual package of a name, or "".
func pathOf(name string) string {
	return cell.PathNamed(name, slices.Concat(answerPackages, cell.Packages, []string{"reflect"}))
}
