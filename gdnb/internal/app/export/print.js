// On paper nothing scrolls or unfolds.
// So this opens what is folded, and tells layout.css how far to shrink what is wide.
addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("main details:not([open])");
  for (const details of folded) details.open = true;
  addEventListener("afterprint", () => folded.forEach((details) => (details.open = false)), { once: true });

  const paper = 680; // pixels between the margins of A4, which is narrower than Letter
  for (const element of document.querySelectorAll("main table, main mjx-container:not(table *)")) {
    const style = element.style.cssText;
    element.style.cssText += ";display:table;width:min-content;max-width:none;margin:0;zoom:1";
    const narrowest = element.offsetWidth;
    element.style.cssText = style;
    element.style.setProperty("--fit", Math.min(1, (paper - indentOf(element)) / narrowest));
  }

  function indentOf(element) {
    const left = (box) => box?.getBoundingClientRect().left;
    const indented = element.parentElement.closest("li, dd, blockquote > *");
    return left(indented) - left(element.closest(".jp-RenderedHTMLCommon")) || 0;
  }
});
