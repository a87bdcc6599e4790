// The files' texts, in CodeMirror. The scenario's text is the one truth: the form and the sliders only edit it, so
// one history undoes them all.

/** @import {Text} from '@codemirror/state' */
/** @import {Work} from './drafts.js' */
/** @import {Splice} from './edits.js' */
/** @import {Outline} from './outline.js' */
/** @import {Problem} from './problems.js' */
import {acceptCompletion, autocompletion} from '@codemirror/autocomplete';
import {defaultKeymap, history, historyKeymap, invertedEffects, isolateHistory, redo, undo} from '@codemirror/commands';
import {yaml} from '@codemirror/lang-yaml';
import {defaultHighlightStyle, syntaxHighlighting} from '@codemirror/language';
import {lintGutter, lintKeymap, setDiagnostics} from '@codemirror/lint';
import {EditorState, StateEffect, StateField} from '@codemirror/state';
import {EditorView, keymap, lineNumbers} from '@codemirror/view';
import {complete} from './completion.js';

/**
 * @typedef {{name: string, saved: Text | null}} Origin `saved` is the text as it was last opened or saved.
 * @typedef {'typed' | 'set' | 'opened'} Cause Undoing an opening is one too.
 */

/** A file's origin is in its state, so that undo takes back the opening of another scenario whole.
 * @type {import('@codemirror/state').StateEffectType<Origin>[]} */
const [opening, saving] = [StateEffect.define(), StateEffect.define()];
const origin = StateField.define({
  create: () => /** @type {Origin} */ ({name: '', saved: null}),
  update: (before, {effects}) => effects.find(effect => effect.is(opening) || effect.is(saving))?.value ?? before});

/** @param {import('@codemirror/state').Transaction} step */
const opens = step => step.effects.some(effect => effect.is(opening));
const undoOpening = invertedEffects.of(step => (opens(step) ? [opening.of(step.startState.field(origin))] : []));

/** @param {EditorState} state */
const nameOf = state => state.field(origin).name;

/** The word at a problem's place. @param {EditorState} state @param {Problem} problem */
function rangeOf({doc}, problem) {
  const line = doc.line(Math.min(Math.max(problem.line, 1), doc.lines));
  const before = [...line.text].slice(0, problem.column - 1).join('').length;
  const from = line.from + before;
  return {from, to: from + (/^[^\s,:{}[\]]+|^./.exec(line.text.slice(before))?.[0].length ?? 0)};
}

export class Editor {
  /** @type {Outline | null} */
  outline = null;
  /** The scenario is first. @type {EditorState[]} */
  #states;
  #shown = 0;
  /** @type {Problem[]} */
  #problems = [];
  #view;
  #choice;
  #changed;
  #isOpening = false;

  /**
   * @param {Element} parent @param {HTMLSelectElement} choice Of the file to show.
   * @param {Work} work @param {(cause: Cause) => void} changed
   */
  constructor(parent, choice, {files, unsaved}, changed) {
    this.#changed = changed;
    this.#choice = choice;
    this.#states = files.map(([name, text]) => this.#stateOf(name, text, !unsaved.includes(name)));
    this.#view = new EditorView({parent, state: this.#states[0]});
    choice.onchange = () => this.#show(choice.selectedIndex);
    this.#listFiles();
  }

