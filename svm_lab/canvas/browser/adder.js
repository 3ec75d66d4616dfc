// "Add to deck", and the line that says what came of it.

import { html, same } from "./dom.js";
import { styleRoot } from "./look.js";
import { Shelf, UNKEPT } from "./shelf.js";

const TOLD_MS = 8000;

/** @type {HTMLElement | undefined} */
let line;
let timer = 0;

/** @param {(Node | string)[]} content */
export function tell(...content) {
  if (!line) {
    const root = document.body.appendChild(html("div")).attachShadow({ mode: "open" });
    styleRoot(root);
    line = root.appendChild(html("p", { class: "toast", role: "status", "data-testid": "added" }));
  }
  line.replaceChildren(...content);
  clearTimeout(timer);
  if (!line.querySelector("button")) timer = setTimeout(() => line?.replaceChildren(), TOLD_MS);
}

/** After Edit, it asks first whether this takes the place of that slide. @param {Slide} slide @param {DeckRules} rules */
export function addSlide(slide, rules) {
  const shelf = new Shelf(rules);
  const { lent } = shelf;
  /** Read at the last moment, since another tab may change the deck while the question stands. */
  const edited = () => shelf.read(lent?.id ?? "")?.slides.findIndex(({ document }) => same(document, lent?.document)) ?? -1;

  /** @param {string} id @param {number} at the slide to replace, or -1 */
  function put(id, at) {
    const { title, slides } = shelf.read(id) ?? { title: "My deck", slides: [] };
    const name = title ? `“${title}”` : "your deck";
    if (at < 0 && slides.length >= rules.slides)
      return tell(`Not added: ${name} has ${rules.slides} slides, which is the limit.`);
    const changed = at < 0 ? [...slides, slide] : slides.with(at, { ...slides[at], document: slide.document });
    const done = at < 0 ? `Added to ${name} as slide ${changed.length}.` : `Slide ${at + 1} of ${name} now shows this.`;
    shelf.lent = null;
    tell(shelf.write(id, { title, slides: changed }) ? done : `${done} ${UNKEPT}`);
    dispatchEvent(new StorageEvent("storage")); // the user may have got to the Deck page first
  }

  if (!lent || edited() < 0 || lent.document.kind !== slide.document.kind) return put(shelf.inHand ?? shelf.newId(), -1);
  tell(
    html("button", { onclick: () => put(lent.id, edited()) }, `Replace slide ${edited() + 1}`),
    html("button", { onclick: () => put(lent.id, -1) }, "Add as a new slide"),
    html("button", { onclick: () => tell() }, "Cancel"),
  );
  line?.querySelector("button")?.focus();
}

const added = new Set();

/** @param {Component<{slides: Record<string, string>, rules: DeckRules}>} component */
export default function add({ data: { slides, rules } }) {
  for (const [name, slide] of Object.entries(slides)) {
    if (!added.has(name)) addSlide(JSON.parse(slide), rules);
    added.add(name);
  }
}
