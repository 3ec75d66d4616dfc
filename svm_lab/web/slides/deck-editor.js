// The state of the Deck page: the deck on show, the changes to it, and the lecture if it is being played.

import { navigationType } from "../app/address.js";
import { N_, tr } from "../app/language.js";
import { Observable } from "../app/observable.js";
import { contentOf, dropped } from "../app/open-file.js";
import { BadRequest } from "../app/requests.js";
import { tabStorage } from "../app/storage.js";
import { same } from "../blocks/dom.js";
import { can, deckRules, lectures } from "../contents.js";
import { bookmark, placeOfBookmark } from "./bookmark.js";
import { Lecture } from "./lecture.js";
import { liveSlides, reasonOf } from "./live-slide.js";
import { showToast } from "./toast.js";
import { keepWords } from "./words.js";

const READY = "ready "; // begins the id of a deck that the host brings
const PLACE = "place in a deck";
const UNDO_STEPS = 100;
const FULL = N_("The deck has {count} slides, which is the limit.");

export const READY_DECKS = lectures.map(([name, title]) => ({ id: READY + name, title }));
const READY_TITLES = READY_DECKS.map(({ title }) => title);
/** @param {string} id */
const isReady = (id) => READY_DECKS.some((deck) => deck.id === id);

export class DeckEditor extends Observable {
  /** Empty until the first deck has arrived. */
  id = "";
  /** The id that its slides' names begin with. A ready deck's copy goes on with the same slides. */
  origin = "";
  /** @type {Deck} */
  deck = { title: "", slides: [] };
  /** @type {LiveSlide[]} */
  live = [];
  /** Where it was last played. */
  at = 0;
  /** @type {Lecture | null} */
  lecture = null;
  status = { text: "", look: "alert" };
  /** The card, and the id of the control in it, that is to get the focus. @type {{at: number, id: string} | null} */
  focus = null;
  /** The place of the slide whose text is being edited, or -1. */
  writing = -1;
  /** Each change, with the deck before and after it. @type {{id: string, before: Deck | null, after: Deck | null, field: string}[]} */
  past = [];
  /** Counts the decks that have been chosen, so that only the last arrives. */
  #choices = 0;

