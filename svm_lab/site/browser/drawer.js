// A panel beside the plane. It follows the points as they are moved.

import { html, set } from "../../canvas/browser/dom.js";
import { Menu } from "./menu.js";

/** @type {HTMLDialogElement | null} */
let shown = null;

/** The canvas makes room by this. @param {number} width */
const announce = (width) => dispatchEvent(new CustomEvent("svm-lab:drawer", { detail: width }));

export function closeDrawer() {
  announce(0);
  shown?.close();
  shown?.remove();
  shown = null;
}

/** @param {Visit} visit @param {string} title @param {string} name of its menu @param {number} width in pixels */
export function openDrawer(visit, title, name, width) {
  closeDrawer();
  const menu = new Menu(visit, name, () => drawer.open);
  const close = html("button", { "aria-label": "Close", onclick: closeDrawer }, "✕");
  const drawer = html("dialog", { class: "drawer", "aria-label": title, style: `--width: ${width}px` });
  set(drawer, { onkeydown: (/** @type {KeyboardEvent} */ { key }) => key === "Escape" && closeDrawer() });
  drawer.append(html("header", {}, html("h2", {}, title), close), menu.element);
  shown = document.body.appendChild(drawer);
  drawer.show();
  announce(width);
  menu.refresh();
}
