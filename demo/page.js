// Half-typed pinyin isn't text yet: hide its input events, and send one when it is committed.
document.addEventListener("input", (event) => event.isComposing && event.stopPropagation(), true);
document.addEventListener(
  "compositionend",
  (event) => setTimeout(() => event.target.dispatchEvent(new Event("input", { bubbles: true }))),
  true,
);

// A file goes to the server inside one request and comes back in its answer, so none is kept there.
window.zitag = {
  async chosenFile(limit) {
    const file = document.querySelector("#upload input").files[0];
    if (!file) return ["", ""];
    const reader = new FileReader();
    reader.readAsDataURL(file.slice(0, limit + 1)); // enough for the server to refuse it
    await new Promise((done) => (reader.onloadend = done));
    return [file.name, (reader.result ?? "").split(",")[1] ?? ""];
  },
  save(name, content) {
    if (!name) return;
    const bytes = Uint8Array.from(atob(content), (char) => char.charCodeAt(0));
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([bytes]));
    link.download = name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  },
};
