// The live canvas: wires the store to the plane, the controls, the server and Streamlit.

import { Controls } from "./controls.js";
import { html, whenChanged } from "./dom.js";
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
// These outlive the page, so that undo and unsent edits survive a visit to another one.
/** @type {Store} */
let store;
/** @type {Sync} */
let sync;

export default mountOnce(({ data }) => {
  store ??= new Store(data.scene);
  sync ??= new Sync(store);
  const isMounted = () => element.isConnected;
  const warn = (text) => readouts.say({ text, warning: true });

  const editor = new Editor(store, data.rules, warn);
  const plane = new Plane(store);
  const tooltip = new Tooltip(plane, canvas, () => frames.idle && askForFrame());
  const toolbar = new Toolbar(editor, plane, showReadouts);
  const controls = new Controls(store);
  const readouts = new Readouts((name) => sync.trigger("explain", name));
  plane.element.append(tooltip.element);
  const title = html("h2", { class: "title" });
  const stage = html("div", { class: "stage" }, title, toolbar.element, plane.element);
  const element = html("div", { class: "canvas" }, stage, controls.element, readouts.element);

  let latest = null;
  let slowTimer = 0;
  const frames = new Channel("frame", showFrame, (message) => (warn(message), isMounted()));

  function askForFrame() {
    slowTimer ||= setTimeout(() => element.classList.add("slow"), SLOW_MS);
    frames.ask({ canvas, scene: store.scene, moving: store.moving });
  }

  function showFrame(frame, { scene, moving }) {
    latest = frame;
    title.textContent = frame.picture.title;
    toolbar.nameClasses(frame.classes);
    toolbar.showTools(frame.tools);
    controls.show(frame.controls, frame.hints);
    showReadouts();
    arrange([frame.present, frame.controls.map(({ name }) => name), frame.readouts.length, !frame.note.text]);
    plane.show(frame, scene.data.points);
    tooltip.refresh();
    clearTimeout(slowTimer);
    slowTimer = frames.idle ? 0 : setTimeout(() => element.classList.add("slow"), SLOW_MS);
    element.classList.remove("slow");
    element.ariaBusy = !frames.idle || moving;
  }

  function showReadouts() {
    element.classList.toggle("frozen", plane.frozen);
    if (plane.frozen) readouts.say({ text: "Frozen. Make a change, predict, then reveal.", warning: false });
    else if (latest) readouts.show(latest);
  }

  const arrange = whenChanged(([present]) => {
    element.classList.remove("crowded");
    element.classList.toggle("present", present);
    const overflows = ({ element }) => element.scrollHeight > element.clientHeight + 2;
    element.classList.toggle("crowded", present && [controls, readouts].some(overflows));
  });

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
