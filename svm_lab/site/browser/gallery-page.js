// The Gallery: ready demonstrations that open live.

import { html, set } from "../../canvas/browser/dom.js";
import still from "../../canvas/browser/still.js";
import { fileOpener } from "./actions.js";
import { presets } from "./contents.js";
import { mount } from "./mount.js";
import { prose } from "./parts.js";
import { preparedGallery, preparedState } from "./prepared.js";

/** @param {Visit} visit @returns {Page} */
export function galleryPage(visit) {
  /** @param {[string, Picture]} entry */
  function card([name, picture]) {
    const { title } = presets[name];
    const { element, show } = mount(still);
    const onclick = () => visit.open(preparedState(`preset-${name}`), name); // that of the picture's button too
    show({ picture, size: "thumbnail", name: `Open ${title}` });
    return html("article", { onclick }, element, html("h3", {}, title), prose(presets[name].html));
  }

  const element = html("div", { class: "gallery", "aria-busy": true });
  preparedGallery().then(
    (groups) => {
      for (const group of groups) {
        const cards = html("div", { class: "cards" }, ...Object.entries(group.pictures).map(card));
        element.append(html("h2", {}, group.title), prose(group.html), cards);
      }
      set(element, { "aria-busy": false });
    },
    (error) => dispatchEvent(new CustomEvent("svm-lab:lost", { detail: error })),
  );
  const advice = html("p", { class: "quiet" }, "A figure that you exported opens live too: drop it anywhere on the page.");
  return { element, bar: [advice, fileOpener(visit)] };
}
