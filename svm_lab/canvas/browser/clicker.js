// What a key does in a lecture. A clicker is a keyboard that sends PageDown and PageUp, or the arrows.

/** @typedef {"next" | "back" | "first" | "last" | "blank" | "notes" | "reset" | "stop"} Order */

/** @type {Record<string, Order | undefined>} */
const ALWAYS = { PageDown: "next", PageUp: "back" };
/** @type {Record<string, Order | undefined>} */
const UNLESS_IN_USE = {
  ...{ ArrowRight: "next", ArrowDown: "next", " ": "next", ArrowLeft: "back", ArrowUp: "back", Home: "first", End: "last" },
  ...{ b: "blank", ".": "blank", n: "notes", r: "reset", Escape: "stop" },
};

/**
 * A control keeps its own keys only if it takes text, or was reached with Tab. One that was merely
 * clicked does not, or the clicker would move the slider that the lecturer had just let go of.
 * @param {Window} listener @param {(order: Order) => void} obey @param {AbortSignal} signal
 */
export function listenToClicker(listener, obey, signal) {
  let hasTabbed = false;
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const target = /** @type {HTMLElement} */ (event.composedPath()[0]);
    const inUse = hasTabbed || target.matches?.("input:is([type=text], [type=number], :not([type])), textarea");
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const order = ALWAYS[key] ?? (inUse ? (key === "Escape" ? "release" : undefined) : UNLESS_IN_USE[key]);
    hasTabbed ||= key === "Tab";
    if (!order || event.ctrlKey || event.metaKey || event.altKey) return;
    const root = /** @type {ParentNode} */ (target.getRootNode());
    if (key === "Escape" && root.querySelector(":popover-open, [aria-expanded=true]")) return;
    event.preventDefault();
    event.stopPropagation();
    hasTabbed = false;
    if (order === "release") target.blur();
    else obey(order === "next" && key === " " && event.shiftKey ? "back" : order);
  }
  listener.addEventListener("keydown", onKey, { capture: true, signal });
  listener.addEventListener("pointerdown", () => (hasTabbed = false), { capture: true, signal });
}
