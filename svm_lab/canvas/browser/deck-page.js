// The Deck page: choose a deck, arrange it, and play it.

import { tell } from "./adder.js";
import { html, same, set, write } from "./dom.js";
import { Lecture } from "./lecture.js";
import { contentOf, dropped, fileButton } from "./opener.js";
import { prompter } from "./prompter.js";
import { Refusal } from "./requests.js";
import { saveBlob } from "./saver.js";
import { fileOf, Shelf, UNKEPT } from "./shelf.js";
import { LiveSlide } from "./slide.js";
import { limited, slideCard } from "./slide-card.js";

const READY = "ready "; // begins the id of a deck that the host brings
const PLACE = "svm-lab place in a deck";
const UNDO_STEPS = 100;
const EMPTY =
  "This deck has no slides yet. Press “Add to deck” under any picture in the lab, or open a scene file or a figure here.";

/** By name. They outlive the page, as what has been done to them does. @type {Map<string, LiveSlide>} */
const alive = new Map();

export class DeckPage {
  #id = "";
  /** The id that its slides' names begin with. A ready deck's copy goes on with the same slides. */
  #origin = "";
  /** @type {Deck} */
  #deck = { title: "", slides: [] };
  /** Where it was last played. */
  #at = 0;
  /** @type {{id: string, deck: Deck | null, what: string}[]} */
  #past = [];
  #renders = 0;
  #dragged = -1;
  #choice = html("select", { "aria-label": "Deck" });
  #title = html("input", { type: "text", placeholder: "The deck's title", "aria-label": "Title of the deck" });
  #status = html("p", { role: "status", "data-testid": "deck-status" });
  #list = html("ol", { class: "cards-in-order" });
  #withNotes = html("input", { type: "checkbox" });

