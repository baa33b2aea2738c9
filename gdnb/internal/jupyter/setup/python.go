package setup

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter/kernel"
)

// A pin is one Python package at one version, as conda-forge and PyPI name it.
type pin struct{ conda, pip string }

func sameOnBoth(requirement string) pin { return pin{requirement, requirement} }

var pythonPin = pin{conda: "python=3.12"}

// Jupyter's own packages are pinned. Their general dependencies are left to the
// installer, because the versions that exist differ from one Python to the next.
var jupyterPins = []pin{
	pythonPin,
	sameOnBoth("jupyterlab==4.6.4"),
	sameOnBoth("jupyterlab_server==2.28.1"),
	sameOnBoth("jupyter_server==2.21.1"),
	sameOnBoth("jupyter_client==8.10.0"),
	sameOnBoth("jupyter_core==5.9.1"),
	{"nbconvert-core==7.17.2", "nbconvert==7.17.2"},
	sameOnBoth("nbclient==0.11.0"),
	sameOnBoth("nbformat==5.11.1"),
	sameOnBoth("mistune==3.3.4"),
	sameOnBoth("traitlets==5.16.1"),
}

// An Extra is an optional package, with a program of the same name.
// An environment with extras is a separate one, so that adding them disturbs nothing.
type Extra string

// Nbgrader is the extra that courses need.
const Nbgrader Extra = "nbgrader==0.9.5"

func (e Extra) name() string {
	name, _, _ := strings.Cut(string(e), "==")
	return name
}

// jupyter returns the private jupyter program.
func (w Workshop) jupyter(ctx context.Context, extras []Extra) (string, error) {
	pins, doing := slices.Clone(jupyterPins), "installing JupyterLab"
	for _, extra := range extras {
		pins, doing = append(pins, sameOnBoth(string(extra))), doing+" and "+extra.name()
	}
	dir, err := w.Ensure(ctx, Part{
		Kind: "jupyter", Doing: doing, Recipe: []string{fmt.Sprint(pins)},
		Needs: []string{"bin/jupyter", "bin/python"}, // a venv's is a link to a Python that may go
		Make: func(dir string) error {
			err := install(ctx, dir, pins)
			// jsonschema uses this if it is there, to check a format that Jupyter
			// has no use for. Importing it adds a second to the start of every program.
			slow, _ := fs.Glob(os.DirFS(dir), "lib/*/site-packages/rfc3987_syntax")
			for _, name := range slow {
				_ = os.RemoveAll(filepath.Join(dir, name))
			}
			return err
		},
	})
	return filepath.Join(dir, "bin", "jupyter"), err
}

// MathJax returns the path of MathJax as one script that needs no other file.
func (w Workshop) MathJax(ctx context.Context) (string, error) {
	// Its makers do not publish on PyPI. That package holds their release and needs no Django.
	mathJax := pin{"mathjax==3.2.2", "django-static-mathjax==3.2.2.1"}
	const script = "tex-svg-full.js"
	p := Part{Kind: "mathjax", Doing: "fetching MathJax", Recipe: []string{fmt.Sprint(mathJax)}}
	places := []string{"lib/mathjax/es5/" + script, "lib/*/site-packages/mathjax/static/mathjax/es5/" + script}
	return w.fetch(ctx, p, script, places, mathJax)
}

// JupyterLite returns the path of the archive of its pages.
func (w Workshop) JupyterLite(ctx context.Context) (string, error) {
	// This is the newest that both conda-forge and PyPI have. app/web/page/package.json has its types.
	const lite = "jupyterlite-core==0.7.4"
	p := Part{Kind: "web-jupyterlite", Doing: "fetching JupyterLite", Recipe: []string{lite}}
	places := []string{"lib/*/site-packages/jupyterlite_core/jupyterlite-app-*.tgz"}
	return w.fetch(ctx, p, "app.tgz", places, pythonPin, sameOnBoth(lite))
}

