// The address bar: which page it names, and which state.

import { home, pages } from "../contents.js";
import { fixedLanguage, LANGUAGE_PARAMETER } from "./language.js";
import { fixedTheme, THEME_PARAMETER } from "./theme-choice.js";

const embed = new URLSearchParams(location.search).get("embed");
/** A whole page, without the navigation. */
export const isEmbedded = embed === "true";
export const isFigureAlone = embed === "figure";
/** A form page on a slide lies in a frame of this name. */
export const isSlide = window.name === "slide";

/** How the browser came to this document: "navigate", "reload" or "back_forward". */
export function navigationType() {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return navigation?.type;
}

export class Address {
  /** @param {Host} host */
  constructor(host) {
    this.host = host;
  }

  /** @param {string} page @param {CoursePlace} place in the course */
  of(page, place = {}) {
    const address = new URL(this.host.pathOf(page), this.host.root);
    const query = { ...place, [LANGUAGE_PARAMETER]: fixedLanguage() };
    for (const [name, value] of Object.entries(query)) if (value) address.searchParams.set(name, value);
    return address.href;
  }

  /** An unknown name stands for the first page. A host that has only one file names the page in the query. */
  read() {
    const query = new URLSearchParams(location.search);
    const name = query.get("page") ?? location.pathname.slice(this.host.root.pathname.length).split("/")[0];
    const place = { chapter: query.get("chapter") ?? "", section: query.get("section") ?? "" };
    return { page: Object.hasOwn(pages, name) ? name : home, token: query.get("scene"), place };
  }

  /** @param {string} page @param {string | null} token @param {"pushState" | "replaceState"} how @param {CoursePlace} place */
  write(page, token, how = "replaceState", place = {}) {
    const address = new URL(this.of(page, place));
    if (token) address.searchParams.set("scene", token);
    if (isEmbedded) address.searchParams.set("embed", "true");
    if (fixedTheme) address.searchParams.set(THEME_PARAMETER, `${fixedTheme}_theme`);
    if (address.href === location.href && how === "replaceState") return;
    try {
      History.prototype[how].call(history, null, "", address); // a host may have taken `history`'s own from other scripts
    } catch {} // Safari allows only so many a minute
  }
}
