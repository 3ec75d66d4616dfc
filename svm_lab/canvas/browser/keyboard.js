// The plane by keyboard: a crosshair to place points with, and a chosen point to work on.

/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const STEPS_ACROSS = 80;
const BLOB = 15;

export const HELP = [
  ["Click, drag", "add a point, move a point"],
  ["Shift + click", "add a point of the other class"],
  ["Right-click", "delete a point"],
  ["Touch", "tap a point or hold a place for its numbers, choose Erase to delete, swipe to scroll"],
  ["Arrows", "move the crosshair or the chosen point (Shift: faster)"],
  ["Enter, S", "add a point, spray a blob"],
  ["N, P, Esc", "choose the next point, the previous one, none"],
  ["F, Delete", "flip or delete the chosen point"],
  ["H", "in a lesson, choose the next handle"],
  ["1, 2, …", "choose a class"],
  ["Ctrl + Z, Ctrl + Y", "undo, redo"],
];

/**
 * @param {Plane} plane
 * @param {Editor} editor
 * @param {Tooltip} tooltip
 * @param {() => void} onClassChosen
 */
export function listenToKeyboard(plane, editor, tooltip, onClassChosen) {
  const { store } = editor;
  /** @type {Place} */
  let cursor;
  /** @type {number | null} */
  let chosen = null;
  let handle = "";
  let arrowHeld = false;

  /** @param {number[]} direction @param {boolean} fast */
  function step([dx, dy], fast) {
    const [left, right] = plane.view.range;
    const size = editor.rules.snap || ((fast ? 5 : 1) * (right - left)) / STEPS_ACROSS;
    cursor = editor.inside([cursor[0] + dx * size, cursor[1] + dy * size]);
    if (handle) editor.moveHandle(handle, cursor);
    else if (chosen !== null) editor.move(chosen, cursor);
  }

  /** @param {number} direction */
  function choose(direction) {
    handle = "";
    const count = store.points.length;
    if (count) chosen = ((chosen ?? (direction > 0 ? -1 : 0)) + direction + count) % count;
  }

  /** @param {(index: number) => void} act */
  function onTarget(act) {
    const index = chosen ?? plane.pointNear(cursor, 8);
    if (index !== null) act(index);
  }

  function remove() {
    onTarget((index) => editor.remove(index));
    chosen = null;
  }

  /** @param {number} k */
  function chooseClass(k) {
    editor.chosenClass = k;
    onClassChosen();
  }

  function add() {
    if (chosen === null) editor.add(cursor);
    chosen = null;
  }

  /** @type {Record<string, () => unknown>} */
  const actions = {
    enter: add,
    " ": add,
    s: () => editor.spray(cursor, BLOB),
    n: () => choose(1),
    p: () => choose(-1),
    h: () => ([handle, chosen] = [editor.handles[editor.handles.indexOf(handle) + 1] ?? "", null]),
    escape: () => ([handle, chosen] = ["", null]),
    f: () => onTarget((index) => editor.flip(index)),
    delete: remove,
    backspace: remove,
    ...Object.fromEntries([0, 1, 2, 3, 4, 5].map((k) => [k + 1, () => chooseClass(k)])),
  };

  function follow() {
    const point = chosen === null ? null : store.points[chosen];
    if (!point) chosen = null;
    if (!editor.handles.includes(handle)) handle = "";
    const [left, right, bottom, top] = plane.view.range;
    cursor = editor.inside(editor.placeOf(handle) ?? point ?? cursor ?? [(left + right) / 2, (bottom + top) / 2]);
  }

  function showCursor() {
    follow();
    plane.showCursor(cursor, chosen !== null || handle !== "");
    tooltip.describe(cursor, chosen ?? plane.pointNear(cursor, 8));
  }

  plane.svg.addEventListener("keydown", (event) => {
    const [arrow, action] = [ARROWS[event.key], actions[event.key.toLowerCase()]];
    if (!plane.view.width || event.ctrlKey || event.metaKey || event.altKey || !(arrow || action)) return;
    event.preventDefault();
    follow();
    arrowHeld = Boolean(arrow);
    if (arrow) step(arrow, event.shiftKey);
    else action();
    if (!arrow) store.commit();
    showCursor();
  });
  const release = () => {
    if (arrowHeld) store.commit();
    arrowHeld = false;
  };
  plane.svg.addEventListener("keyup", release);
  plane.svg.addEventListener("focus", () => plane.view.width && plane.svg.matches(":focus-visible") && showCursor());
  plane.svg.addEventListener("blur", () => {
    release();
    plane.showCursor(null);
    tooltip.hide();
  });
  // A click chooses the point under it, so that Delete and F act on what was just touched.
  plane.svg.addEventListener("pointerup", (event) => {
    if (!plane.view.width) return;
    cursor = editor.inside(plane.placeOf(event));
    [chosen, handle] = [plane.pointNear(cursor, 8), ""];
    plane.showCursor(null);
  });
}
