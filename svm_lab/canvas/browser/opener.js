// Opens a file that is picked, or dropped anywhere on the page. Python reads it.

import { mountOnce } from "./component.js";
import { html } from "./dom.js";
import { lendLine } from "./rerun.js";

export default mountOnce((/** @type {Component<{endBytes: number}>} */ component) => {
  /** @param {File | undefined} file */
  function open(file) {
    if (!file) return;
    const reader = new FileReader();
    reader.onload = () =>
      component.setTriggerValue("file", { name: file.name, content: String(reader.result).split(",")[1] ?? "" });
    const { endBytes } = component.data;
    reader.readAsDataURL(new Blob([file.slice(0, endBytes), file.slice(Math.max(endBytes, file.size - endBytes))]));
  }

  const picker = html("input", { type: "file", hidden: "" });
  picker.onchange = () => {
    open(picker.files?.[0]);
    picker.value = "";
  };
  const title = "Open a scene file or an exported figure, or drop one on the page";
  const element = html("div", {}, html("button", { class: "opener", title, onclick: () => picker.click() }, "Open file"), picker);

  const listening = new AbortController();
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    /** @param {DragEvent} event */
    const onDrag = (event) => {
      if (!element.isConnected) return listening.abort();
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      const isUpload = event.target instanceof Element && event.target.closest("[data-testid=stFileUploaderDropzone]");
      element.classList.toggle("inviting", type === "dragover" && !isUpload);
      if (type === "drop" && !isUpload) open(event.dataTransfer.files[0]);
    };
    window.addEventListener(type, onDrag, { signal: listening.signal });
  }
  return {
    element,
    update(latest) {
      component = latest;
      lendLine(latest);
    },
  };
});
