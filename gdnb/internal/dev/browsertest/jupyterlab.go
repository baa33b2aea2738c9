package browsertest

import (
	"fmt"

	"github.com/go-rod/rod/lib/input"
)

// These need a JupyterLab that was started with LabApp.expose_app_in_browser.

// RunWalkthrough runs the open house-price lesson from the Run menu, with
// its stored outputs cleared first, and checks the result and the plots.
func (p *Page) RunWalkthrough() {
	p.t.Helper()
	p.AwaitKernel()
	p.Choose("Edit", "editmenu:clear-all")
	p.Await("cleared outputs", `() => !document.querySelector(".jp-OutputArea-child")`)
	p.Choose("Run", "runmenu:run-all")
	p.Await("the last cell", `() => {
		const cells = jupyterapp.shell.currentWidget.model.toJSON().cells.filter(c => c.cell_type == "code")
		return cells.at(-1).execution_count || cells.some(c => c.outputs.some(o => o.output_type == "error"))
	}`)
	if failure := p.MustEval(`() => JSON.stringify(jupyterapp.shell.currentWidget.model.toJSON().cells
		.find(c => c.outputs?.some(o => o.output_type == "error"))) ?? ""`).Str(); failure != "" {
		p.t.Fatalf("a cell failed: %.3000s", failure)
	}
	p.Await("the article's result", `() => [...document.querySelectorAll(".jp-OutputArea-output")]
		.some(o => o.textContent.includes("h(x) = 0.016206 + 2.078464 * x"))`)
	p.Await("three plots", `() => [...document.querySelectorAll(".jp-OutputArea-output img")]
		.filter(i => i.naturalWidth > 100).length >= 3`)
}

// AwaitKernel waits until the open notebook's kernel answers.
func (p *Page) AwaitKernel() {
	p.t.Helper()
	p.Await("the kernel", `async () => !document.querySelector("#jupyterlab-splash") &&
		!!await window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.info`)
}

// Fill types code over that of a cell of the open notebook, and leaves the cursor at its end.
func (p *Page) Fill(cell int, code string) {
	p.t.Helper()
	p.Await("the editor", `async cell => {
		const notebook = jupyterapp.shell.currentWidget.content
		notebook.activeCellIndex = cell
		await notebook.scrollToItem(cell)
		notebook.mode = "edit"
		notebook.activeCell.editor?.focus()
		return notebook.activeCell.editor?.hasFocus()
	}`, cell)
	p.KeyActions().Press(input.ControlLeft).Type(input.KeyA).MustDo()
	p.MustInsertText(code)
}

// Run types code into a cell and presses Shift+Enter.
func (p *Page) Run(cell int, code string) {
	p.t.Helper()
	p.Fill(cell, code)
	p.KeyActions().Press(input.ShiftLeft).Type(input.Enter).MustDo()
}

// AwaitShown waits until a cell has run and shows some text, and returns all that it shows.
func (p *Page) AwaitShown(cell int, want string) string {
	p.t.Helper()
	const widget = `jupyterapp.shell.currentWidget.content.widgets[cell]`
	const shown = widget + `.outputArea.node.innerText`
	const isShown = `(cell, want) => ` + widget + `.model.executionCount && ` + shown + `.includes(want)`
	p.Await(fmt.Sprintf("%q in cell %d", want, cell), isShown, cell, want)
	return p.MustEval(`cell => `+shown, cell).Str()
}

// Choose clicks a command in one of JupyterLab's menus.
func (p *Page) Choose(menu, command string) {
	p.MustElementR(".lm-MenuBar-itemLabel", "^"+menu+"$").MustClick()
	p.MustElement(`.lm-Menu-item[data-command="` + command + `"]`).MustClick()
}

// AwaitCompletion waits until the open notebook's kernel offers want at the end of code.
func (p *Page) AwaitCompletion(code, want string) {
	p.t.Helper()
	p.Await("the completion "+want, `async (code, want) => {
		const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel
		return (await kernel.requestComplete({code, cursor_pos: code.length})).content.matches?.includes(want) ?? false
	}`, code, want)
}
