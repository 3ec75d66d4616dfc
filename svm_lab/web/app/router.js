// One user's way through the lab: the page on show, its state, and the link to that in the address bar.

import { can, demoPages, formKinds, pages } from "../contents.js";
import { Address } from "./address.js";
import { N_, tr } from "./language.js";
import { LateChanges } from "./late-changes.js";
import { Observable } from "./observable.js";
import { homeOf, loadPage } from "./page-table.js";
import { BadRequest, Channel, failureText } from "./requests.js";
import { rootOf, written } from "./store.js";
import { Stores } from "./stores.js";

const LINK_PAUSE_MS = 350; // Safari allows 100 changes of the address in 30 seconds
const TOO_LONG = N_("This scene is too large for a link, so the address bar does not hold it. Share has it as a scene file.");

/**
 * @typedef {object} Destination
 * @property {Opened | null} opened none for the course, the Gallery and the Deck page
 * @property {CoursePlace} [place] in the course
 * @property {boolean} [isResumed] the user goes back to a page as they left it, and has opened nothing in it
 * @property {Preset} [preset]
 * @property {string} [problem]
 */

/** @param {string} kind */
const pageOf = (kind) => String(Object.keys(pages).find((page) => pages[page].kinds.includes(kind)));

export class Router extends Observable {
  /** The component that draws the page, once one has arrived. With a `title`, it has its own heading. @type {(Page & {title?: string}) | null} */
  Page = null;
  /** Counts the pages that have been shown. */
  shown = 0;
  kind = "";
  /** @type {CoursePlace} */
  place = {};
  isResumed = false;
  /** The preset whose sentence is on show. @type {(Preset & {state: State}) | null} */
  preset = null;
  problem = "";
  frozen = false;
  /** Whether something that the user has asked for is waiting for Python to start. */
  isHeld = false;
  /** The panel beside the picture. @type {{id: string, label: string, width: number, Content?: () => Markup} | null} */
  drawer = null;
  /** Names a form page's results, and counts its runs. @type {{form: string, revision: number} | null} */
  form = null;

