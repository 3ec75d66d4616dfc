// Building elements. Text always goes in as text, never as markup.

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, any>} attributes `onclick` and the like are listeners; null removes one
 * @returns {E}
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value == null) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
  return element;
}

/** @typedef {(tag: string, attributes?: Record<string, any>, ...children: (Node|string)[]) => any} Builder */

/** @param {string} namespace @returns {Builder} */
const builder = (namespace) => (tag, attributes = {}, ...children) => {
  const element = set(document.createElementNS(namespace, tag), attributes);
  element.append(...children);
  return element;
};

export const html = builder("http://www.w3.org/1999/xhtml");
export const svg = builder("http://www.w3.org/2000/svg");

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @param {unknown} a @param {unknown} b */
export const same = (a, b) => a === b || JSON.stringify(a) === JSON.stringify(b);

/** A function that calls `act` only when its argument differs from the last one. @param {(value: any) => void} act */
export function whenChanged(act) {
  let last;
  return (value) => {
    const text = JSON.stringify(value);
    if (text !== last) act(value);
    last = text;
  };
}
