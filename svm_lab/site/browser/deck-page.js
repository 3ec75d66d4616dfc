// The Deck page in the site.

import { DeckPage } from "../../canvas/browser/deck-page.js";
import { html } from "../../canvas/browser/dom.js";
import { styleRoot } from "../../canvas/browser/look.js";
import { Shelf } from "../../canvas/browser/shelf.js";
import { deckRules, lectures, readyLectures } from "./contents.js";
import { preparedDeck } from "./prepared.js";

export const shelf = new Shelf(deckRules);

/** @param {Visit} visit @returns {Page} */
export function deckPage(visit) {
  const page = new DeckPage({
    ask: (question, body) => visit.python.ask(question, /** @type {SiteQuestions[typeof question]} */ (body)),
    shelf,
    lectures,
    published: { mayCopy: readyLectures },
    lecture: (name) => preparedDeck(lectures.findIndex(([each]) => each === name)),
    onEdit: (document) => visit.open(visit.python.ask("open", { document })),
  });
  const element = html("div");
  const root = element.attachShadow({ mode: "open" });
  styleRoot(root);
  root.append(page.element);
  return { element, bar: [] };
}
