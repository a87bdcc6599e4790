// The work that the browser keeps. Each piece of work is a draft under a key of its own, so that neither opening
// another scenario nor a second tab writes over it. A tab also holds a copy of its own, which a reload comes back to.

/**
 * @typedef {object} Work
 * @property {[string, string][]} files The scenario is first.
 * @property {string[]} unsaved The names of those with edits that no file has.
 * @property {string[] | null} sliders
 *
 * @typedef {{key: string, time: number, work: Work}} Draft
 */

/** A browser may refuse its storage, or have no room in it. @template T @param {() => T} use */
function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** @param {Work} work @param {[string, string]} file */
const holds = (work, [name, text]) => work.files.some(other => other[0] === name && other[1] === text);

export class Drafts {
  #page;
  /** This tab's. @type {Draft} */
  #draft;
  #hasWritten = false;

  /**
   * Each page keeps its own work, and one that is written again with other files starts from those.
   * @param {string} ownFiles @param {Work} first For a page that has kept nothing.
   * @param {() => void} changedElsewhere
   */
  constructor(ownFiles, first, changedElsewhere) {
    let hash = 0;
    for (let i = 0; i < ownFiles.length; i++) hash = Math.imul(hash, 31) + ownFiles.charCodeAt(i) | 0;
    this.#page = `killtime ${location.pathname} ${hash} `;
    const [latest, ...older] = this.#all();
    /** @type {Draft | null} */
    const own = attempt(() => JSON.parse(sessionStorage.getItem(this.#page) ?? 'null'));
    this.#draft = own ?? latest ?? {key: this.#newKey(), time: 0, work: first};
    for (const {key, work} of older) if (!work.unsaved.length) this.forget(key);
    attempt(() => sessionStorage.setItem(this.#page, JSON.stringify(this.#draft)));
    if (own) this.#secure();
    addEventListener('storage', ({key, newValue}) => {
      if (key === this.#draft.key && newValue && this.#hasWritten) this.#secure();
      if (key?.startsWith(this.#page)) changedElsewhere();
    });
  }

  get work() {
    return this.#draft.work;
  }

  /** Those with unsaved edits, but for this tab's. The latest is first. */
  get others() {
    return this.#all().filter(({key, work}) => key !== this.#draft.key && work.unsaved.length);
  }

  #newKey = () => this.#page + Math.random().toString(36).slice(2);

  /** @returns {Draft[]} */
  #all() {
    const keys = attempt(() => Object.keys(localStorage))?.filter(key => key.startsWith(this.#page)) ?? [];
    return keys.flatMap(key => attempt(() => JSON.parse(localStorage.getItem(key) ?? 'null')) ?? [])
      .sort((a, b) => b.time - a.time);
  }

  /** Whether its key still holds what this tab last saw there. */
  #isIntact = () => attempt(() => localStorage.getItem(this.#draft.key)) === JSON.stringify(this.#draft);

  /** Keeps unsaved edits again if another tab has taken their key. Gives whether they are kept. */
  #secure = () => !this.work.unsaved.length || this.#isIntact() || this.keep(this.work);

  /** Gives whether the browser took it. @param {Work} work */
  keep(work) {
    const draft = {key: this.#isIntact() ? this.#draft.key : this.#newKey(), time: Date.now(), work};
    const text = JSON.stringify(draft);
    const isKept = attempt(() => localStorage.setItem(draft.key, text)) !== null;
    // Where it has no room, an older copy must not come back in place of the draft.
    attempt(() => sessionStorage.removeItem(this.#page));
    attempt(() => sessionStorage.setItem(this.#page, text));
    this.#draft = draft;
    this.#hasWritten = true;
    return isKept;
  }

  /**
   * Files were opened. If they replaced unsaved edits, the draft stays behind; if they are a draft's, that goes on.
   * @param {Work} work
   * @returns {{replaced: string[], isKept: boolean, resumed: Work | undefined}}
   */
  moveOn(work) {
    const {files, unsaved} = this.work;
    const replaced = files.filter(file => unsaved.includes(file[0]) && !holds(work, file)).map(([name]) => name);
    const isKept = !replaced.length || this.#secure();
    const resumed = this.others.find(other => other.work.files.every(file => holds(work, file)));
    if (resumed && !replaced.length && this.#isIntact()) this.forget(this.#draft.key);
    if (resumed || replaced.length) this.#draft = resumed ?? {key: this.#newKey(), time: 0, work};
    return {replaced, isKept, resumed: resumed?.work};
  }

  /** @param {string} key */
  forget(key) {
    attempt(() => localStorage.removeItem(key));
  }
}
