// The bar under a picture.

import { html } from "../../canvas/browser/dom.js";
import opener from "../../canvas/browser/opener.js";
import { Refusal } from "../../canvas/browser/requests.js";
import { endBytes } from "./contents.js";
import { closeDrawer } from "./drawer.js";
import { Menu } from "./menu.js";
import { mount } from "./mount.js";
import { dropDown } from "./popover.js";

/** Its button. A file can also be dropped anywhere. @param {Visit} visit */
export function fileOpener(visit) {
  const { element, show } = mount(opener, (_, { name, content }) => {
    const opened = visit.python.ask("open", { file: content }).catch((error) => {
      throw new Refusal(`“${name}” cannot be opened. ${error.message}`);
    });
    visit.open(opened);
  });
  show({ endBytes });
  element.className = "right";
  return element;
}

/** @param {Visit} visit */
export function actions(visit) {
  const { store } = visit;
  /** After the title that is being typed. @param {boolean} present */
  const turn = (present) =>
    visit.inOrder(async () => {
      if (present && presenting.box.querySelector("[aria-invalid=true]")) return;
      presenting.box.togglePopover(false);
      closeDrawer();
      store.change([...store.root, "view", "present"], present);
    });
  const start = html("button", { class: "primary", onclick: () => turn(true) }, "Start presenting");
  const stop = html("button", { onclick: () => turn(false) }, "Stop presenting");
  const [presenting, exporting] = [dropDown(visit, "Present", "present", start), dropDown(visit, "Export", "export")];
  visit.watchers.push(() => {
    presenting.element.hidden = exporting.element.hidden = store.scene.view.present;
    stop.hidden = !store.scene.view.present;
  });
  const share = dropDown(visit, "Share", "share");
  return [new Menu(visit, "bar").element, fileOpener(visit), exporting.element, share.element, presenting.element, stop];
}
