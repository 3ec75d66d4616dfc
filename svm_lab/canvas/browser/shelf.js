// The user's decks, each kept in the browser as the text of its file. All their tabs share them.

const PREFIX = "svm-lab deck ";
const IN_HAND = "svm-lab last deck";
const LENT = "svm-lab slide being edited";
export const UNKEPT = "This browser has no room to keep the deck, or may not. Save it before you close or reload the tab.";

/** What the storage has refused, as a full one does, or that of a frame inside another site. @type {Map<string, string | null>} */
const unkept = new Map();

/** @param {string} key */
function get(key) {
  try {
    return unkept.has(key) ? unkept.get(key) : localStorage.getItem(key);
  } catch {}
}

/** Returns whether it will outlast the page. @param {string} key @param {string | null} text */
function put(key, text) {
  try {
    if (text === null) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
    unkept.delete(key);
  } catch {
    unkept.set(key, text);
  }
  return !unkept.has(key);
}

/** @param {Deck} state @param {DeckRules} rules */
export const fileOf = (state, { version }) => JSON.stringify({ version, kind: "deck", state });

export class Shelf {
  /** @param {DeckRules} rules */
  constructor(rules) {
    this.rules = rules;
  }

  /** The oldest first. */
  get ids() {
    const keys = new Set(unkept.keys());
    try {
      for (const key of Object.keys(localStorage)) keys.add(key);
    } catch {}
    const ids = [...keys].filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
    return ids.filter((id) => this.read(id)).sort();
  }

  /** The deck that "Add to deck" adds to, if there is any. */
  get inHand() {
    const id = get(IN_HAND);
    return id && this.read(id) ? id : this.ids.at(-1);
  }

  /** @param {string} id */
  take(id) {
    put(IN_HAND, id);
  }

  /** One in a newer format is left where it is, unseen. @param {string} id @returns {Deck | null} */
  read(id) {
    try {
      const { version, state } = JSON.parse(get(PREFIX + id) ?? "");
      return version <= this.rules.version && Array.isArray(state.slides) ? state : null;
    } catch {
      return null;
    }
  }

  /** Returns whether it will outlast the page. @param {string} id @param {Deck | null} deck */
  write(id, deck) {
    return put(PREFIX + id, deck && fileOf(deck, this.rules));
  }

  /** The slide that this tab has opened in its own page. @type {{id: string, document: Stored} | null} */
  get lent() {
    try {
      return JSON.parse(sessionStorage.getItem(LENT) ?? "null");
    } catch {
      return null;
    }
  }

  set lent(slide) {
    try {
      sessionStorage.setItem(LENT, JSON.stringify(slide));
    } catch {}
  }

  newId() {
    return String(Math.max(Date.now(), Number(this.ids.at(-1) ?? 0) + 1));
  }
}
