// The live canvas: wires the store to the plane, the controls, the server and Streamlit.

import { Controls } from "./controls.js";
import { html } from "./dom.js";
import { Editor } from "./editor.js";
import { listenToKeyboard } from "./keyboard.js";
import { mountOnce } from "./look.js";
import { Plane } from "./plane.js";
import { listenToPointer } from "./pointer.js";
import { Readouts } from "./readouts.js";
import { Channel } from "./requests.js";
import { Store } from "./store.js";
import { Sync } from "./sync.js";
import { Toolbar } from "./toolbar.js";
import { Tooltip } from "./tooltip.js";

const SLOW_MS = 400; // after this long without an answer, show that work is going on

const canvas = crypto.getRandomValues(new Uint32Array(3)).join("-");
/** It outlives the page, so that undo still works after a visit to another one. @type {Store} */
let store;

export default mountOnce(({ data }) => {
  store ??= new Store(data.scene);
  const isMounted = () => element.isConnected;
  const warn = (text) => readouts.say({ text, warning: true });

  const sync = new Sync(store, isMounted);
  const editor = new Editor(store, data.rules, warn);
  const plane = new Plane(store);
  const tooltip = new Tooltip(plane, canvas, () => frames.idle && askForFrame());
  const toolbar = new Toolbar(editor, plane.svg);
  const controls = new Controls(store);
  const readouts = new Readouts((name) => sync.trigger("explain", name));
  plane.element.append(tooltip.element);
  const stage = html("div", { class: "stage" }, toolbar.element, plane.element);
  const element = html("div", { class: "canvas" }, stage, controls.element, readouts.element);

  let slowTimer = 0;
  const frames = new Channel("frame", showFrame, (message) => (warn(message), isMounted()));

  function askForFrame() {
    slowTimer ||= setTimeout(() => element.classList.add("slow"), SLOW_MS);
    frames.ask({ canvas, scene: store.scene, moving: store.moving });
  }

  function showFrame(frame, { scene, moving }) {
    plane.show(frame, scene.data.points);
    toolbar.nameClasses(frame.classes);
    controls.show(frame.controls, frame.hints);
    readouts.show(frame);
    tooltip.refresh();
    clearTimeout(slowTimer);
    slowTimer = frames.idle ? 0 : setTimeout(() => element.classList.add("slow"), SLOW_MS);
    element.classList.remove("slow");
    element.ariaBusy = !frames.idle || moving;
  }

  store.onChange = () => {
    element.ariaBusy = true;
    askForFrame();
    plane.paintPoints();
    controls.refresh();
    toolbar.refresh();
    if (!store.moving) sync.changed();
  };

  listenToPointer(plane, editor, tooltip);
  listenToKeyboard(plane, editor, tooltip, () => toolbar.refresh());
  element.addEventListener("pointerleave", () => sync.flush()); // on its way to a Streamlit button
  element.addEventListener("keydown", (event) => {
    event.stopPropagation(); // Streamlit has single-letter shortcuts
    const key = (event.ctrlKey || event.metaKey) && event.target.type !== "text" && event.key.toLowerCase();
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) store.redo();
    else store.undo();
  });

  askForFrame();
  return { element, update: (component) => sync.receive(component) };
});
