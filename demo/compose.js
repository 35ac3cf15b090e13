// Half-typed pinyin isn't text yet: hide its input events, and send one when it is committed.
document.addEventListener("input", (event) => event.isComposing && event.stopPropagation(), true);
document.addEventListener(
  "compositionend",
  (event) => setTimeout(() => event.target.dispatchEvent(new Event("input", { bubbles: true }))),
  true,
);
