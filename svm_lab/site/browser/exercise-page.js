// Exercises: seeded problems, and a checker that names the mistake.

import { set } from "../../canvas/browser/dom.js";
import { buildProblem } from "../../canvas/browser/problem.js";
import { prose } from "../../canvas/browser/prose.js";
import { adder, fileOpener } from "./actions.js";
import { howToType } from "./contents.js";
import { Menu } from "./menu.js";
import { dropDown } from "./popover.js";

/** @param {Visit} visit @returns {Page} */
export function exercisePage(visit) {
  const { store } = visit;
  const exporting = dropDown(visit, "Export", "export");
  const { element, left, refresh } = buildProblem({
    state: () => store.state,
    send: (body) => visit.askOfLatest("problem", body),
    onTrouble: (text) => Boolean(visit.complain(text)),
    onShown(hasPicture, solved) {
      exporting.element.hidden = !hasPicture;
      exporting.menu.choices.solved = solved;
    },
  });
  left.prepend(new Menu(visit, "exercise").element);
  visit.watchers.push(refresh);
  const advice = set(prose(howToType), { class: "text quiet" });
  const share = dropDown(visit, "Share", "share");
  return { element, bar: [advice, fileOpener(visit), exporting.element, adder(visit), share.element] };
}
