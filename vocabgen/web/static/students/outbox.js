// Changes wait here, in the browser's storage too, until the server says that it has them.

const RETRY_MS = 2000;
const TIMEOUT_MS = 10000;

export class Outbox {
  // `told` hears each receipt, or {problem} with "offline" or the server's message.
  constructor({ url, proof, attempt, elapsed }, told) {
    Object.assign(this, { url, proof, told, key: `vocabgen-${attempt}`, finish: false });
    this.origin = Date.now() - 1000 * elapsed;
    this.changes = this.stored();
    this.number = Math.max(0, ...this.changes.map((change) => change.number));
    addEventListener("online", () => this.send());
  }

  get unsentAnswers() {
    const answers = this.changes.filter((change) => change.option !== null);
    return new Set(answers.map((change) => change.place)).size;
  }

  add(place, option, seconds) {
    // Numbered by the server's clock, so that changes from another tab or device fall in order.
    this.number = Math.max(this.number + 1, Math.round(Date.now() - this.origin));
    const outdone = (old) => old.place === place && (option !== null || old.option === null);
    this.changes = this.changes.filter((old) => !outdone(old));
    this.changes.push({ number: this.number, place, option, seconds });
    this.store();
  }

  async send() {
    if (this.busy) {
      this.again = true;
      return;
    }
    clearTimeout(this.retry);
    Object.assign(this, { busy: true, again: false });
    const changes = [...this.changes];
    const receipt = await this.post({ changes, finish: this.finish });
    this.busy = false;
    if (receipt.saved) {
      this.changes = this.changes.filter((change) => !changes.includes(change));
      this.store();
      if (this.again) this.send();
    } else {
      // A whole class must not come back at the same instant.
      this.retry = setTimeout(() => this.send(), RETRY_MS * (1 + Math.random()));
    }
    this.told(receipt);
  }

  async post(batch) {
    const stop = new AbortController();
    const timer = setTimeout(() => stop.abort(), TIMEOUT_MS);
    try {
      const response = await fetch(this.url, {
        method: "POST",
        headers: { "Content-Type": "application/json", "X-Proof": this.proof },
        body: JSON.stringify(batch),
        signal: stop.signal,
      });
      const answer = await response.json();
      if (response.ok) return answer;
      return { problem: response.status < 500 ? answer.error.message : "offline" };
    } catch {
      return { problem: "offline" };
    } finally {
      clearTimeout(timer);
    }
  }

  // Some browsers refuse storage in private windows. Changes then last as long as the page.
  stored() {
    try {
      return JSON.parse(localStorage.getItem(this.key)) ?? [];
    } catch {
      return [];
    }
  }

  store() {
    try {
      if (this.changes.length) localStorage.setItem(this.key, JSON.stringify(this.changes));
      else localStorage.removeItem(this.key);
    } catch {}
  }
}
