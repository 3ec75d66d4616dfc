// Every page's state, with its undo history. The tab's storage carries the states over a reload.

import { same } from "../blocks/dom.js";
import { deckRules, pages } from "../contents.js";
import { isEmbedded, navigationType } from "./address.js";
import { tabStorage } from "./storage.js";
import { Store, sceneOf } from "./store.js";

export const SHARING = ["scene", "comparison"]; // these two show the same points
const RECENT_ADDRESSES = 5;

export class Stores {
  /** By kind, the one last on show last. @type {Map<string, Store>} */
  #all = new Map();
  /** Whether the page was last left at this address. Then the states may be newer than its link. */
  isReload = false;
  /** The latest first. A page goes on writing them while its reload, from an earlier one, is under way. @type {string[]} */
  #addresses = [];
  /** @type {State | undefined} */
  #lookedBackAt;
  #host;
  #key;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    this.#key = `states ${Object.values(deckRules.versions)} ${host.root}`;
    /** @type {{addresses?: string[], kept: (Opened & {others: State[]})[]} | null} */
    const stored = isEmbedded ? null : tabStorage.readJson(this.#key); // a tab's frames share its storage
    for (const { kind, state, others } of stored?.kept ?? []) this.take({ kind, state }).recall(others);
    const age = stored?.addresses?.indexOf(location.href) ?? -1;
    this.isReload = age === 0 || (age > 0 && navigationType() === "reload");
  }

  /** @param {string} page */
  has(page) {
    return pages[page].kinds.some((kind) => this.#all.has(kind));
  }

  keep() {
    const kept = [...this.#all].map(([kind, { state, others }]) => ({ kind, state, others }));
    this.#addresses = [...new Set([location.href, ...this.#addresses])].slice(0, RECENT_ADDRESSES);
    if (!isEmbedded) tabStorage.write(this.#key, JSON.stringify({ addresses: this.#addresses, kept }));
  }

  /** Returns its kind's store, holding that state. @param {Opened} opened */
  take({ kind, state }) {
    const store = this.#all.get(kind) ?? new Store(state);
    if (!same(store.state, state)) store.commit(state);
    this.#all.delete(kind);
    this.#all.set(kind, store);
    return store;
  }

  /** Back has brought up an earlier comparison. Unless it is changed, its points must not replace the Playground's later ones. */
  looksBack() {
    const [kind, store] = [...this.#all].at(-1) ?? [];
    if (kind === "comparison") this.#lookedBackAt = store?.state;
  }

  /** Returns a lesson's step as it was left, or else its start. @param {string} kind @param {string} step @returns {Promise<Opened>} */
  async ofStep(kind, step) {
    const store = this.#all.get(kind);
    const left = store && [store.state, ...store.others].find((state) => state.step === step);
    return left ? { kind, state: left } : this.#host.call("start", { kind, step });
  }

  /** Returns what a page shows if nothing is opened in it. @param {string} page */
  async ofPage(page) {
    const { kinds } = pages[page];
    const kind = [...this.#all.keys()].findLast((each) => kinds.includes(each)) ?? kinds[0];
    return kind ? this.ofKind(kind) : null;
  }

  /** @param {string} kind @returns {Promise<Opened>} */
  async ofKind(kind) {
    const { state } = this.#all.get(kind) ?? (await this.#host.call("start", { kind }));
    /** @param {[string, Store]} entry */
    const lends = ([other, store]) => SHARING.includes(other) && store.state !== this.#lookedBackAt;
    const last = SHARING.includes(kind) && [...this.#all].findLast(lends);
    if (!last) return { kind, state };
    const scene = sceneOf(last[1].state);
    return { kind, state: state.scene ? { ...state, scene } : scene };
  }
}
