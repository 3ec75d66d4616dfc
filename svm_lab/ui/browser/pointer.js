// Mouse, pen and touch on the plane.

const REACH = { mouse: 8, pen: 10, touch: 16 }; // pixels from a point that still count as on it
const DRAG_THRESHOLD = 3; // pixels: a click with an unsteady hand must not move a point
const SPRAY = { atOnce: 8, everyMs: 60 };

/**
 * @param {import("./plane.js").Plane} plane
 * @param {import("./editor.js").Editor} editor
 * @param {import("./tooltip.js").Tooltip} tooltip
 */
export function listenToPointer(plane, editor, tooltip) {
  const { store } = editor;
  const pointAt = (event) => plane.pointNear(plane.placeOf(event), REACH[event.pointerType] ?? REACH.mouse);
  const handleAt = (event) => {
    const places = editor.handles.map((name) => store.state[name]);
    return editor.handles[plane.pointNear(plane.placeOf(event), 2 * (REACH[event.pointerType] ?? REACH.mouse), places)];
  };
  const classFor = (event) => (event.shiftKey ? editor.classAfter(editor.chosenClass) : editor.chosenClass);

  /** Each tool begins a gesture, and returns what to do as it moves and when it ends. */
  const tools = {
    add(down) {
      const start = plane.placeOf(down);
      const hit = pointAt(down);
      const index = hit ?? editor.add(start, classFor(down));
      if (index === null) return {};
      const [x, y] = store.points[index];
      let dragging = false;
      return {
        move(event) {
          dragging ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > DRAG_THRESHOLD;
          const [u, v] = plane.placeOf(event);
          if (dragging) editor.move(index, [x + u - start[0], y + v - start[1]]);
        },
        end: () => hit !== null && !dragging && tooltip.describe([x, y], hit), // a finger cannot hover
      };
    },
    spray(down) {
      let centre = plane.placeOf(down);
      editor.spray(centre, SPRAY.atOnce, classFor(down));
      const timer = setInterval(() => editor.spray(centre, 1, classFor(down)), SPRAY.everyMs);
      return { move: (event) => (centre = plane.placeOf(event)), end: () => clearInterval(timer) };
    },
    flip(down) {
      const index = pointAt(down);
      if (index !== null) editor.flip(index);
      return {};
    },
    erase(down) {
      const move = (event) => {
        const index = pointAt(event);
        if (index !== null) editor.remove(index);
      };
      move(down);
      return { move };
    },
  };

  function dragHandle(down) {
    const name = handleAt(down);
    const [[x, y], start] = [store.state[name], plane.placeOf(down)];
    return {
      move(event) {
        const [u, v] = plane.placeOf(event);
        editor.moveHandle(name, [x + u - start[0], y + v - start[1]]);
      },
    };
  }

  let gesture = null;
  plane.svg.addEventListener("pointerdown", (event) => {
    if (gesture || !plane.view || event.button === 1) return;
    if (!plane.contains(plane.placeOf(event)) && pointAt(event) === null) return;
    tooltip.hide();
    plane.svg.setPointerCapture(event.pointerId);
    const tool = event.button === 2 ? tools.erase : handleAt(event) ? dragHandle : tools[editor.tool];
    gesture = { pointer: event.pointerId, ...tool(event) };
  });
  plane.svg.addEventListener("pointermove", (event) => {
    if (gesture) return gesture.pointer === event.pointerId && gesture.move?.(event);
    if (!plane.view) return;
    const [place, index] = [plane.placeOf(event), pointAt(event)];
    plane.svg.classList.toggle("on-point", index !== null || Boolean(handleAt(event)));
    if (handleAt(event)) tooltip.hide();
    else if (index !== null) tooltip.describe(store.points[index], index);
    else if (plane.contains(place)) tooltip.describe(editor.inside(place), null);
    else tooltip.hide();
  });
  for (const ending of ["pointerup", "pointercancel", "lostpointercapture"]) {
    plane.svg.addEventListener(ending, (event) => {
      if (gesture?.pointer !== event.pointerId) return;
      gesture.end?.();
      gesture = null;
      store.commit();
    });
  }
  plane.svg.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && tooltip.hide());
  plane.svg.addEventListener("contextmenu", (event) => event.preventDefault());
}
