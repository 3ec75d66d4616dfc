// The scene as the browser owns it, with its undo history. Scenes are never changed in place.

import { same } from "./dom.js";

const UNDO_STEPS = 200;

/** @param {any} value @param {(string|number)[]} path */
export const read = (value, path) => path.reduce((part, key) => part[key], value);

/** A copy of `value` with `leaf` at `path`. */
export function written(value, [key, ...rest], leaf) {
  return { ...value, [key]: rest.length ? written(value[key], rest, leaf) : leaf };
}

export class Store {
  past = [];
  future = [];
  /** The scene before the gesture in progress; null between gestures. */
  before = null;
  /** @type {() => void} */
  onChange = () => {};

  constructor(scene) {
    this.scene = scene;
  }

  get moving() {
    return this.before !== null;
  }

  get points() {
    return this.scene.data.points;
  }

  /** One step of a gesture. */
  preview(path, value) {
    this.before ??= this.scene;
    this.scene = written(this.scene, path, value);
    this.onChange();
  }

  /** Ends the gesture, which becomes one undo step. */
  commit(scene = this.scene) {
    if (!this.moving && scene === this.scene) return;
    const before = this.before ?? this.scene;
    if (!same(before, scene)) {
      this.past = [...this.past.slice(1 - UNDO_STEPS), before];
      this.future = [];
    }
    [this.scene, this.before] = [scene, null];
    this.onChange();
  }

  /** A whole gesture at once. */
  change(path, value) {
    this.commit(written(this.scene, path, value));
  }

  undo = () => this.#travel(this.past, this.future);
  redo = () => this.#travel(this.future, this.past);

  #travel(from, to) {
    if (this.moving || !from.length) return;
    to.push(this.scene);
    this.scene = from.pop();
    this.onChange();
  }
}
