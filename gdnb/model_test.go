package gdnb_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gdnb/gdnb/gdnb"
)

func TestSavedModelsComeBackBitForBit(t *testing.T) {
	d := gdnb.NewData(randomTable(seeded(14), 20, 2, 1e3, 1)).Named("总价", "<b>", `"x"`)
	for _, model := range []gdnb.Model{gdnb.Exact(d), gdnb.Fit(d).Model()} {
		loaded := gdnb.Must(gdnb.LoadModel(gdnb.Must(model.Save(filepath.Join(t.TempDir(), "model.json")))))
		requireClose(t, "predictions", 0, loaded.Predictions(d), model.Predictions(d))
		requireText(t, loaded.Target(), "总价")
	}
}

func TestDivergedModelLeavesTheOldFile(t *testing.T) {
	path := gdnb.Must(gdnb.Exact(houses).Save(filepath.Join(t.TempDir(), "model.json")))
	_, err := gdnb.Descend(gdnb.Linear(houses), gdnb.Settings{Alpha: 1e308}).Model().Save(path)
	requireText(t, err, "diverged")
	requireText(t, gdnb.Must(gdnb.LoadModel(path)), "2.203631")
}

func TestDamagedModelsAreExplained(t *testing.T) {
	const good = `{"format":"gdnb-model","version":1,"target":"y","inputs":[{"name":"x"}],"z_scored":true,"mean":[1],"deviation":[2],"theta":[3,4]}`
	load := func(content string) (gdnb.Model, error) {
		path := filepath.Join(t.TempDir(), "model.json")
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
		return gdnb.LoadModel(path)
	}
	requireClose(t, "prediction", 0, list(gdnb.Must(load("\ufeff"+good)).Predict(5)), list(11))
	for _, c := range []struct{ old, new, says string }{
		{`4]}`, ``, "damaged"},
		{`"gdnb-model"`, `"other"`, "not a gdnb model"},
		{`"version":1,"target":"y"`, `"version":99,"target":{}`, "upgrade gdnb"},
		{`[3,4]`, `[3]`, "have 1, 1 and 1 numbers"},
		{`[3,4]`, `[3,null]`, "null"},
		{`[3,4]`, `[3,"4"]`, "damaged"},
		{`[2]`, `[0]`, "deviation"},
		{`"mean":[1],"deviation":[2],`, ``, "call for 2, 1 and 1"},
		{`"z_scored":true,`, ``, "z_scored"},
	} {
		_, err := load(strings.Replace(good, c.old, c.new, 1))
		requireText(t, err, "model.json", c.says)
	}
}
