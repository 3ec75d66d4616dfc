// One picture by itself. A click on one of its spots is told to the page, and to Python if it listens.

import { sendClick } from "./clicks.js";
import { Companion } from "./companion.js";
import { html, whenChanged } from "./dom.js";
import { mountOnce } from "./look.js";

export default mountOnce((component) => {
  const companion = new Companion((sets) => {
    dispatchEvent(new CustomEvent("spot", { detail: sets }));
    if (component.data.listens) sendClick(component, sets);
  });
  const title = html("h2", { class: "title" });
  companion.element.prepend(title);
  companion.element.classList.add("alone");
  companion.element.hidden = false;
  const show = whenChanged(({ picture, present }) => {
    const [left, right, bottom, top] = picture.range;
    const margins = picture.framed ? 0.15 : 0.05; // of the width, for the heading and the axis
    companion.element.style.setProperty("--aspect", 1 / ((picture.framed ? 0.85 : 1) * (top - bottom) / (right - left) + margins));
    companion.element.classList.toggle("present", present);
    title.textContent = picture.title;
    companion.show(picture, false, present);
  });
  return { element: companion.element, update: (latest) => show((component = latest).data) };
});
