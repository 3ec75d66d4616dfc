// What the server says about the point or the place under the pointer.

import { clamp, html } from "./dom.js";
import { Channel } from "./requests.js";

const GAP = 16;

export class Tooltip {
  element = html("div", { class: "tooltip", role: "status" });
  #subject = null;

  /**
   * @param {import("./plane.js").Plane} plane
   * @param {string} canvas
   * @param {() => void} onForgotten the server no longer has this canvas's machine
   */
  constructor(plane, canvas, onForgotten) {
    Object.assign(this, { plane, canvas });
    this.channel = new Channel("probe", (answer, question) => {
      if (answer === null) onForgotten();
      else if (this.#subject) this.#show(answer, question);
    });
  }

  /** @param {number[]} place @param {number|null} point */
  describe([x, y], point) {
    if (point !== null && point === this.#subject?.point && x === this.#subject.x && y === this.#subject.y) return;
    this.#subject = { canvas: this.canvas, x, y, point };
    this.refresh();
  }

  refresh() {
    if (this.plane.frozen) this.hide(); // it would give the answer away
    if (this.#subject) this.channel.ask(this.#subject);
  }

  hide() {
    this.#subject = null;
    this.element.textContent = "";
  }

  #show(content, { x, y }) {
    const { plane } = this;
    showTip(this.element, content, plane.svg, plane.view.x(x), plane.view.y(y));
  }
}

/** Puts text over a pixel of a drawing, and keeps it within the tip's parent. @param {HTMLElement} tip */
export function showTip(tip, content, drawing, x, y) {
  tip.textContent = content;
  const [outer, inner] = [tip.parentElement.getBoundingClientRect(), drawing.getBoundingClientRect()];
  const [left, top] = [inner.left - outer.left + x, inner.top - outer.top + y];
  const above = top - GAP - tip.offsetHeight;
  tip.style.left = `${clamp(left - tip.offsetWidth / 2, 0, outer.width - tip.offsetWidth)}px`;
  tip.style.top = `${above >= 0 ? above : top + GAP}px`;
}