// fetch makes a part of one file, which a Python package holds in one of some places. None of its Python is run.
func (w Workshop) fetch(ctx context.Context, p Part, file string, places []string, pins ...pin) (string, error) {
	p.Needs = []string{file}
	p.Make = func(dir string) error {
		env := filepath.Join(dir, "env")
		defer os.RemoveAll(env)
		if err := install(ctx, env, pins, "--no-deps"); err != nil {
			return err
		}
		for _, pattern := range places {
			if found, _ := fs.Glob(os.DirFS(env), pattern); len(found) > 0 {
				return os.Rename(filepath.Join(env, found[0]), filepath.Join(dir, file))
			}
		}
		return fmt.Errorf("the package has no %s", path.Base(places[0]))
	}
	dir, err := w.Ensure(ctx, p)
	return filepath.Join(dir, file), err
}

// install makes a Python environment in dir. Flags must mean the same to conda and to pip.
func install(ctx context.Context, dir string, pins []pin, flags ...string) error {
	forConda, forPip := slices.Clone(flags), slices.Clone(flags)
	for _, p := range pins {
		forConda = append(forConda, p.conda)
		if p.pip != "" {
			forPip = append(forPip, p.pip)
		}
	}
	for _, conda := range []string{"micromamba", "mamba", "conda"} {
		if _, err := exec.LookPath(conda); err == nil {
			return installByConda(ctx, conda, dir, forConda)
		}
	}
	return installByPip(ctx, dir, forPip)
}

func installByConda(ctx context.Context, conda, dir string, args []string) error {
	_ = os.Remove(dir) // conda refuses a folder that it did not make, even an empty one
	args = append([]string{"create", "--yes", "--quiet", "--prefix", dir}, args...)
	if conda == "micromamba" {
		args = append(args, "--no-pyc")
	}
	if err := run(ctx, conda, append(args, "--override-channels", "--channel", condaForge(ctx, conda))...); err != nil {
		return fmt.Errorf("%w\nThis step needs the network. If conda-forge is out of reach, name a mirror of it "+
			"under channels in ~/.condarc. To use pip instead, run it once with %s off PATH", err, conda)
	}
	return nil
}

func installByPip(ctx context.Context, dir string, args []string) error {
	python, err := exec.LookPath("python3")
	if err != nil {
		return errors.New("none of micromamba, mamba, conda and python3 is on PATH: install one of them")
	}
	if run(ctx, python, "-c", "import sys; sys.exit(sys.version_info < (3, 10))") != nil {
		return fmt.Errorf("%s is not Python 3.10 or later: install a newer one, or micromamba", python)
	}
	if err := run(ctx, python, "-m", "venv", dir); err != nil {
		return fmt.Errorf("%w\nOn Debian and Ubuntu, install the package python3-venv", err)
	}
	// The newest release of a dependency may have no wheel for an older machine, such as an Intel Mac,
	// and need a compiler. Python compiles a module when it is first imported, and most never are.
	pip := strings.Fields("-m pip install --quiet --no-input --disable-pip-version-check --prefer-binary --no-compile")
	if err := run(ctx, filepath.Join(dir, "bin", "python"), append(pip, args...)...); err != nil {
		const advice = "This step needs the network. If PyPI is out of reach, name a mirror of it in PIP_INDEX_URL"
		return fmt.Errorf("%w\n%s", err, advice)
	}
	return nil
}

// condaForge returns the channel as the user's settings name it, which may be a mirror.
// Their other channels are left out, since they may not mix with it.
func condaForge(ctx context.Context, conda string) string {
	const name = "conda-forge"
	for _, show := range []string{"list", "--show"} { // mamba's word, and conda's
		var settings struct{ Channels []string }
		text, err := command(ctx, conda, "config", show, "channels", "--json").Output()
		if err != nil || json.Unmarshal(text, &settings) != nil {
			continue
		}
		for _, channel := range settings.Channels {
			if path.Base(channel) == name {
				return channel
			}
		}
		break
	}
	return name
}

// withoutPythonSettings drops what would mix the user's packages into a private environment, or keep it slow.
func withoutPythonSettings(environ []string) []string {
	return kernel.Without(environ, "PYTHONPATH", "PYTHONHOME", "PYTHONDONTWRITEBYTECODE", "PIP_TARGET", "PIP_PREFIX")
}
