// Keeps Streamlit's copy of the state, and so the address bar, in step with the store.

import { same } from "./dom.js";

const PAUSE_MS = 120; // quick clicks share one Streamlit run, which would slow their frames
const RESEND_MS = 1000; // a dropped websocket loses a message without a word

let sent = 0; // numbers the edits of all pages, since Python remembers only the last

export class Sync {
  #timer = 0;
  #number = 0;
  #unsent = false;
  #epoch;
  #component;

  /** @param {import("./store.js").Store} store */
  constructor(store) {
    this.store = store;
  }

  /** Python's state is an old echo unless it comes with a new epoch. */
  receive(component) {
    const { state, epoch, editSeen } = component.data;
    const replaced = !this.#component || (epoch !== null && epoch !== this.#epoch);
    [this.#component, this.#epoch] = [component, epoch];
    if (replaced) this.store.commit(state);
    if (replaced || (editSeen === this.#number && !this.#unsent)) {
      this.#unsent = false;
      clearTimeout(this.#timer);
    } else if (editSeen === 0 && !same(state, this.store.state)) {
      this.changed(); // a restarted server knows only the address bar
    }
  }

  changed() {
    this.#unsent = true;
    this.#sendIn(PAUSE_MS);
  }

  /** Sends now what would have waited, because something is about to depend on it. */
  flush() {
    if (this.#unsent) this.#send();
  }

  trigger(name, value) {
    this.flush();
    this.#component.setTriggerValue(name, value);
  }

  #sendIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#send(), delay);
  }

  #send() {
    if (this.store.moving) return; // the gesture's end will call again
    if (!this.#component.parentElement.isConnected) return this.#sendIn(RESEND_MS); // on another page
    this.#unsent = false;
    this.#component.setStateValue("edit", { state: this.store.state, epoch: this.#epoch, number: (this.#number = ++sent) });
    this.#sendIn(RESEND_MS);
  }
}
