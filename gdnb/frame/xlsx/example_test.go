package xlsx_test

import (
	"fmt"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/frame"
	"github.com/gdnb/gdnb/gdnb/frame/xlsx"
)

func ExampleRead() {
	df := gdnb.Must(xlsx.Read("testdata/houses.xlsx", "Sales"))
	fmt.Println(df.Col("sold").Records()[0], df.Col("commission").Float()[0])

	houses := gdnb.Must(frame.Data(df, "price", "area", "rooms"))
	fmt.Printf("%.1f\n", gdnb.Exact(houses).Coefficients())
	// Output:
	// 2024-01-15 0.025
	// [0.2 10.0]
}
