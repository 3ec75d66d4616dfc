// A picture beside the plane. Its spots can be hovered and clicked, and a 3-D one can be turned.

import { clamp, html, svg } from "./dom.js";
import { legendOf } from "./look.js";
import { paintPanels } from "./panels.js";
import { showTip } from "./tooltip.js";

const DEGREES_PER_PIXEL = 0.5;

export class Companion {
  #box = html("div", { class: "panels" });
  #legend = html("div", { class: "legend" });
  #tip = html("div", { class: "tooltip" });
  #pin = svg("circle", { class: "cursor", r: 5 });
  element = html("figure", { class: "companion", hidden: "" }, this.#box, this.#legend, this.#tip);
  #shown = {};
  #painted = null;
  /** Where a turn began. */
  #grip = null;

  /**
   * @param {(sets: [string[], any][]) => void} onSpot hears what a clicked spot sets
   * @param {import("./store.js").Store=} store has the turn and the tilt of a 3-D picture
   */
  constructor(onSpot, store) {
    this.store = store;
    new ResizeObserver(() => requestAnimationFrame(() => this.#paint())).observe(this.#box);
    // A second finger would take the turn from the first.
    const on = (type, listener) => this.#box.addEventListener(type, (event) => event.isPrimary && listener(event));
    on("pointerdown", (event) => (this.#shown.turns ? this.#take(event) : this.#hover(event)));
    on("pointermove", (event) => (this.#grip ? this.#turn(event) : this.#hover(event)));
    on("lostpointercapture", () => this.#grip && ((this.#grip = null), store.commit()));
    on("pointerleave", (event) => event.pointerType !== "touch" && this.#unpin());
    on("pointercancel", () => this.#unpin()); // the finger is scrolling the page
    this.#box.addEventListener("click", (event) => {
      const sets = this.#spotAt(event)?.sets ?? [];
      if (sets.length) onSpot(sets);
    });
  }

  /** @param {any} picture undefined leaves its place empty */
  show(picture, turns, present) {
    this.#shown = { picture, turns, size: present ? "present" : "page" };
    this.#box.classList.toggle("turns", turns);
    this.#legend.replaceChildren(...legendOf(picture));
    this.#paint();
  }

  #paint() {
    const { picture, size } = this.#shown;
    this.#unpin();
    this.#painted = picture && this.#box.clientWidth ? paintPanels(picture, size, this.#box) : null;
    if (!this.#painted) this.#box.replaceChildren();
    else this.element.style.setProperty("--spare", this.#box.clientHeight - this.#painted.height);
  }

  #take({ pointerId, clientX, clientY }) {
    this.#box.setPointerCapture(pointerId);
    const { turn, tilt } = this.store.state;
    this.#grip = { clientX, clientY, turn, tilt };
  }

  #turn({ clientX, clientY }) {
    const grip = this.#grip;
    const turn = Math.round(grip.turn - DEGREES_PER_PIXEL * (clientX - grip.clientX));
    const tilt = Math.round(grip.tilt + DEGREES_PER_PIXEL * (clientY - grip.clientY));
    this.store.preview(["turn"], ((turn % 360) + 360) % 360);
    this.store.preview(["tilt"], clamp(tilt, 0, 90));
  }

  #spotAt({ clientX, clientY }) {
    if (!this.#painted) return null;
    const { left, top } = this.#painted.root.getBoundingClientRect();
    const [x, y] = this.#painted.view.place(clientX - left, clientY - top);
    const { range, spots, isChart } = this.#shown.picture;
    if (x < range[0] || x > range[1] || y < range[2] || y > range[3]) return null;
    // On a chart, what is above or below the pointer counts as near.
    const distance = (spot) => Math.hypot(spot.x - x, (spot.y - y) / (isChart ? 4 : 1));
    return spots.reduce((best, spot) => (!best || distance(spot) < distance(best) ? spot : best), null);
  }

  #hover(event) {
    const spot = this.#spotAt(event);
    this.#box.classList.toggle("on-spot", Boolean(spot?.sets.length));
    if (!spot) return this.#unpin();
    const { root, view } = this.#painted;
    this.#pin.setAttribute("transform", `translate(${view.x(spot.x)} ${view.y(spot.y)})`);
    if (!this.#pin.isConnected) root.append(this.#pin);
    showTip(this.#tip, spot.tip, root, view.x(spot.x), view.y(spot.y));
  }

  #unpin() {
    this.#tip.textContent = "";
    this.#pin.remove();
  }
}