  /** @type {Store | null} */
  #store = null;
  #unsubscribe = () => {};
  #stores;
  #turns = 0;
  #timer = 0;
  #isLinkStale = false;
  /** Whether the problem is that the state has no link. That one outlasts an edit. */
  #isTooLong = false;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {Channel<Opened, string | null>} */
  #tokens = new Channel({
    send: (opened, signal) => this.host.call("token", opened, signal),
    onReply: (token, { state }) => state === (this.#store?.before ?? this.#store?.state) && this.#writeLink(token),
    onError: () => true,
  });

  /** @param {Host} host */
  constructor(host) {
    super();
    this.host = host;
    this.address = new Address(host);
    this.page = this.address.read().page;
    this.#stores = new Stores(host);
    addEventListener("popstate", ({ isTrusted }) => isTrusted && this.#followAddress("back"));
  }

  get store() {
    return /** @type {Store} */ (this.#store);
  }

  get isForm() {
    return formKinds.includes(this.kind);
  }

  get isPresenting() {
    return Boolean(this.#store?.scene.view.present);
  }

  /** @returns {Opened} */
  get opened() {
    return { kind: this.kind, state: this.store.state };
  }

  /**
   * What the user asks for takes effect in its order. While Python starts, no gesture may get ahead of it.
   * @template T @param {() => Promise<T>} act
   */
  inOrder(act) {
    const done = this.#queue.then(act);
    /** @type {Promise<unknown>} */
    const queue = done.catch(() => {}).then(() => queue === this.#queue && this.#hold(false));
    this.#queue = queue;
    if (this.host.isStarting()) this.#hold(true);
    return done;
  }

  /** Has Python change the state, in the user's order. @type {LateChanges["change"]} */
  change(find) {
    return (this.store.lateChanges ?? new LateChanges(this.store, (act) => this.inOrder(act))).change(find);
  }

  /** @param {boolean} isHeld */
  #hold(isHeld) {
    if (isHeld === this.isHeld) return;
    this.isHeld = isHeld;
    this.announce();
  }

  arrive() {
    return this.#followAddress(this.#stores.isReload ? "reload" : "link");
  }

  /** @param {"link" | "reload" | "back"} how Forward is as Back */
  async #followAddress(how) {
    const { page, token, place } = this.address.read();
    this.#isLinkStale = false; // the entry that it belonged to is gone
    /** @returns {Promise<Destination>} */
    const find = async () => {
      if (page === "course") return { opened: null, place, isResumed: how === "back" };
      const namesNoDemo = token === null && demoPages.includes(page) && (how === "link" || !this.#stores.has(page));
      if (namesNoDemo) return { opened: null, place: await homeOf(page) };
      if (token === null || how === "reload") return { opened: await this.#stores.ofPage(page), isResumed: true };
      try {
        return { opened: await this.host.call("open", { token, can }) };
      } catch (error) {
        if (!(error instanceof BadRequest)) throw error;
        return {
          opened: await this.#stores.ofPage(page),
          isResumed: true,
          problem: tr("This link cannot be opened. {reason}", { reason: error.message }),
        };
      }
    };
    if ((await this.#turn(page, "replaceState", find)) && how === "back") this.#stores.looksBack();
  }

  /** @param {string} page @param {CoursePlace} [place] */
  goTo(page, place) {
    if (page === "course") return this.#turn(page, "pushState", async () => ({ opened: null, place: place ?? {} }));
    const find = async () => ({ opened: await this.#stores.ofPage(page), isResumed: true });
    return this.#turn(page, page === this.page ? "replaceState" : "pushState", find);
  }

  /** Turns the page without loading another, so Python goes on running. @param {MouseEvent} event @param {string} page @param {CoursePlace} [place] */
  followLink(event, page, place) {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return; // for a new tab
    event.preventDefault();
    this.goTo(page, place);
  }

  /** The course's files have changed, or the language has. The user keeps their place and their state. */
  showAgain() {
    this.#followAddress(this.page === "course" ? "back" : "reload");
  }

  /** The reader has scrolled to another section. @param {CoursePlace} place */
  notePlace(place) {
    if (this.address.read().place.chapter === place.chapter) this.address.write("course", null, "replaceState", place);
  }

  /** To a step or a kind of page as it was left, in the mode that is on show. @param {string} kind @param {string} step */
  turnTo(kind, step) {
    const { isPresenting } = this;
    return this.#turn(pageOf(kind), "pushState", async () => {
      const { state } = await (step ? this.#stores.ofStep(kind, step) : this.#stores.ofKind(kind));
      return { opened: { kind, state: written(state, [...rootOf(state), "view", "present"], isPresenting) }, isResumed: true };
    });
  }

  /** Turns to a state's page. @param {Replies["start"] | Promise<Replies["start"]>} reply */
  open(reply) {
    Promise.resolve(reply).catch(() => {}); // it may fail before its turn, when the user is told
    return this.#turn(this.page, "pushState", async () => {
      const { kind, state, preset } = await reply;
      return { opened: { kind, state }, preset };
    });
  }

  /**
   * Of several turns in quick succession, only the last arrives. Resolves to whether this one did.
   * @param {string} page unless the state belongs to another
   * @param {"pushState" | "replaceState"} how @param {() => Promise<Destination>} find
   */
  async #turn(page, how, find) {
    const turn = ++this.#turns;
    try {
      const destination = await this.#queue.then(find);
      const kind = destination.opened?.kind ?? "";
      if (kind) page = pageOf(kind);
      if (destination.place) page = "course";
      const Page = await loadPage(page, kind, destination.place ?? {}, this.host);
      if (turn !== this.#turns) return false;
      // Back must not undo the last edit. A form page's may be one that the browser has yet to hear of.
      if (how === "pushState" && (this.#isLinkStale || this.isForm)) this.address.write(this.page, null);
      if (how === "pushState" || page !== this.address.read().page) this.address.write(page, null, how, destination.place);
      this.#show(page, Page, destination);
      return true;
    } catch (error) {
      if (turn === this.#turns) await this.#recover(error, page);
      return false;
    }
  }

  /** A host that has been updated under this tab lacks the old files. The page itself then brings the new ones. @param {unknown} error @param {string} page */
  async #recover(error, page) {
    const address = this.address.of(page);
    const isServed = () =>
      fetch(address, { cache: "no-cache" }).then(
        ({ ok }) => ok,
        () => false,
      );
    if (!this.Page) dispatchEvent(new CustomEvent("svm-lab:lost", { detail: error }));
    else if (!(error instanceof BadRequest || this.host.mustNotReload) && (await isServed())) location.assign(address);
    else this.complain(failureText(error));
  }

  /** @param {string} page @param {Page} Page @param {Destination} destination */
  #show(page, Page, { opened, preset, place = {}, isResumed = false, problem = "" }) {
    this.#unsubscribe();
    this.#store?.commit(); // stops a player
    Object.assign(this, {
      page,
      Page,
      place,
      isResumed,
      kind: opened?.kind ?? "",
      frozen: false,
      drawer: null,
      form: null,
      problem: "",
    });
    this.shown++;
    scrollTo(0, 0);
    this.preset = preset && opened ? { ...preset, state: opened.state } : null;
    this.#store = opened && this.#stores.take(opened);
    if (this.#store) this.#unsubscribe = this.#store.subscribe(() => this.store.moving || this.changed());
    this.host.onTurn?.();
    this.changed();
    this.complain(problem);
  }

  /** A gesture has ended, or the state has changed in some other way. */
  changed() {
    this.#stores.keep();
    this.#isLinkStale = Boolean(this.#store);
    clearTimeout(this.#timer);
    // A reload would send the address to the web host, so it never holds points from a user's table.
    const isPrivate = Boolean(this.#store?.scene.data?.table);
    if (isPrivate) this.address.write(this.page, null);
    else if (this.#store) {
      const { opened } = this; // after the pause, the next gesture may be half done
      this.#timer = setTimeout(() => this.#tokens.send(opened), LINK_PAUSE_MS);
    }
    const stands = this.#isTooLong && !isPrivate;
    this.complain(stands ? this.problem : "", stands);
  }

  /** @param {string} problem @param {boolean} isTooLong */
  complain(problem, isTooLong = false) {
    this.problem = problem;
    this.#isTooLong = isTooLong;
    this.announce();
  }

  /** @param {Router["drawer"]} drawer null closes it */
  openDrawer(drawer) {
    this.drawer = drawer;
    this.announce();
  }

  /** @param {string | null} token none if the state is too large */
  #writeLink(token) {
    if (this.page !== this.address.read().page) return;
    this.address.write(this.page, token);
    this.#isLinkStale = false;
    this.#stores.keep();
    if (!token || this.#isTooLong) this.complain(token ? "" : tr(TOO_LONG), !token);
  }
}
