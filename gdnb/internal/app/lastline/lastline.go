// Package lastline shows the value that stands alone on a cell's last line. Only composed programs call it.
package lastline

import (
	"fmt"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/base/display"
	"github.com/gdnb/gdnb/gdnb/internal/draw/tableview"
)

// Show shows a frame or a Data as a table, and prints anything else. It links neither gota nor gonum/plot.
func Show(value any) {
	switch value.(type) {
	case gdnb.Data, tableview.Frame:
		display.Show(tableview.Of(value, nil).Output())
	default:
		fmt.Println(value)
	}
}
