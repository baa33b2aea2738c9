package cells

import (
	"flag"
	"os"
	"testing"
)

var python = flag.String("python", "", "a Python that has matplotlib and ipykernel")

func BenchmarkCells(b *testing.B) {
	rows, err := Measure(b.Context(), *python, 11, os.Stderr)
	if err != nil {
		b.Fatal(err)
	}
	for _, row := range rows {
		b.Logf("%s: %.3f s; %s: %.3f s; ratio %.2f", row.Work, row.Ours.Seconds(), row.Peer, row.Theirs.Seconds(), row.Ours.Seconds()/row.Theirs.Seconds())
	}
}
