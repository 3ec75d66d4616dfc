// The Deck page in the Streamlit app.

import { sendClick } from "./clicks.js";
import { mountOnce } from "./component.js";
import { DeckPage } from "./deck-page.js";
import { askTheRoom, isRoomOpen, resumeRoom } from "./projector.js";
import { ask } from "./server.js";

export default mountOnce((/** @type {Component<Pick<DeckHost, "rules" | "lectures">>} */ component) => {
  const { element } = new DeckPage({
    ...component.data,
    ask,
    lecture: async (lecture) => ({ deck: /** @type {DeckFile} */ ((await ask("deck", { lecture })).deck) }),
    room: { ask: askTheRoom, isOpen: isRoomOpen },
    onEdit: (document) => sendClick(component, JSON.stringify(document)),
    onHandout: (file, name, notes) => component.setTriggerValue("handout", { file, name, notes }),
  });
  queueMicrotask(() => resumeRoom(element));
  return { element, update: (latest) => (component = latest) };
});
