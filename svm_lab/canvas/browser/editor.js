// What can be done to points. Each edit is a step of a gesture, which the caller commits.

import { clamp } from "./dom.js";

const SPRAY_SPREAD = 1 / 25; // a blob's standard deviation, as a share of the plane's width

export class Editor {
  /** @type {"add"|"spray"|"flip"|"erase"} */
  #tool = "add";
  /** The class of new points. */
  #chosen = 1;

  /** @param {import("./store.js").Store} store @param {(message: string) => void} warn */
  constructor(store, rules, warn) {
    Object.assign(this, { store, rules, warn });
  }

  /** With the tools out of sight, points can only be moved. */
  get tool() {
    return this.rules.tools ? this.#tool : "add";
  }

  set tool(name) {
    this.#tool = name;
  }

  get chosenClass() {
    return Math.min(this.#chosen, this.store.scene.data.classes.length - 1);
  }

  set chosenClass(k) {
    this.#chosen = k;
  }

  classAfter(k) {
    return (k + 1) % this.store.scene.data.classes.length;
  }

  #preview(points) {
    this.store.preview([...this.store.root, "data", "points"], points);
  }

  /** The names of the state's fields that are places to drag, such as a probe. */
  get handles() {
    return Object.keys(this.rules.handles);
  }

  moveHandle(name, place) {
    this.store.preview([name], this.inside(place));
  }

  /** Adds a point and returns its index, or null if the scene is full. */
  add(place, k = this.chosenClass) {
    const { points } = this.store;
    if (!this.rules.tools) return null;
    if (points.length >= this.rules.maxPoints) {
      this.warn(`There is room for at most ${this.rules.maxPoints.toLocaleString("en")} points here.`);
      return null;
    }
    this.#preview([...points, [...this.inside(place), k]]);
    return points.length;
  }

  spray(centre, count, k = this.chosenClass) {
    const [left, right, bottom, top] = this.store.scene.view.range;
    for (let i = 0; i < count; i++) {
      // Box–Muller: a round Gaussian.
      const radius = SPRAY_SPREAD * (right - left) * Math.sqrt(-2 * Math.log(1 - Math.random()));
      const angle = 2 * Math.PI * Math.random();
      const [x, y] = [centre[0] + radius * Math.cos(angle), centre[1] + radius * Math.sin(angle)];
      if (left < x && x < right && bottom < y && y < top) this.add([x, y], k);
    }
  }

  move(index, place) {
    const { points } = this.store;
    if (points[index]) this.#preview(points.with(index, [...this.inside(place), points[index][2]]));
  }

  flip(index) {
    const [x, y, k] = this.store.points[index];
    if (this.rules.tools) this.#preview(this.store.points.with(index, [x, y, this.classAfter(k)]));
  }

  remove(index) {
    if (this.rules.tools) this.#preview(this.store.points.toSpliced(index, 1));
  }

  clear() {
    const { axes, classes } = this.store.scene.data;
    const names = this.rules.ownData ? { axes, classes } : {};
    this.store.change([...this.store.root, "data"], { ...this.rules.emptyData, ...names });
  }

  /** The nearest place that a point can have: in sight, and rounded as a scene rounds it. */
  inside([x, y]) {
    const [left, right, bottom, top] = this.store.scene.view.range;
    const { decimals, maxCoordinate, flat, snap } = this.rules;
    const tidy = (value) => Number(clamp(value, -maxCoordinate, maxCoordinate).toFixed(decimals));
    const within = (value, low, high) =>
      tidy(snap ? snap * clamp(Math.round(value / snap), Math.ceil(low / snap), Math.floor(high / snap)) : clamp(value, low, high));
    return [within(x, left, right), flat ? 0 : within(y, bottom, top)];
  }
}