  /** @param {string} name @param {string} doc @param {boolean} isSaved @returns {EditorState} */
  #stateOf(name, doc, isSaved) {
    return EditorState.create({doc, extensions: [
      origin.init(state => ({name, saved: isSaved ? state.doc : null})), undoOpening,
      history(), lineNumbers(), lintGutter(), EditorView.lineWrapping,
      /\.(ya?ml|json)$/i.test(name) ? yaml() : [], syntaxHighlighting(defaultHighlightStyle),
      autocompletion({icons: false,
                      override: [context => (this.outline && !this.#shown ? complete(context, this.outline) : null)]}),
      keymap.of([{key: 'Tab', run: acceptCompletion}, ...defaultKeymap, ...historyKeymap, ...lintKeymap]),
      EditorView.contentAttributes.of({'aria-label': 'The text of the file'}),
      EditorView.updateListener.of(update => this.#follow(update))]});
  }

  /** @param {import('@codemirror/view').ViewUpdate} update */
  #follow({state, docChanged, transactions}) {
    this.#states[this.#shown] = state;
    if (this.#isOpening) return;
    if (transactions.some(opens)) {
      this.#listFiles();
      this.#changed('opened');
    } else if (docChanged) {
      this.#changed(transactions.some(step => step.isUserEvent('input') || step.isUserEvent('delete')) ? 'typed' : 'set');
    }
  }

  get names() {
    return this.#states.map(nameOf);
  }

  /** @returns {[string, string][]} */
  get files() {
    return this.#states.map(state => [nameOf(state), state.doc.toString()]);
  }

  /** The names of the files that have changed since they were opened or saved. */
  get unsaved() {
    return this.#states.filter(state => !state.field(origin).saved?.eq(state.doc)).map(nameOf);
  }

  get shownName() {
    return this.names[this.#shown];
  }

  get scenario() {
    return this.#states[0].doc.toString();
  }

  #listFiles() {
    this.#choice.replaceChildren(...this.names.map(name => new Option(name)));
    this.#choice.selectedIndex = this.#shown;
    this.#choice.hidden = this.#states.length === 1;
  }

  /** @param {number} index */
  #show(index) {
    if (index === this.#shown) return;
    this.#choice.selectedIndex = this.#shown = index;
    this.#view.setState(this.#states[index]);
    this.mark(this.#problems);
  }

  /** Steps of one drag follow each other closely, and are undone as one.
   * @param {Splice} changes @param {boolean} isDragged */
  edit(changes, isDragged) {
    this.#show(0);
    this.#view.dispatch({changes, annotations: isDragged ? [] : isolateHistory.of('full')});
  }

  /**
   * A ruleset or a table replaces one of the same name, which undo brings back while that file is shown.
   * @param {[string, string] | null} scenario @param {[string, string][]} others
   * @param {string[]} unsaved The names of those that no file holds.
   */
  open(scenario, others, unsaved) {
    this.#isOpening = true;
    for (const [name, text] of others) {
      const index = this.names.findIndex((other, i) => i > 0 && (other === name || other.endsWith(`/${name}`)));
      if (index < 0) this.#states.push(this.#stateOf(name, text, !unsaved.includes(name)));
      else this.#replace(index, [this.names[index], text], !unsaved.includes(name));
    }
    if (scenario) this.#replace(0, scenario, !unsaved.includes(scenario[0]));
    this.#isOpening = false;
    this.#listFiles();
    this.#changed('opened');
  }

  /** @param {number} index @param {[string, string]} file @param {boolean} isSaved */
  #replace(index, [name, text], isSaved) {
    this.#show(index);
    const {state} = this.#view, insert = state.toText(text);
    this.#view.dispatch({changes: {from: 0, to: state.doc.length, insert}, annotations: isolateHistory.of('full'),
                         effects: opening.of({name, saved: isSaved ? insert : null})});
  }

  /** @param {string} name */
  markSaved(name) {
    const index = this.names.indexOf(name), state = this.#states[index];
    const step = {effects: saving.of({name, saved: state.doc})};
    if (index === this.#shown) this.#view.dispatch(step);
    else this.#states[index] = state.update(step).state;
  }

  undo = () => undo(this.#view);
  redo = () => redo(this.#view);

  /** @param {Problem} problem */
  #fileOf({file = ''}) {
    const exact = this.names.indexOf(file);
    return exact >= 0 ? exact : this.names.indexOf(file.slice(file.lastIndexOf('/') + 1));
  }

  /** @param {Problem} problem */
  holds = problem => this.#fileOf(problem) >= 0;

  /** @param {Problem[]} problems */
  mark(problems) {
    if (!problems.length && !this.#problems.length && !this.#shown && this.#states.length === 1) return;
    this.#problems = problems;
    const {state} = this.#view;
    this.#view.dispatch(setDiagnostics(state, problems.filter(problem => this.#fileOf(problem) === this.#shown).map(
      problem => ({...rangeOf(state, problem), severity: problem.severity, message: problem.message}))));
  }

  /** Selects the word, so that typing replaces it. @param {Problem} problem */
  goTo(problem) {
    this.#show(this.#fileOf(problem));
    const {from, to} = rangeOf(this.#view.state, problem);
    this.#view.dispatch({selection: {anchor: from, head: to}, effects: EditorView.scrollIntoView(from, {y: 'center'})});
    this.#view.focus();
  }
}
