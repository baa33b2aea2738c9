package typing

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter/workspace"
)

// Package relay tests the answers of the real gopls.

func TestSymbolsCompleteBeforeGoplsHasArrived(t *testing.T) {
	g := &Gopls{Program: filepath.Join(t.TempDir(), "gopls")}
	for source, want := range map[string]string{
		`😀 \theta`: "θ", `\lam`: "λ", `\Sigma`: "Σ", `\eta`: "η", `\ps`: "ψ", `x\^2`: "²", `\o`: `\omega \omicron`, `"\n" + ma`: "", "": "",
	} {
		got := g.Complete(t.Context(), Ask(workspace.New(nil), source, 99))
		typed := string([]rune(source)[got["cursor_start"].(int):got["cursor_end"].(int)])
		if strings.Join(got["matches"].([]string), " ") != want || want != "" && typed[0] != '\\' {
			t.Errorf("%q: got %+v, want %q", source, got, want)
		}
	}
	if got := g.Inspect(t.Context(), Ask(workspace.New(nil), "%%\nmath.Pi", 9)); !strings.Contains(got["data"].(object)["text/plain"].(string), "gdnb setup") {
		t.Errorf("got %+v", got)
	}
}
