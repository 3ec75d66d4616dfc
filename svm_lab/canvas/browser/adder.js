// "Add to deck", and the line that says what came of it.

import { html, same } from "./dom.js";
import { styleRoot } from "./look.js";
import { Shelf, UNKEPT } from "./shelf.js";

const TOLD_MS = 8000;

/** @type {HTMLElement | undefined} */
let line;
let timer = 0;

/** @param {(Node | string)[]} content */
function tell(...content) {
  if (!line) {
    const root = document.body.appendChild(html("div")).attachShadow({ mode: "open" });
    styleRoot(root);
    line = root.appendChild(html("p", { class: "toast", role: "status", "data-testid": "added" }));
  }
  line.replaceChildren(...content);
  clearTimeout(timer);
  timer = setTimeout(() => line?.replaceChildren(), TOLD_MS);
}

/** @param {Slide} slide @param {DeckRules} rules */
export function addSlide(slide, rules) {
  const shelf = new Shelf(rules);
  const id = shelf.inHand ?? shelf.newId();
  const deck = shelf.read(id) ?? { title: "My deck", slides: [] };
  const name = deck.title ? `“${deck.title}”` : "your deck";
  /** @param {Slide[]} slides @param {string} done @param {Node[]} more */
  const keep = (slides, done, ...more) => tell(shelf.write(id, { ...deck, slides }) ? done : `${done} ${UNKEPT}`, ...more);

  const { lent } = Shelf;
  const at = lent?.id === id ? deck.slides.findIndex(({ document }) => same(document, lent.document)) : -1;
  function replace() {
    keep(deck.slides.with(at, { ...deck.slides[at], document: slide.document }), `Slide ${at + 1} of ${name} now shows this.`);
    Shelf.lent = { id, document: slide.document };
  }
  const instead = at < 0 ? [] : [html("button", { onclick: replace }, `Replace slide ${at + 1} instead`)];
  if (deck.slides.length >= rules.slides) tell(`Not added: ${name} has ${rules.slides} slides, which is the limit.`, ...instead);
  else keep([...deck.slides, slide], `Added to ${name} as slide ${deck.slides.length + 1}.`, ...instead);
}

const added = new Set();

/** @param {Component<{slides: Record<string, string>, rules: DeckRules}>} component */
export default function add({ data: { slides, rules } }) {
  for (const [name, slide] of Object.entries(slides)) {
    if (!added.has(name)) addSlide(JSON.parse(slide), rules);
    added.add(name);
  }
  dispatchEvent(new StorageEvent("storage")); // the user may have got to the Deck page first
}
