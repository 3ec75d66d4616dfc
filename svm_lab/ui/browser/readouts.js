// The numbers and the sentence beside the plane.

import { html, whenChanged } from "./dom.js";

export class Readouts {
  #tiles = html("div", { class: "tiles" });
  #note = html("p", { class: "note", "data-testid": "note", "aria-live": "polite" });
  #footnote = html("p", { class: "footnote" });
  #working = html("div", { class: "working" });
  element = html("div", { class: "readouts" }, this.#tiles, this.#working, this.#note, this.#footnote);

  /** @param {(name: string) => void} onOpen */
  constructor(onOpen) {
    this.onOpen = onOpen;
  }

  show({ readouts, note, working = [], footnote = "" }) {
    this.#showWorking(working);
    this.#buildTiles(readouts.map(({ label, opens }) => ({ label, opens })));
    readouts.forEach(({ value, detail }, i) => {
      const [, strong, small] = this.#tiles.children[i].children;
      [strong.textContent, small.textContent] = [value, detail];
    });
    this.say(note);
    this.#footnote.textContent = footnote;
  }

  #showWorking = whenChanged((tables) => {
    const row = (tag) => (cells) => html("tr", {}, ...cells.map((cell) => html(cell ? tag : "td", {}, cell)));
    const table = ({ head, rows }) =>
      html("table", { class: head.length ? "columns" : "algebra" }, ...(head.length ? [row("th")(head)] : []), ...rows.map(row("td")));
    this.#working.replaceChildren(...tables.map(table));
  });

  say = whenChanged(({ text, warning }) => {
    this.#note.textContent = text.replace(/ ([=<>≤≥]) /g, "\u00a0$1\u00a0"); // no break in a formula
    this.#note.classList.toggle("warning", warning);
  });

  #buildTiles = whenChanged((tiles) =>
    this.#tiles.replaceChildren(
      ...tiles.map(({ label, opens }) => {
        const parts = [html("span", {}, label), html("strong"), html("small")];
        const attributes = { class: "tile", "data-readout": label };
        if (!opens) return html("div", attributes, ...parts);
        return html("button", { ...attributes, onclick: () => this.onOpen(opens) }, ...parts, html("i", {}, "formula"));
      }),
    ),
  );
}
