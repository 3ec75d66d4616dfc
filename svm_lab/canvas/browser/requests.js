// Asking `shell/server.py`. One request is in flight, and only the latest wish waits behind it:
// a queue of every pointer move would leave a slow solver ever further behind.

const RETRY_MS = 1000;
const PATIENCE_MS = 20000;

export class Channel {
  #waiting = null;
  #busy = false;

  /**
   * @param {string} route
   * @param {(answer: any, question: any) => void} onAnswer
   * @param {(message: string) => boolean} onTrouble returns whether to keep trying
   */
  constructor(route, onAnswer, onTrouble = () => false) {
    Object.assign(this, { url: new URL(route, import.meta.url), onAnswer, onTrouble });
  }

  get idle() {
    return !this.#busy;
  }

  async ask(question) {
    this.#waiting = question;
    if (this.#busy) return;
    this.#busy = true;
    const answer = await this.#send();
    this.#busy = false;
    if (this.#waiting) this.ask(this.#waiting); // the server works while the browser paints
    if (answer) this.onAnswer(answer.value, question);
  }

  async #send() {
    const question = this.#waiting;
    this.#waiting = null;
    try {
      const response = await fetch(this.url, {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(question),
        signal: AbortSignal.timeout(PATIENCE_MS),
      });
      if (response.ok) return { value: await response.json() };
      if (response.status !== 400) throw new Error(response.statusText);
      this.onTrouble(await response.text());
    } catch {
      if (this.onTrouble("The server is not answering. Your points are safe here; trying again…")) {
        this.#waiting ??= question;
        await new Promise((resume) => setTimeout(resume, RETRY_MS));
      }
    }
    return null;
  }
}
