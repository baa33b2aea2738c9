package show

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/base/display"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/draw/chart"
	"github.com/gdnb/gdnb/gdnb/internal/draw/gather"
)

const maxFrames = 100

// Slider shows the figures that draw makes, side by side, with a slider that chooses among at
// most 100 values. Every frame is drawn beforehand, so it works in an exported page too. Frames
// share their axes, unless one would flatten the others. It starts at the middle value, which is
// also the still that an untrusted notebook shows and the Figure that is returned.
func Slider(name string, values []float64, draw func(value float64)) Figure {
	if len(values) == 0 || len(values) > maxFrames {
		refuse("Slider has %d values: give from 1 to %d", len(values), maxFrames)
	}
	var frames []sliderFrame
	for _, value := range values {
		drawn := gather.From(func() { draw(value) })
		if len(drawn.Sheet) == 0 {
			refuse("Slider has nothing to show for %s = %g: call a figure, such as show.Loss, inside its function",
				name, value)
		}
		frame := sliderFrame{Label: name + " = " + words.Typeset(value, 6), sheet: drawn.Sheet}
		for _, out := range drawn.Others {
			text := strings.TrimSpace(out.Text)
			frame.text += "\n" + text
			frame.Note += cmp.Or(out.HTML, `<div style="white-space:pre-wrap">`+display.Escape(text)+"</div>")
		}
		frames = append(frames, frame)
	}
	return showSlider(name, frames, len(frames)/2)
}

// sliderFrame is what a slider shows at one value. The script gets the exported fields.
type sliderFrame struct {
	Label string `json:"label"`
	Alt   string `json:"alt"`
	Note  string `json:"note"` // HTML
	Style string `json:"style"`
	SVG   []int  `json:"svg"` // the numbers of its lines
	text  string // the note, for a terminal
	sheet chart.Sheet
}

func showSlider(name string, frames []sliderFrame, first int) Figure {
	chart.ShareAxes(chart.Each(frames, func(f sliderFrame) chart.Sheet { return f.sheet }))
	still := frames[first]
	text := fmt.Sprintf("Slider, at %s. %s%s", still.Label, still.sheet.Alt(), still.text)
	out := display.Output{Text: strings.TrimSpace(text)}
	if display.InNotebook() {
		out.HTML = sliderElement(name, frames, first)
	}
	emit(out)
	return Figure{still.sheet}
}

// sliderHTML is a still, which the script brings to life where scripts may run.
// It uses no ids, so any number of copies can share a page.
const sliderHTML = `<div class="gdnb-slider" style="break-inside:avoid"><div><b>%s</b> <span>(for a slider, choose Run All Cells in the Run menu, or trust this notebook)</span></div>
<div style="margin:4px 0">%s</div>%s
<script>(({name, first, pieces, frames}) => {
const slider = document.currentScript.parentNode, [bar, note] = slider.children, [label, hint] = bar.children, image = slider.querySelector("img");
const input = Object.assign(document.createElement("input"), {type: "range", max: frames.length - 1, value: first});
input.setAttribute("aria-label", name);
input.style.cssText = "width:20em;max-width:60%%;margin-right:1em;vertical-align:middle;accent-color:#0072b2";
input.oninput = () => {
  const frame = frames[input.value];
  image.src = "data:image/svg+xml," + encodeURIComponent(frame.svg.map(i => pieces[i]).join(""));
  image.alt = frame.alt;
  image.style.cssText = frame.style;
  label.textContent = frame.label;
  note.innerHTML = frame.note;
  input.setAttribute("aria-valuetext", frame.label);
};
// JupyterLab would take these keys to move between cells and fold sections. It keeps the others.
input.addEventListener("keydown", event => /^(Arrow|Page|Home|End)/.test(event.key) && event.stopPropagation());
hint.remove();
bar.prepend(input);
})(%s)</script></div>`

func sliderElement(name string, frames []sliderFrame, first int) string {
	var still chart.Image
	var pieces []string // frames share most of their lines, so each is stored once
	numbers := map[string]int{}
	for i := range frames {
		frame, image := &frames[i], frames[i].sheet.Image()
		if i == first {
			still = image
			still.Still = "" // it would print this frame, wherever the slider stood
		}
		frame.Alt, frame.Style = image.Alt, image.Style
		for _, piece := range strings.SplitAfter(image.SVG, "\n") {
			if _, seen := numbers[piece]; !seen {
				numbers[piece] = len(pieces)
				pieces = append(pieces, piece)
			}
			frame.SVG = append(frame.SVG, numbers[piece])
		}
	}
	// Marshal escapes <, so no text can end the script; it cannot fail on strings and ints.
	data, _ := json.Marshal(map[string]any{"name": name, "first": first, "pieces": pieces, "frames": frames})
	return fmt.Sprintf(sliderHTML, display.Escape(frames[first].Label), frames[first].Note, still.HTML(), data)
}
