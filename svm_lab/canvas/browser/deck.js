// The Deck page in the Streamlit app.

import { sendClick } from "./clicks.js";
import { mountOnce } from "./component.js";
import { DeckPage } from "./deck-page.js";
import { html } from "./dom.js";
import { openShelf } from "./file-shelf.js";
import { askTheRoom, isRoomOpen, resumeRoom } from "./projector.js";
import { ask } from "./server.js";

export default mountOnce((/** @type {Component<{rules: DeckRules, lectures: DeckHost["lectures"]}>} */ component) => {
  const element = html("div");
  const { rules, lectures } = component.data;
  openShelf(rules).then((shelf) => {
    const page = new DeckPage({
      shelf,
      lectures,
      ask,
      lecture: async (lecture) => ({ deck: /** @type {DeckFile} */ ((await ask("deck", { lecture })).deck) }),
      room: { ask: askTheRoom, isOpen: isRoomOpen },
      onEdit: (document) => sendClick(component, JSON.stringify(document)),
      onHandout: (wish) => component.setTriggerValue("handout", wish),
    });
    element.append(page.element);
    resumeRoom(page.element);
  });
  return { element, update: (latest) => (component = latest) };
});
