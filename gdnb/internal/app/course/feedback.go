package course

import (
	"fmt"
	"html"
	"os"
	"regexp"
	"strings"

	"github.com/wyatt915/treeblood"

	"github.com/gdnb/gdnb/gdnb/internal/base/atomicfile"
)

// formula is how reports.py writes the TeX in a teacher's comment.
var formula = regexp.MustCompile(`<span class="math">(\$[^<]*\$)</span>`)

// typeset turns a page's formulas into MathML, which a browser shows with no script and no network.
func typeset(path string) error {
	page, err := os.ReadFile(path)
	if err != nil || !formula.Match(page) {
		return err
	}
	return atomicfile.Write(path, formula.ReplaceAllFunc(page, func(span []byte) []byte {
		source := string(formula.FindSubmatch(span)[1])
		isBlock := strings.HasPrefix(source, "$$")
		tex := html.UnescapeString(strings.Trim(source, "$"))
		tex = strings.ReplaceAll(tex, `\|`, `\Vert `) // treeblood would draw one bar
		mathML, err := treeblood.TexToMML(tex, nil, isBlock, isBlock)
		if err != nil {
			return span // the student can still read it
		}
		return fmt.Appendf(nil, `<span class="math" title="%s">%s</span>`, source, strings.TrimSpace(mathML))
	}))
}
