// Asking the app's server: see `shell/server.py`.

import { Refusal } from "./requests.js";
import { Socket } from "./socket.js";

const PATIENCE_MS = 20000;

const socket = new Socket(() => new WebSocket(new URL("gesture", import.meta.url).href.replace(/^http/, "ws")));

/** @type {Host["ask"] & DeckHost["ask"]} */
export const ask = async (/** @type {string} */ question, /** @type {any} */ body) => {
  const quick = question === "probe" || body.moving ? await socket.ask([question, body]) : undefined;
  return quick === undefined ? post(question, body) : quick;
};

/** @param {string} path from this module's folder @param {unknown} body */
export async function post(path, body) {
  const response = await fetch(new URL(path, import.meta.url), {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  if (response.ok) return response.json();
  throw response.status === 400 ? new Refusal(await response.text()) : new Error(response.statusText);
}
