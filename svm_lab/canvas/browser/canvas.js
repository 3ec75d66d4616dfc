// The live canvas: wires the store to the plane, the controls, the server and Streamlit.

import { Companion } from "./companion.js";
import { Controls } from "./controls.js";
import { html, set, whenChanged } from "./dom.js";
import { Editor } from "./editor.js";
import { listenToKeyboard } from "./keyboard.js";
import { legendOf, mountOnce } from "./look.js";
import { Plane } from "./plane.js";
import { listenToPointer } from "./pointer.js";
import { Readouts, heldBack } from "./readouts.js";
import { Channel } from "./requests.js";
import { Store, read, written } from "./store.js";
import { Sync } from "./sync.js";
import { Toolbar } from "./toolbar.js";
import { Tooltip } from "./tooltip.js";

const WIDE_DRAWER = 400; // pixels; beside a wider one there is room only for the plane
const SLOW_MS = 400; // after this long without an answer, show that work is going on

const canvas = crypto.getRandomValues(new Uint32Array(3)).join("-");
// One for each kind of state. They outlive the page, so that undo and unsent edits survive a visit to another.
/** @type {Map<string, Sync>} */
const syncs = new Map();

export default mountOnce(({ data }) => {
  if (!syncs.has(data.kind)) syncs.set(data.kind, new Sync(new Store(data.state)));
  const sync = syncs.get(data.kind);
  const { store } = sync;
  sync.frozen = false;
  const isMounted = () => element.isConnected;
  const warn = (text) => (readouts.say({ text, warning: true }), readouts.fit());

  const editor = new Editor(store, { maxPoints: 0, tools: false, handles: {}, ...data.rules }, warn);
  const plane = new Plane(store);
  const tooltip = new Tooltip(plane, canvas, () => frames.idle && askForFrame());
  const toolbar = new Toolbar(editor, plane, showReadouts);
  const controls = new Controls(store);
  const readouts = new Readouts((name) => sync.trigger("explain", name));
  plane.element.append(tooltip.element);
  const title = html("h2", { class: "title" });
  const legend = html("div", { class: "legend" });
  const figure = html("figure", {}, plane.element, legend);
  const apply = (sets) => store.commit(sets.reduce((state, [path, value]) => written(state, path, value), store.state));
  const companions = [new Companion(apply, store), new Companion(apply, store)];
  const code = html("div", { class: "listing", role: "group", "aria-label": "Code, with this step's values" });
  const pictures = html("div", { class: "pictures" }, figure, ...companions.map(({ element }) => element), code);
  const stage = html("div", { class: "stage" }, title, toolbar.element, pictures);
  const element = html("div", { class: "canvas" }, stage, controls.element, readouts.element);

  let latest = null;
  /** The last frame whose result has been on show. */
  let revealed = null;
  let slowTimer = 0;
  const frames = new Channel("frame", showFrame, (message) => (warn(message), isMounted()));

  function askForFrame() {
    slowTimer ||= setTimeout(() => element.classList.add("slow"), SLOW_MS);
    frames.ask({ canvas, kind: data.kind, state: store.state, moving: store.moving, dragging: store.dragging });
  }

  function showFrame(frame, { state, moving }) {
    const scene = read(state, store.root);
    element.classList.toggle("behind", Boolean(frame.partial)); // too slow to follow a drag
    if (!frame.partial) {
      latest = frame;
      title.textContent = scene.view.title;
      Object.assign(editor.rules, frame.rules, { snap: frame.snap, tools: frame.tools });
      toolbar.nameClasses(frame.classes);
      toolbar.showTools();
      turnTo(state.step);
      controls.show(frame.controls, frame.hints);
      set(element, { "data-pictures": frame.pictures, "data-step": state.step });
      figure.hidden = !frame.picture;
      toolbar.element.hidden = !frame.picture;
      showReadouts();
      arrange([frame.present, frame.controls.map(({ name }) => name), frame.readouts.length, !frame.note.text]);
    }
    if (!moving) readouts.fit();
    if (frame.picture) plane.show(frame, scene.data.points);
    tooltip.refresh();
    clearTimeout(slowTimer);
    slowTimer = frames.idle ? 0 : setTimeout(() => element.classList.add("slow"), SLOW_MS);
    element.classList.remove("slow");
    element.ariaBusy = !frames.idle || moving;
  }

  function showReadouts() {
    element.classList.toggle("frozen", plane.frozen);
    if (sync.frozen !== plane.frozen) {
      sync.frozen = plane.frozen;
      sync.changed();
    }
    if (!latest) return;
    if (!plane.frozen) revealed = latest;
    readouts.show(plane.frozen ? heldBack(latest, revealed) : latest);
    if (latest.pictures) showCompanions({ ...revealed, present: latest.present });
  }

  function showCompanions({ picture, pictures, beside, listing, turns, present }) {
    legend.replaceChildren(...legendOf(picture));
    const cells = ([line, value]) => [html("code", { class: line.startsWith("#") ? "remark" : null }, line), html("b", {}, value)];
    code.replaceChildren(...listing.flatMap(cells));
    companions.forEach((companion, k) => {
      companion.element.hidden = k >= pictures - Boolean(picture) || listing.length > 0;
      companion.show(beside[k], turns, present);
    });
  }

  const turnTo = whenChanged(() => (plane.reset(), toolbar.refresh()));

  const arrange = whenChanged(([present]) => {
    element.classList.remove("crowded");
    readouts.fit([1]);
    element.classList.toggle("present", present);
    const overflows = ({ element }) => element.scrollHeight > element.clientHeight + 2;
    element.classList.toggle("crowded", present && !latest.pictures && [controls, readouts].some(overflows));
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
  // The user is on the way to a Streamlit button.
  for (const type of ["pointerleave", "focusout"]) element.addEventListener(type, () => sync.flush());
  element.addEventListener("keydown", (event) => {
    event.stopPropagation(); // Streamlit has single-letter shortcuts
    const key = (event.ctrlKey || event.metaKey) && event.target.type !== "text" && event.key.toLowerCase();
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) store.redo();
    else store.undo();
  });

  askForFrame();
  return {
    element,
    update(component) {
      const { drawer } = component.data;
      set(element, { "data-drawer": drawer ? (drawer > WIDE_DRAWER ? "wide" : "narrow") : null });
      element.style.setProperty("--drawer", `${drawer}px`);
      sync.receive(component);
    },
  };
});
