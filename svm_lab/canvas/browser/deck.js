// The Deck page in the Streamlit app.

import { sendClick } from "./clicks.js";
import { mountOnce } from "./component.js";
import { DeckPage } from "./deck-page.js";
import { ask } from "./server.js";

export default mountOnce((/** @type {Component<Pick<DeckHost, "rules" | "lectures">>} */ component) => {
  const { element } = new DeckPage({
    ...component.data,
    ask,
    lecture: async (lecture) => ({ deck: /** @type {DeckFile} */ ((await ask("deck", { lecture })).deck) }),
    onEdit: (document) => sendClick(component, JSON.stringify(document)),
    onHandout: (file, name, notes) => component.setTriggerValue("handout", { file, name, notes }),
  });
  return { element, update: (latest) => (component = latest) };
});
