// A lesson's title, its choice of step, and the step's text and "try this" buttons.

import { html, set, whenChanged } from "./dom.js";
import { Channel, pause } from "./requests.js";
import { presser } from "./tries.js";

const FONT_PATIENCE_MS = 2000;

// A font that is declared inside a shadow root has no effect.
const font = new FontFace("SVM Lab maths", `url("${new URL("maths.woff2", import.meta.url)}")`);
document.fonts.add(font);

/** The file that `canvas/lessons.py` writes. @param {string} kind @returns {Promise<Outline>} */
async function fetchOutline(kind) {
  // Or the text would jump. Without the font, the system's will do.
  const fontSettled = Promise.race([font.load().catch(() => {}), pause(FONT_PATIENCE_MS)]);
  const response = await fetch(new URL(`${kind}.json`, import.meta.url));
  await fontSettled;
  return response.json();
}

export class Teaching {
  #steps = html("div", { class: "steps", role: "radiogroup", "aria-label": "Step" });
  #title = html("h1");
  #text = html("div", { class: "text", id: "text" });
  #tries = html("div", { class: "tries", id: "tries", role: "group", "aria-label": "Try this" });
  /** @type {Outline | undefined} */
  #outline;
  #press;
  #labels;
  element;

  /** @param {Store} store @param {Host} host @param {(message: string) => boolean} onTrouble @param {() => void} onReady */
  constructor(store, { kind, ask }, onTrouble, onReady) {
    this.store = store;
    const question = (pressed = "") => ({ kind, state: store.state, others: store.others, pressed });
    this.#press = presser(store, (label) => ask("tries", question(label)), onTrouble);
    /** @type {Channel<Questions["tries"], Answers["tries"]>} */
    const channel = new Channel({
      send: (body) => ask("tries", body),
      onAnswer: ({ labels }, { state }) => state.step === store.state.step && this.#showTries(labels),
    });
    this.#labels = () => channel.ask(question());

    const reset = () => this.#outline && store.setUp(this.#outline.steps[String(store.state.step)].start);
    this.element = html(
      "section",
      { class: "teaching", "aria-label": "Lesson", hidden: "" },
      this.#title,
      this.#steps,
      opener("Text", this.#text),
      this.#text,
      opener("Try this", this.#tries),
      html("span", { class: "lead" }, "Try this"),
      html("button", { class: "reset", title: "Start this step again", onclick: reset }, "Reset"),
      this.#tries,
    );
    /** @param {Outline} outline */
    const onAnswer = (outline) => {
      this.#build(outline);
      onReady();
    };
    new Channel({ send: fetchOutline, onAnswer, onTrouble }).ask(kind);
  }

  get ready() {
    return Boolean(this.#outline);
  }

  /** @param {Outline} outline */
  #build(outline) {
    this.#outline = outline;
    this.#title.textContent = outline.title;
    for (const [value, { title, start }] of Object.entries(outline.steps)) {
      const radio = html("input", { type: "radio", name: "step", value, onchange: () => this.store.turnTo(start) });
      this.#steps.append(html("label", {}, radio, title));
    }
    this.element.hidden = false;
    this.refresh();
  }

  refresh() {
    const { state, scene, others } = this.store;
    if (!this.#outline) return;
    this.#showStep(this.#outline.steps[String(state.step)]);
    this.#fold(scene.view.present);
    if (others.length) this.#labels(); // another step may have points to lend
  }

  #showStep = whenChanged((/** @type {Step} */ step) => {
    for (const radio of this.#steps.querySelectorAll("input")) radio.checked = radio.value === step.start.step;
    this.#text.innerHTML = step.html; // the only markup, and it is the lesson's own
    this.#showTries(step.tries);
  });

  /** A button that stays keeps its element, and so its focus and a press that has begun. */
  #showTries = whenChanged((/** @type {string[]} */ labels) => {
    const old = [...this.#tries.querySelectorAll("button")];
    const kept = old.filter(({ value }, i) => value === labels[i]);
    for (const button of old) if (!kept.includes(button)) button.remove();
    labels.forEach((value, i) => {
      if (old[i]?.value === value) return;
      const onclick = () => {
        if (this.#tries.popover) this.#tries.hidePopover();
        this.#press(value);
      };
      this.#tries.insertBefore(html("button", { value, onclick }, `→ ${value}`), this.#tries.children[i] ?? null);
    });
  });

  /** In Present mode all is on one line, from which the text and the tries drop down. */
  #fold = whenChanged((/** @type {boolean} */ present) => {
    this.element.classList.toggle("folded", present);
    for (const part of [this.#text, this.#tries]) set(part, { popover: present ? "" : null });
  });
}

/** @param {string} label @param {HTMLElement} popover */
function opener(label, popover) {
  const button = html("button", { class: "drop", popovertarget: popover.id }, label);
  return set(button, { onclick: () => popover.style.setProperty("--below", `${button.getBoundingClientRect().bottom}px`) });
}
