// Package modelfile writes a model in the newest format, and reads every format.
// docs/command-line.md describes them.
package modelfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gdnb/gdnb/gdnb/internal/core/dataset"
	"github.com/gdnb/gdnb/gdnb/internal/core/family"
)

const (
	format        = "gdnb-model"
	newestVersion = 3
	mostBytes     = 64 << 20
)

type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

type version1 struct {
	header
	Target    string          `json:"target"`
	Inputs    []dataset.Input `json:"inputs"`
	Scaled    *bool           `json:"z_scored"`
	Mean      []float64       `json:"mean,omitempty"`
	Deviation []float64       `json:"deviation,omitempty"`
	Theta     []float64       `json:"theta"`
}

// file is the newest version. Each version only adds keys to the one before.
type file struct {
	version1
	family.Stored
	Classes []string `json:"classes,omitempty"`
	dataset.Transforms
	NotConverged bool            `json:"not_converged,omitempty"`
	Ranges       []dataset.Range `json:"ranges,omitempty"`
	Checksum     string          `json:"checksum,omitempty"`
}

// Encode returns the file's content, at full precision.
func Encode(f *dataset.Fitted) ([]byte, error) {
	stored := file{
		version1: version1{
			header: header{format, newestVersion}, Target: f.Target, Inputs: f.Inputs,
			Scaled: new(f.Mean != nil), Mean: f.Mean, Deviation: f.Deviation, Theta: f.Theta,
		},
		Stored: f.Family.Stored(), Transforms: f.Transforms,
		NotConverged: f.Origin.Unconverged(f.Theta), Ranges: f.Origin.Ranges(),
	}
	if family.Classifies(f.Family) {
		stored.Classes = f.Classes
	}
	return stored.encode()
}

// encode adds a checksum of the other keys, so that Unedited can see a changed number or name.
func (f *file) encode() ([]byte, error) {
	f.Checksum = ""
	others, err := json.Marshal(f)
	if err != nil {
		return nil, err
	}
	f.Checksum = fmt.Sprintf("%08x", crc32.ChecksumIEEE(others))
	content, err := json.MarshalIndent(f, "", "  ")
	return append(content, '\n'), err
}

// Unedited reports whether content is exactly what Encode wrote. A file with no checksum may have been edited.
func Unedited(content []byte) bool {
	var stored file
	if json.Unmarshal(content, &stored) != nil {
		return false
	}
	again, err := stored.encode()
	return err == nil && bytes.Equal(again, content)
}

// Read returns a file's content as UTF-8, or enough of it for Decode to refuse.
func Read(r io.Reader) ([]byte, error) {
	return io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), mostBytes+1))
}

// Decode reads any version. Its errors are worded to follow the file's name.
func Decode(content []byte) (*dataset.Fitted, error) {
	if len(content) > mostBytes {
		return nil, errors.New("is over 64 MB, so it is not a gdnb model")
	}
	var stored file
	if err := json.Unmarshal(content, &stored.header); err != nil {
		return nil, fmt.Errorf("is damaged or is not a gdnb model (%w): save the model again", err)
	}
	if stored.Format != format {
		return nil, errors.New("is not a gdnb model: make one with gdnb fit --save")
	}
	if stored.Version > newestVersion {
		return nil, fmt.Errorf("has model format %d, from a newer gdnb than this one, which reads up to format %d: "+
			"upgrade gdnb", stored.Version, newestVersion)
	}
	fitted, err := stored.decode(content)
	if err != nil {
		return nil, fmt.Errorf("is damaged (%w): save the model again", err)
	}
	return fitted, nil
}

func (f *file) decode(content []byte) (*dataset.Fitted, error) {
	var err error
	if f.Version < 2 { // which allows keys that it does not define
		f.Kind = "linear"
		err = json.Unmarshal(content, &f.version1)
	} else {
		strict := json.NewDecoder(bytes.NewReader(content))
		strict.DisallowUnknownFields()
		err = strict.Decode(f)
	}
	switch {
	case err != nil:
		return nil, err
	case f.Version < 1 || f.Scaled == nil || len(f.Inputs) == 0:
		return nil, errors.New(`it lacks "version", "z_scored" or "inputs"`)
	case hasNullNumber(content):
		return nil, errors.New("a number is null")
	}
	fitted := &dataset.Fitted{
		Schema: dataset.Schema{Target: f.Target, Inputs: f.Inputs, Classes: f.Classes, Transforms: f.Transforms},
		Theta:  f.Theta,
		Origin: dataset.Recorded{NotConverged: f.NotConverged, Columns: f.Ranges},
	}
	if *f.Scaled {
		fitted.Mean, fitted.Deviation = f.Mean, f.Deviation
	}
	fitted.Family, err = f.Load(f.Classes, f.LogTarget)
	if err != nil {
		return nil, err
	}
	return fitted, f.check(fitted)
}

func (f *file) check(fitted *dataset.Fitted) error {
	if err := fitted.Check(); err != nil {
		return err
	}
	features := fitted.Features()
	parameters, _ := fitted.Family.Parameters(len(features))
	scaled := 0
	if *f.Scaled {
		scaled = len(features)
	}
	switch {
	case len(f.Theta) != parameters || len(f.Mean) != scaled || len(f.Deviation) != scaled:
		return fmt.Errorf(`"theta", "mean" and "deviation" have %d, %d and %d numbers `+
			`where its inputs call for %d, %d and %d`,
			len(f.Theta), len(f.Mean), len(f.Deviation), parameters, scaled, scaled)
	case f.Ranges != nil && len(f.Ranges) != len(fitted.Encoded())+1:
		return errors.New(`"ranges" does not suit its inputs`)
	case slices.ContainsFunc(fitted.Deviation, func(d float64) bool { return d <= 0 }):
		return errors.New("a deviation is not above 0")
	case len(slices.Compact(slices.Sorted(slices.Values(features)))) != len(features):
		return errors.New("two features have the same name")
	}
	return nil
}

// hasNullNumber finds what encoding/json would silently read as 0.
func hasNullNumber(content []byte) bool {
	var lists struct{ Theta, Mean, Deviation, Centres []*float64 }
	_ = json.Unmarshal(content, &lists) // only a key that version 1 ignores can have another type
	return slices.Contains(slices.Concat(lists.Theta, lists.Mean, lists.Deviation, lists.Centres), nil)
}