  /** @param {Router} router @param {DeckStore} decks @param {Rooms | null} rooms @param {AbortSignal} lifetime the page's */
  constructor(router, decks, rooms, lifetime) {
    super();
    this.router = router;
    this.host = router.host;
    this.decks = decks;
    this.rooms = rooms;
    this.lifetime = lifetime;
    const unsubscribe = decks.subscribe(() => this.#show(decks.read(this.id) ?? this.deck));
    lifetime.addEventListener("abort", unsubscribe);
  }

  get isReady() {
    return isReady(this.id);
  }

  /** A deck that a site publishes can only be played. */
  get isPlayer() {
    return Boolean(this.host.published) && this.isReady;
  }

  get mayCopy() {
    return this.isPlayer && this.host.published?.mayCopy.includes(this.id.slice(READY.length));
  }

  /** Shows the deck that the address names, or that has just been added to, or that was last on show. A reload resumes a lecture. */
  async arrive() {
    const last = { id: "", at: 0, count: 0, ...tabStorage.readJson(PLACE) };
    const wasPlaying = last.lecture && this.router.shown === 1 && navigationType() !== "navigate";
    const linked = new URLSearchParams(location.search).get("deck");
    const isLost = linked !== null && !isReady(READY + linked);
    const { currentId } = this.decks;
    let id = last.id;
    if (linked !== null && !isLost) id = READY + linked;
    else if (!wasPlaying && currentId && this.decks.read(currentId)?.slides.length !== last.count) id = currentId;

    await this.choose(id, id === last.id ? last.at : 0);
    if (wasPlaying && this.id === last.id) this.play(last.at, last.lecture.isAsking);
    if (isLost) this.say(tr("There is no deck called “{name}” here.", { name: linked.slice(0, 60) }));
    const file = dropped.pop();
    if (file) this.open(file);
  }

  /** @param {string} id if there is no such deck, another is shown @returns {Promise<void>} */
  async choose(id, at = 0) {
    const own = this.decks.read(id);
    if (!own && !isReady(id)) return this.choose(this.decks.currentId ?? READY_DECKS[0].id);
    const choice = ++this.#choices;
    try {
      const ready = own ? {} : await this.host.call("deck", { lecture: id.slice(READY.length) });
      if (choice !== this.#choices) return;
      const deck = own ?? /** @type {DeckFile} */ (ready.deck).state;
      for (const [k, words] of ready.words?.entries() ?? []) keepWords(deck.slides[k], words);
      if (id !== this.id || deck.slides.length !== this.deck.slides.length) this.writing = -1;
      Object.assign(this, { id, origin: id });
      this.#show(deck);
      for (const [k, live] of this.live.entries()) live.still = ready.stills?.[k];
      this.rememberPlace(at);
      this.say("");
    } catch (error) {
      this.say(reasonOf(error));
    }
  }

  /** @param {Deck} deck */
  #show(deck) {
    this.deck = deck;
    this.live = liveSlides(this.origin, deck.slides, this.host);
    this.announce();
  }

  /** @param {string} text */
  say(text, look = "alert") {
    this.status = { text, look };
    this.announce();
  }

  /** For a reload. A ready deck also has an address, to give to a class. @param {number} at */
  rememberPlace(at) {
    this.at = at;
    if (this.lifetime.aborted) return;
    if (!this.isReady) this.decks.makeCurrent(this.id);
    const count = this.decks.read(this.decks.currentId ?? "")?.slides.length;
    const lecture = this.lecture && { isAsking: this.lecture.isAsking };
    tabStorage.write(PLACE, JSON.stringify({ id: this.id, at, count, lecture }));
    const address = new URL(location.href);
    if (this.isReady) address.searchParams.set("deck", this.id.slice(READY.length));
    else address.searchParams.delete("deck");
    if (address.href !== location.href && this.router.page === "deck") history.replaceState(null, "", address);
  }

  /**
   * A ready deck is never changed: the first change makes a copy.
   * @param {Partial<Deck>} changes @param {string} field names the one being typed in, since typing is one undo step
   */
  change(changes, field = "") {
    const deck = { ...this.deck, ...changes };
    const wasReady = this.isReady;
    if (wasReady) this.id = this.decks.newId();
    if (wasReady && field !== "title") deck.title = this.decks.unusedTitle(deck.title, READY_TITLES);
    const { id } = this;
    const before = this.decks.read(id);
    const last = this.past.at(-1);
    if (field && field === last?.field && id === last.id && same(before, last.after)) last.after = deck;
    else this.past = [...this.past.slice(1 - UNDO_STEPS), { id, before, after: deck, field }];
    this.decks.write(id, deck);
    this.#show(deck);
    this.rememberPlace(Math.min(this.at, deck.slides.length - 1));
    if (wasReady) this.say(tr("This is now your own copy. The ready deck is as it was."), "aside");
    else if (!field) this.say("");
  }

  /** @param {number} at @param {Partial<Slide>} changes */
  changeSlide(at, changes) {
    const { slides } = this.deck;
    const isTyped = Object.values(changes).every((value) => typeof value === "string");
    const field = isTyped ? `${Object.keys(changes)} ${at}` : "";
    this.change({ slides: slides.with(at, { ...slides[at], ...changes }) }, field);
  }

  /** @param {number} from @param {number} to @param {string} [id] of the control that keeps the focus */
  moveSlide(from, to, id) {
    const { slides } = this.deck;
    if (!slides[to] || to === from) return;
    if (id) this.focus = { at: to, id };
    this.writing = this.writing === from ? to : -1;
    this.change({ slides: slides.toSpliced(from, 1).toSpliced(to, 0, slides[from]) });
  }

  /** @param {number} at */
  removeSlide(at) {
    const slides = this.deck.slides.toSpliced(at, 1);
    this.focus = { at: Math.min(at, slides.length - 1), id: "remove-slide" };
    this.writing = -1;
    this.change({ slides });
  }

  addTextSlide() {
    const { slides } = this.deck;
    const at = slides.length;
    if (slides.length >= deckRules.slides) return this.say(tr(FULL, { count: slides.length }));
    this.focus = { at, id: "slide-title" };
    this.writing = at;
    this.change({ slides: [...slides, { title: "", notes: "", question: false, document: null }] });
  }

  /** On closing, it drops the images that the text no longer names. @param {number} at */
  toggleTextEditor(at) {
    const slide = this.deck.slides[this.writing];
    const images = Object.entries(slide?.images ?? {});
    const typed = `${slide?.text} ${slide?.answer}`;
    const named = images.filter(([name]) => typed.includes(name) || typed.includes(encodeURI(name)));
    if (named.length < images.length) this.changeSlide(this.writing, { images: Object.fromEntries(named) });
    this.writing = this.writing === at ? -1 : at;
    this.focus = { at, id: "slide-text" };
    this.announce();
  }

  /** Opens it in its own page. @param {number} at */
  async editSlide(at) {
    const live = this.live[at];
    const mark = bookmark(this.deck.slides, at);
    try {
      await live.prepare();
      if (!live.about) throw live.error;
      if (live.about.address && live.lacksApp) throw new BadRequest(live.about.needsApp);
      const document = await live.asPlayed();
      if (this.isReady) this.change({});
      this.decks.edited = { id: this.id, mark };
      this.router.open(this.host.call("open", { document, can }));
      showToast(tr("This is slide {number}. When you have changed it, choose “Add to deck” under “Teach”.", { number: at + 1 }));
    } catch (error) {
      this.say(tr("Slide {number} cannot be opened. {reason}", { number: at + 1, reason: reasonOf(error) }));
    }
  }

  /**
   * Writes what was done in a lecture into its slide, wherever that now is. Returns the slide, if it was kept.
   * @param {Bookmark} mark @param {Stored} document @returns {Promise<LiveSlide | undefined>}
   */
  async keepChanges(mark, document) {
    await this.decks.sync();
    this.#show(this.decks.read(this.id) ?? this.deck);
    const { slides } = this.deck;
    let at = placeOfBookmark(slides, mark);
    if (at >= 0) this.changeSlide(at, { document });
    else if (slides.length < deckRules.slides) {
      at = slides.length;
      this.change({ slides: [...slides, { ...mark.slide, document }] });
      this.say(
        tr("The slide that you kept had been changed or removed in another tab, so it is now slide {number}.", {
          number: at + 1,
        }),
        "aside",
      );
    } else this.say(tr("The changes are not kept: the slide was changed or removed in another tab, and the deck is full."));
    return this.live[at];
  }

  resetSlides() {
    for (const live of this.live) live.reset();
    this.rememberPlace(0);
    this.#show(this.deck);
  }

  /** Makes it one of the user's decks, unless they have the very same. @param {Deck} deck */
  addDeck(deck) {
    const twin = deck.slides.length && this.decks.ids.find((id) => same(this.decks.read(id), deck));
    if (twin) return void this.choose(twin);
    this.#choices++;
    const id = this.decks.newId();
    Object.assign(this, { id, origin: id, at: 0, writing: -1 });
    this.change({ ...deck, title: this.decks.unusedTitle(deck.title, READY_TITLES) });
  }

  async deleteDeck() {
    if (this.isReady) return;
    this.past.push({ id: this.id, before: this.deck, after: null, field: "" });
    this.decks.write(this.id, null);
    await this.choose("");
    this.say(tr("The deck is deleted. Undo brings it back, until you leave this page."), "aside");
  }

  undo() {
    const last = this.past.pop();
    if (!last) return;
    if (same(this.decks.read(last.id), last.after)) {
      this.decks.write(last.id, last.before);
      this.choose(last.id);
    } else {
      this.past = this.past.filter(({ id }) => id !== last.id);
      this.say(tr("That cannot be undone, because the deck has since been changed in another tab."));
    }
  }

  /** A deck's file opens as a deck. A scene file or a figure is added as a slide. @param {File} file */
  open = async (file) => {
    try {
      const { deck, slide, problem } = await this.host.call("deck", { file: await contentOf(file, deckRules.bytes / 2 + 1) });
      if (problem) throw new BadRequest(problem);
      if (slide) this.#addSlide(slide);
      if (!deck) return;
      this.addDeck(deck.state);
      this.markSaved();
    } catch (error) {
      this.say(tr("“{name}” cannot be opened. {reason}", { name: file.name, reason: reasonOf(error) }));
    }
  };

  /** @param {Slide} slide */
  #addSlide(slide) {
    const { slides } = this.deck;
    if (this.isPlayer || !this.id) return this.addDeck({ title: tr("My deck"), slides: [slide] });
    if (slides.length >= deckRules.slides) throw new BadRequest(tr(FULL, { count: slides.length }));
    this.focus = { at: slides.length, id: "play-from" };
    this.change({ slides: [...slides, slide] });
  }

  markSaved() {
    if (!this.isReady) this.decks.markSaved(this.id);
    this.announce();
  }

  /** @param {number} at @param {boolean} mayAsk false opens a question with its answer */
  play(at, mayAsk = true) {
    if (!this.deck.slides.length) return;
    this.lecture = new Lecture(this);
    this.lecture.goTo(at, mayAsk);
    this.announce();
  }

  stop() {
    this.lecture = null;
    this.focus = { at: this.at, id: "play-from" };
    this.rememberPlace(this.at);
    this.announce();
  }
}
