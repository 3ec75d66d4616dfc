// The state as the browser owns it, with its undo history. States are never changed in place.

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
  /** The state before the gesture in progress; null between gestures. */
  before = null;
  /** @type {() => void} */
  onChange = () => {};

  /** @param {any} state a scene, or a lesson that embeds one */
  constructor(state) {
    this.state = state;
    /** The path from the state to its scene. */
    this.root = state.scene ? ["scene"] : [];
  }

  get scene() {
    return read(this.state, this.root);
  }

  /** Whether the gesture in progress is changing the points. */
  get dragging() {
    return this.moving && read(this.before, this.root).data !== this.scene.data;
  }

  get moving() {
    return this.before !== null;
  }

  get points() {
    return this.scene.data.points;
  }

  /** One step of a gesture. */
  preview(path, value) {
    this.before ??= this.state;
    this.state = written(this.state, path, value);
    this.onChange();
  }

  /** Ends the gesture, which becomes one undo step. */
  commit(state = this.state) {
    if (!this.moving && state === this.state) return;
    const before = this.before ?? this.state;
    if (!same(this.#staged(before, state), state)) {
      this.past = [...this.past.slice(1 - UNDO_STEPS), before];
      this.future = [];
    }
    [this.state, this.before] = [state, null];
    this.onChange();
  }

  /** A whole gesture at once. */
  change(path, value) {
    this.commit(written(this.state, path, value));
  }

  undo = () => this.#travel(this.past, this.future);
  redo = () => this.#travel(this.future, this.past);

  #travel(from, to) {
    if (this.moving || !from.length) return;
    to.push(this.state);
    this.state = this.#staged(from.pop(), this.state);
    this.onChange();
  }

  /** A state as another is being presented. That is no edit, so Undo leaves it alone. */
  #staged(state, like) {
    const path = [...this.root, "view"];
    const { present, controls, title } = read(like, path);
    return written(state, path, { ...read(state, path), present, controls, ...(present && { title }) });
  }
}
