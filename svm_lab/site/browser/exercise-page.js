// Exercises: seeded problems, and a checker that names the mistake.

import answerForm from "../../canvas/browser/attempt.js";
import { html, same, set, whenChanged, write } from "../../canvas/browser/dom.js";
import { Channel } from "../../canvas/browser/requests.js";
import single from "../../canvas/browser/single.js";
import { read } from "../../canvas/browser/store.js";
import { fileOpener } from "./actions.js";
import { howToType } from "./contents.js";
import { Menu } from "./menu.js";
import { mount } from "./mount.js";
import { prose } from "./parts.js";
import { dropDown } from "./popover.js";

/** @type {Attempt} */
const BLANK = { typed: {}, checked: false, hinted: false, solved: false };
/** By problem. The form itself keeps what is typed over a reload. @type {Map<string, Attempt>} */
const attempts = new Map();

/** @param {State} state */
const nameOf = (state) => `${read(state, ["topic"])} ${read(state, ["seed"])}`;

function writing(look = "") {
  const element = html("div", { class: look });
  return {
    element,
    show: whenChanged((/** @type {string} */ markup) => element.replaceChildren(...(markup ? [prose(markup)] : []))),
  };
}

/** @param {Visit} visit @param {AbortSignal} signal ends with the page @returns {Page} */
export function exercisePage(visit, signal) {
  const { store } = visit;
  let shownName = "";
  const form = mount(answerForm, (_, { name, typed, checked }) => change(name, { typed, checked }));
  const picture = mount(single);
  picture.element.className = "picture";
  const [question, hint, under, beside] = [writing("question"), writing("aside"), writing(), writing()];
  const remark = html("p", { class: "quiet" });
  const offerHint = html("button", { hidden: "", onclick: () => change(shownName, { hinted: true }) }, "Hint");
  const offerSolution = html("button", { hidden: "", onclick: () => change(shownName, { solved: true }) }, "Worked solution");
  const exporting = dropDown(visit, "Export", "export");
  const left = [question.element, form.element, hint.element, offerHint, offerSolution, under.element];
  const element = html(
    "div",
    { class: "exercise" },
    html("div", {}, new Menu(visit, "exercise").element, ...left),
    html("div", {}, picture.element, beside.element, remark),
  );

  /** @param {SiteAnswers["problem"]} shown @param {SiteQuestions["problem"]} asked */
  function show(shown, { state, attempt: { typed, checked, hinted, solved } = BLANK }) {
    if (signal.aborted) return;
    shownName = nameOf(state);
    question.show(shown.question);
    hint.show(shown.hint);
    under.show(shown.picture ? shown.solution : "");
    beside.show(shown.picture ? "" : shown.solution);
    write(remark, shown.remark);
    const hasEarned = hinted || Boolean(shown.verdict?.right);
    [offerHint.hidden, offerSolution.hidden] = [solved || hasEarned, solved || !hasEarned];
    picture.element.hidden = exporting.element.hidden = !shown.picture;
    if (shown.picture) picture.show({ picture: shown.picture, present: false, listens: false });
    exporting.menu.choices.solved = solved;
    form.show({ name: shownName, fields: shown.fields, heard: { name: shownName, typed, checked }, verdict: shown.verdict });
    set(element, { "aria-busy": !channel.idle });
  }

  /** @type {Channel<SiteQuestions["problem"], SiteAnswers["problem"]>} */
  const channel = new Channel({
    send: (body) => visit.askOfLatest("problem", body),
    onAnswer: show,
    onTrouble: (text) => Boolean(visit.complain(text)),
  });
  const askIfNew = whenChanged((/** @type {SiteQuestions["problem"]} */ body) => {
    set(element, { "aria-busy": true });
    channel.ask(body);
  });

  function refresh() {
    const attempt = attempts.get(nameOf(store.state)) ?? BLANK;
    askIfNew({ ...visit.opened, attempt: same(attempt, BLANK) ? undefined : attempt });
  }

  /** @param {string} name @param {Partial<Attempt>} changes */
  function change(name, changes) {
    attempts.set(name, { ...(attempts.get(name) ?? BLANK), ...changes });
    refresh();
  }

  visit.watchers.push(refresh);
  const advice = set(prose(howToType), { class: "text quiet" });
  return { element, bar: [advice, fileOpener(visit), exporting.element, dropDown(visit, "Share", "share").element] };
}
