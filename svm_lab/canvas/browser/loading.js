// Loads the modules, and says so if any script or style is lost on the way.
// It is written into the page's head, so it is there even when nothing else has arrived.

{
  const PAUSES_MS = [300, 1000, 2000, 4000];

  const notice = document.createElement("div");
  notice.role = "alert";
  notice.style.cssText = `position: fixed; inset: 0.5rem 0.5rem auto; z-index: 2147483647; width: fit-content; margin: auto;
    padding: 0.5rem 1rem; border-radius: 0.5rem; background: #a34700; color: #fff; font: 1rem/2 system-ui, sans-serif`;
  const reload = Object.assign(document.createElement("button"), { textContent: "Reload", onclick: () => location.reload() });
  reload.style.cssText =
    "padding: 0 0.8rem; border: 0; border-radius: 0.4rem; background: #fff; color: #000; font: inherit; cursor: pointer";
  notice.append("Part of this page did not load. Check your connection. ", reload);
  const complain = () => document.documentElement.append(notice); // there may be no body yet

  // Streamlit's bundle, and the parts of it that come when first needed. Only a reload asks for them again.
  addEventListener(
    "error",
    ({ target }) => target instanceof Element && target.matches("script, link[rel=stylesheet]") && complain(),
    { capture: true },
  );
  addEventListener("vite:preloadError", complain);

  // A browser remembers a failed import, so each try is at a new address. The modules come as one
  // graph, none of which runs until all have arrived: so none runs twice.
  /** @returns {Promise<unknown>} */
  async function load(tries = 0) {
    try {
      return await import(new URL(`${tries ? `try-${tries}/` : ""}_canvas/modules.js`, location.href).href);
    } catch (cause) {
      if (tries === PAUSES_MS.length) {
        complain();
        console.error(cause);
        return new Promise(() => {}); // an error would put a stack trace in every component's place
      }
      await new Promise((resume) => setTimeout(resume, PAUSES_MS[tries]));
      return load(tries + 1);
    }
  }
  Object.assign(window, { svmLabModules: load() });
}