  /** @param {DeckHost} host */
  constructor(host) {
    this.host = host;
    this.shelf = new Shelf(host.rules);
    this.lecture = new Lecture(
      (at) => this.#rememberPlace(at),
      (at, document) => {
        this.#changeSlide(at, { document });
        this.#render();
        return this.#live;
      },
      host.room,
    );
    /** @param {string} text @param {() => void} act */
    const button = (text, act) =>
      set(html("button", {}, text), {
        onclick: (/** @type {Event} */ { currentTarget }) => Object(currentTarget).ariaDisabled === "true" || act(),
      });
    this.buttons = {
      play: set(
        button("Play", () => this.#play(0)),
        { class: "primary" },
      ),
      resume: button("", () => this.#play(this.#at)),
      notes: button("Notes window", () => prompter.open() || this.#say("The browser has blocked the window.")),
      save: button("Save", () =>
        this.#save((file, name) => saveBlob(new Blob([file], { type: "application/json" }), `${name}.json`)),
      ),
      handout: button("Handout", () =>
        this.#save((file, name) => host.onHandout?.(file, `${name}.pdf`, this.#withNotes.checked)),
      ),
      reset: button("Reset slides", () => this.#reset()),
      undo: button("Undo", () => this.#undo()),
      remove: button("Delete deck", () => this.#removeDeck()),
    };
    const { play, resume, reset, notes, save, handout, undo, remove } = this.buttons;
    const printing = host.onHandout ? [handout, html("label", {}, this.#withNotes, "with notes")] : [];
    const opener = fileButton("Open a deck, or add a scene file or a figure as a slide", (file) => this.#open(file));
    const title = limited(this.#title, host.rules.title, (title) => this.#change("title", { ...this.#deck, title }));
    const fresh = button("New deck", () => this.#adopt({ title: "My deck", slides: [] }));
    const head = html(
      "header",
      {},
      html("div", { class: "row" }, this.#choice, title, fresh, opener, remove),
      html("div", { class: "row" }, play, resume, reset, notes, html("span", { class: "gap" }), undo, save, ...printing),
      this.#status,
    );
    this.element = html("div", { class: "deck" }, head, this.#list, this.lecture.element);
    this.#listen();
    this.#arrive();
  }

  #listen() {
    this.#choice.onchange = () => this.#choose(this.#choice.value);
    this.lecture.element.addEventListener("close", () => this.#refresh());
    const listening = new AbortController();
    /** Another tab has changed a deck. */
    const follow = () => {
      if (!this.element.isConnected) return listening.abort();
      if (same(this.shelf.read(this.#id) ?? this.#deck, this.#deck)) return this.#refresh();
      this.#past = []; // or Undo would take that change away
      this.#choose(this.#id);
    };
    addEventListener("storage", follow, { signal: listening.signal });
    /** @param {Event} event */
    const placeOf = ({ target }) => [...this.#list.children].findIndex((card) => card.contains(/** @type {Node} */ (target)));
    /** @param {DragEvent} event */
    const ondragstart = (event) => {
      this.#dragged = Object(event.target).name === "play" ? placeOf(event) : -1;
      if (this.#dragged >= 0) event.dataTransfer?.setData("application/x-slide", ""); // or Safari does not drag it
    };
    /** @param {DragEvent} event */
    const onDrag = (event) => {
      if (this.#dragged < 0) return;
      event.preventDefault();
      if (event.type === "drop") this.#move(this.#dragged, placeOf(event));
      if (event.type !== "dragover") this.#dragged = -1;
    };
    set(this.#list, { ondragstart, ondragover: onDrag, ondrop: onDrag, ondragend: onDrag });
    this.element.addEventListener("keydown", (event) => event.stopPropagation()); // Streamlit has single-letter shortcuts
  }

  async #arrive() {
    let last = { id: "", at: 0, count: 0 };
    try {
      last = JSON.parse(sessionStorage.getItem(PLACE) ?? "");
    } catch {}
    const [linked, own] = [new URLSearchParams(location.search).get("deck"), this.shelf.inHand];
    const hasGrown = own && this.shelf.read(own)?.slides.length !== last.count;
    const usual = (hasGrown ? own : last.id) || own || READY + this.host.lectures[0][0];
    const isLost = linked !== null && !this.#isReady(READY + linked);
    const id = linked === null || isLost ? usual : READY + linked;
    await this.#choose(id, id === last.id ? last.at : 0);
    if (isLost) this.#say(`There is no deck called “${linked.slice(0, 60)}” here.`);
    const file = dropped.pop();
    if (file) this.#open(file);
  }

  /** @param {string} id */
  #isReady = (id) => this.host.lectures.some(([name]) => READY + name === id);

  /** @param {string} id */
  async #choose(id, at = 0) {
    const own = this.shelf.read(id);
    if (!own && !this.#isReady(id)) return void (await this.#choose(this.shelf.inHand ?? READY + this.host.lectures[0][0]));
    const turn = ++this.#renders;
    try {
      const { deck, stills = [] } = own ? { deck: { state: own } } : await this.host.lecture(id.slice(READY.length));
      if (turn !== this.#renders) return;
      [this.#id, this.#origin, this.#deck, this.#title.value] = [id, id, deck.state, deck.state.title];
      for (const [k, live] of this.#live.entries()) live.picture ??= stills[k];
    } catch (error) {
      return this.#say(reasonOf(error));
    }
    this.#rememberPlace(at);
    this.#say("");
    this.#render();
  }

  /** For a reload. A ready deck also has an address, to give to a class. @param {number} at */
  #rememberPlace(at) {
    this.#at = at;
    const isReady = this.#isReady(this.#id);
    if (!isReady) this.shelf.take(this.#id);
    const address = new URL(location.href);
    if (isReady) address.searchParams.set("deck", this.#id.slice(READY.length));
    else address.searchParams.delete("deck");
    try {
      if (this.element.isConnected && address.href !== location.href) history.replaceState(history.state, "", address);
      const count = this.shelf.read(this.shelf.inHand ?? "")?.slides.length;
      sessionStorage.setItem(PLACE, JSON.stringify({ id: this.#id, at, count }));
    } catch {}
    if (!this.lecture.element.open) this.#refresh();
  }

  /** Two slides of the same Document are still two. */
  get #live() {
    /** @type {Map<string, number>} */
    const seen = new Map();
    return this.#deck.slides.map(({ document }) => {
      const text = JSON.stringify(document);
      const name = `${this.#origin} ${seen.set(text, (seen.get(text) ?? 0) + 1).get(text)} ${text}`;
      const live = alive.get(name) ?? new LiveSlide(document, name, this.host);
      if (!live.frame?.isConnected) live.unload(); // it has gone with an earlier page
      alive.set(name, live);
      return live;
    });
  }

  /** A ready deck is never changed: the first change makes a copy. @param {string} what tells typing in one field from any other change @param {Deck} changed */
  #change(what, changed) {
    const wasReady = this.#isReady(this.#id);
    if (wasReady) this.#id = this.shelf.newId();
    if (wasReady && what !== "title") this.#title.value = this.#unused(changed.title);
    const deck = wasReady ? { ...changed, title: this.#title.value } : changed;
    const [id, last] = [this.#id, this.#past.at(-1)];
    if (!what || what !== last?.what || id !== last.id)
      this.#past = [...this.#past.slice(1 - UNDO_STEPS), { id, deck: this.shelf.read(id), what }];
    this.#deck = deck;
    const isKept = this.shelf.write(id, deck);
    this.#rememberPlace(Math.min(this.#at, deck.slides.length - 1));
    if (!isKept) this.#say(UNKEPT);
    else if (wasReady) this.#say("This is now your own copy. The ready deck is as it was.", "aside");
    else if (!what) this.#say("");
  }

  /** @param {number} at @param {Partial<Slide>} changes */
  #changeSlide(at, changes) {
    const { slides } = this.#deck;
    const typed = "title" in changes || "notes" in changes ? `${Object.keys(changes)} ${at}` : "";
    this.#change(typed, { ...this.#deck, slides: slides.with(at, { ...slides[at], ...changes }) });
  }

  /** @param {Slide[]} slides @param {number} focused the place whose card keeps the focus */
  #arrange(slides, focused) {
    const name = this.#list.querySelector(":focus")?.getAttribute("name");
    this.#change("", { ...this.#deck, slides });
    this.#render();
    /** @type {HTMLElement | null | undefined} */ (
      this.#list.children[focused]?.querySelector(`[name=${name ?? "none"}]`)
    )?.focus();
  }

  /** @param {number} from @param {number} to */
  #move(from, to) {
    const { slides } = this.#deck;
    if (slides[to] && to !== from) this.#arrange(slides.toSpliced(from, 1).toSpliced(to, 0, slides[from]), to);
  }

  /** A title that no deck has yet. @param {string} title */
  #unused(title) {
    const taken = [...this.shelf.ids.map((id) => this.shelf.read(id)?.title), ...this.host.lectures.map(([, each]) => each)];
    const stem = [...title].slice(0, this.host.rules.title - 6).join("");
    for (let [count, next] = [2, title]; ; next = `${stem} (${count++})`) if (!taken.includes(next)) return next;
  }

  /** @param {Deck} opened */
  #adopt(opened) {
    const twin = opened.slides.length && this.shelf.ids.find((id) => same(this.shelf.read(id), opened));
    if (twin) return void this.#choose(twin);
    const deck = { ...opened, title: this.#unused(opened.title) };
    this.#renders++; // a ready deck that is on its way is no longer wanted
    [this.#id, this.#at, this.#title.value] = [this.shelf.newId(), 0, deck.title];
    this.#origin = this.#id;
    this.#change("", deck);
    this.#render();
  }

  async #removeDeck() {
    const [id, deck] = [this.#id, this.#deck];
    this.#past.push({ id, deck, what: "" });
    this.shelf.write(id, null);
    await this.#choose("");
    this.#say("The deck is deleted. Undo brings it back, until you leave this page.", "aside");
  }

  #undo() {
    const last = this.#past.pop();
    if (last) this.shelf.write(last.id, last.deck);
    if (last) this.#choose(last.id);
  }

  /** @param {File} file */
  async #open(file) {
    try {
      const { deck, slide, problem } = await this.host.ask("deck", {
        file: await contentOf(file, this.host.rules.bytes / 2 + 1),
      });
      const { slides } = this.#deck;
      if (problem) throw new Refusal(problem);
      if (deck) this.#adopt(deck.state);
      else if (slides.length >= this.host.rules.slides)
        throw new Refusal(`The deck has ${slides.length} slides, which is the limit.`);
      else if (slide) this.#arrange([...slides, slide], -1);
      if (slide) this.#list.lastElementChild?.scrollIntoView();
    } catch (error) {
      this.#say(`“${file.name}” cannot be opened. ${reasonOf(error)}`);
    }
  }

  /** @param {(file: string, name: string) => void} hand */
  #save(hand) {
    if (this.element.querySelector("header [aria-invalid=true], li [aria-invalid=true]"))
      return this.#say("Shorten the text that is too long first.");
    const words = this.#deck.title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu);
    hand(fileOf(this.#deck, this.host.rules), words?.join("-").slice(0, 60) ?? "deck");
  }

  /** @param {number} at */
  #play(at) {
    this.lecture.play(this.#deck.slides, this.#live, at);
  }

  #reset() {
    for (const live of this.#live) live.reset();
    this.#rememberPlace(0);
    this.#render();
  }

  /** @param {number} at */
  async #edit(at) {
    const live = this.#live[at];
    try {
      await live.prepare();
      if (live.about?.address && live.lacksApp(live.about)) throw new Refusal(live.about.needsApp);
      const document = await live.asPlayed();
      if (this.#isReady(this.#id)) this.#change("", this.#deck);
      this.shelf.lent = { id: this.#id, document: live.document };
      this.host.onEdit(document);
      tell(`This is slide ${at + 1}. When you have changed it, press “Add to deck”.`);
    } catch (error) {
      this.#say(`Slide ${at + 1} cannot be opened. ${reasonOf(error)}`);
    }
  }

  /** @param {string} text */
  #say(text, look = "alert") {
    write(set(this.#status, { class: look }), text);
  }

  /** All but the list, in which the user may be typing. */
  #refresh() {
    /** @param {string} label @param {string[][]} decks */
    const group = (label, decks) =>
      html("optgroup", { label }, ...decks.map(([value, title]) => html("option", { value }, title || "Untitled")));
    const own = this.shelf.ids.map((id) => [id, this.shelf.read(id)?.title ?? ""]);
    const ready = this.host.lectures.map(([name, title]) => [READY + name, title]);
    this.#choice.replaceChildren(...(own.length ? [group("Your decks", own)] : []), group("Ready decks", ready));
    this.#choice.value = this.#id;
    const { play, resume, reset, handout, undo, remove } = this.buttons;
    for (const button of [play, handout]) set(button, { "aria-disabled": !this.#deck.slides.length });
    set(undo, { "aria-disabled": !this.#past.length });
    set(remove, { "aria-disabled": this.#isReady(this.#id) });
    reset.hidden = !this.#live.some(({ played }) => played);
    resume.hidden = this.#at < 1 || this.#at >= this.#deck.slides.length;
    write(resume, `Resume at slide ${this.#at + 1}`);
  }

  async #render() {
    const [turn, { slides }, live] = [++this.#renders, this.#deck, this.#live];
    const cards = slides.map((slide, at) =>
      slideCard(slide, at, slides.length, this.host.rules, {
        change: (changes) => this.#changeSlide(at, changes),
        move: (to) => this.#move(at, to),
        remove: () => this.#arrange(this.#deck.slides.toSpliced(at, 1), Math.min(at, slides.length - 2)),
        play: () => this.#play(at),
        edit: () => this.#edit(at),
      }),
    );
    this.#list.replaceChildren(...(cards.length ? cards.map(({ element }) => element) : [html("li", { class: "empty" }, EMPTY)]));
    set(this.#list, { "aria-busy": true });
    for (const [at, card] of cards.entries()) if (live[at].picture && !live[at].about) card.show(live[at]);
    for (const [at, card] of cards.entries()) {
      const trouble = await live[at].prepare().then(() => "", reasonOf);
      if (turn !== this.#renders || !this.element.isConnected) return;
      card.show(live[at], trouble);
    }
    set(this.#list, { "aria-busy": false });
  }
}

/** @param {unknown} error */
const reasonOf = (error) => (error instanceof Refusal ? error.message : "The server is not answering.");
