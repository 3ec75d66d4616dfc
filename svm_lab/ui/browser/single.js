// One picture by itself. Python hears of a click on one of its spots.

import { Companion } from "./companion.js";
import { whenChanged } from "./dom.js";
import { mountOnce } from "./look.js";

export default mountOnce((component) => {
  const companion = new Companion((sets) => component.setTriggerValue("spot", sets));
  companion.element.classList.add("alone");
  companion.element.hidden = false;
  const show = whenChanged(({ picture }) => companion.show(picture, false, false));
  return { element: companion.element, update: (latest) => show((component = latest).data) };
});
