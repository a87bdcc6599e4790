// Joins the parts. Every change is an edit of the text, and every edit starts a run.

/** @import {Work} from './drafts.js' */
/** @import {Cause} from './editor.js' */
/** @import {Splice} from './edits.js' */
/** @import {Problem} from './problems.js' */
/** @import {Job, Listener} from './runner.js' */
/** @import {EngineParts} from './engine.js' */
import {AnswersView} from './answers.js';
import {byId} from './by_id.js';
import {listDrafts} from './draft_list.js';
import {Drafts} from './drafts.js';
import {Editor} from './editor.js';
import {ScenarioText} from './edits.js';
import {Engine, unpackEngine} from './engine.js';
import {startForm} from './form.js';
import {freshScenario, readFiles, withFreeNames} from './opening.js';
import {boundFeats, firstSliders} from './outline.js';
import {listProblems, readProblems} from './problems.js';
import {Runner} from './runner.js';
import {saveFiles, saveTable} from './saving.js';
import {startSliders} from './sliders.js';
import {costWords, showNotice, showOvernight, showProgress, showStatus} from './status.js';

/** @typedef {{engine: string, worker: string, examples: [string, string][], notices: string}} Kit */

const FIRST_EXAMPLE = 'sniper.yaml', MOST_FIRST_SLIDERS = 5, TYPING_PAUSE = 250;

/** @param {unknown} error */
const tellFailure = error => showNotice(error instanceof Error ? error.message : String(error));

class Workbench {
  /** The paths that have one; null until they are chosen for this scenario. @type {string[] | null} */
  #sliders;
  /** @type {Job | null} */
  #job = null;
  /** @type {Job | null} */
  #answeredJob = null;
  #typing = 0;
  #drafts;
  #showSliders = startSliders(byId('sliders'), (path, value) => this.#set(path, value, true),
                              path => this.#toggleSlider(path));
  #showForm = startForm(byId('form'), {set: (path, yaml) => this.#set(path, yaml, false),
                                       toggleSlider: path => this.#toggleSlider(path),
                                       startAfresh: game => this.#startAfresh(game)});

  /** @param {EngineParts} parts @param {[string, string][]} files To start from. @param {string} ownText The page's. */
  constructor(parts, files, ownText) {
    this.#drafts = new Drafts(ownText, {files, unsaved: [], sliders: null}, () => this.#listDrafts());
    const {work} = this.#drafts;
    this.#sliders = work.sliders;
    this.#listDrafts();
    this.runner = new Runner(parts, this.#listener());
    this.editor = new Editor(byId('editor'), /** @type {HTMLSelectElement} */ (byId('file')), work,
                             cause => this.#follow(cause));
    this.answers = new AnswersView(this.runner.leader);
    this.run();
  }

  run() {
    const {files} = this.editor;
    clearTimeout(this.#typing);
    this.runner.run(this.#job = {name: files[0][0], files});
    showStatus('running', 'Working…');
  }

  /** @param {[string, string] | null} scenario @param {[string, string][]} others @param {string[]} unsaved */
  open(scenario, others = [], unsaved = []) {
    if (scenario) {
      this.#sliders = null;
      this.#showSliders([]);
    }
    this.editor.open(scenario, others, unsaved);
  }

  save() {
    saveFiles(this.editor);
    this.#keep();
  }

  /** @param {string} game */
  #startAfresh(game) {
    if (this.editor.outline?.games.includes(game)) this.open([`my-${game}.yaml`, freshScenario(game)]);
  }

  /** @param {Cause} cause */
  #follow(cause) {
    this.#job = null;
    clearTimeout(this.#typing);
    if (cause === 'typed') {
      showStatus('running', 'Working…');
      this.#typing = setTimeout(() => this.run(), TYPING_PAUSE);
    } else {
      this.run();
    }
    showNotice('');
    if (cause === 'opened') this.#changeDraft();
    else this.#keep();
  }

  /** @returns {Work} */
  get #work() {
    return {files: this.editor.files, unsaved: this.editor.unsaved, sliders: this.#sliders};
  }

  #keep() {
    if (!this.#drafts.keep(this.#work))
      showNotice('This browser will not keep your edits, so save the scenario before you leave.');
  }

  #changeDraft() {
    const {replaced, isKept, resumed} = this.#drafts.moveOn(this.#work);
    if (resumed) this.#sliders = resumed.sliders;
    this.#keep();
    this.#listDrafts();
    if (!replaced.length) return;
    const edits = `unsaved edits to ${replaced.join(', ')}`;
    showNotice(isKept ? `Your ${edits} are under “Kept edits”.`
                      : `This browser will not keep your ${edits}. Undo brings them back, until you leave or reload.`);
  }

  #listDrafts() {
    listDrafts(this.#drafts, ({files: [scenario, ...others], unsaved}) => this.open(scenario, others, unsaved));
  }

  /** @param {string} path @param {string | null} yaml @param {boolean} isDragged */
  #set(path, yaml, isDragged) {
    const text = new ScenarioText(this.editor.scenario);
    /** @type {Splice | null} */
    const splice = !text.isSound ? null : yaml === null ? text.remove(path) : text.set(path, yaml);
    if (splice) this.editor.edit(splice, isDragged);
    else this.#showInputs();
    if (!text.isSound) showNotice('Mend the text first: the form and the sliders cannot find their place in it.');
    else if (!splice && yaml !== null) showNotice('This member is an alias of another, so change it in the text.');
  }

  /** @param {string} path */
  #toggleSlider(path) {
    const sliders = this.#sliders ?? [];
    this.#sliders = sliders.includes(path) ? sliders.filter(other => other !== path) : [...sliders, path];
    this.#showInputs();
    this.#keep();
  }

  #showInputs() {
    const {outline} = this.editor, text = new ScenarioText(this.editor.scenario);
    if (!outline) return;
    /** @param {string} path */
    const isFixed = path => text.read(`sweep.${path}`) === null;
    const sliders = this.#sliders ??= firstSliders(outline.fields).filter(isFixed).slice(0, MOST_FIRST_SLIDERS);
    this.#showSliders(sliders.filter(isFixed).flatMap(path => outline.fields.find(field => field.path === path) ?? []));
    this.#showForm({outline, text, sliders});
  }

  /** @param {Problem[]} problems */
  #showProblems(problems) {
    this.editor.mark(problems);
    listProblems(byId('problems'), problems, this.editor.holds, problem => {
      byId('text-part').toggleAttribute('open', true);
      this.editor.goTo(problem);
    });
  }

  /** @returns {Listener} */
  #listener() {
    return {
      loaded: (outline, job) => {
        if (job !== this.#job) return;
        boundFeats(outline);
        this.editor.outline = outline;
        byId('title').textContent = outline.title || job.name;
        this.#showInputs();
      },
      planned: ({warnings, tooLarge}, job) => {
        if (job !== this.#job) return;
        this.#showProblems(readProblems(warnings, 'warning'));
        showOvernight(tooLarge ? costWords(tooLarge) : null, job.name);
        if (!tooLarge) return;
        byId('results').hidden = true;
        showStatus('too large', 'Not run.');
      },
      answered: (answers, progress, job) => {
        if (answers) this.answers.show(answers, job !== this.#answeredJob);
        if (answers) this.#answeredJob = job;
        byId('results').classList.toggle('stale', job !== this.#answeredJob);
        if (job === this.#job) showProgress(progress, answers && this.answers.results, job.name);
      },
      interrupted: job => job === this.#job && this.run(),
      failed: (message, job) => {
        if (job !== this.#job) return;
        this.#showProblems(readProblems(message, 'error'));
        showOvernight(null, job.name);
        byId('results').classList.add('stale');
        showStatus('failed', this.#answeredJob ? 'Not run. What is greyed out is from before.' : 'Not run.');
      },
    };
  }
}

/** The example, and the tables that it names. @param {Kit} kit @param {string} name */
function exampleFiles({examples}, name) {
  const [scenario] = examples.filter(([other]) => other === name);
  return [scenario, ...examples.filter(([other]) => other.endsWith('.csv') && scenario[1].includes(other))];
}

/** @param {Workbench} workbench @param {Kit} kit @param {[string, string][]} ownFiles @param {EngineParts} parts */
function startOpening(workbench, kit, ownFiles, parts) {
  const choice = /** @type {HTMLSelectElement} */ (byId('examples'));
  const input = /** @type {HTMLInputElement} */ (byId('chosen-files')), reader = new Engine(parts);
  choice.append(new Option('Examples…', ''), ...(ownFiles.length ? [new Option(`${ownFiles[0][0]}, as sent`, '/')] : []),
                ...kit.examples.filter(([name]) => name.endsWith('.yaml')).map(([name]) => new Option(name, name)));
  choice.onchange = () => {
    if (!choice.value) return;
    const [scenario, ...others] = choice.value === '/'
      ? ownFiles : withFreeNames(exampleFiles(kit, choice.value), workbench.editor.files);
    workbench.open(scenario, others);
  };
  // Not sooner, or the arrow keys could never get past the first.
  choice.onblur = () => choice.value = '';
  /** @param {FileList | null | undefined} files */
  const open = files => readFiles([...files ?? []], reader, workbench.editor.files)
    .then(({scenario, others}) => workbench.open(scenario, others)).catch(tellFailure);
  byId('open').onclick = () => input.click();
  input.onchange = () => open(input.files).finally(() => input.value = '');
  addEventListener('dragover', event => event.dataTransfer?.types.includes('Files') && event.preventDefault());
  addEventListener('drop', event => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation(); // or the editor would paste it
    open(event.dataTransfer.files);
  }, true);
}

/** @param {Workbench} workbench */
function startButtons(workbench) {
  const {editor, runner, answers} = workbench;
  byId('save').onclick = () => workbench.save();
  byId('to-answers').onclick = () => {
    byId('answers').focus({preventScroll: true});
    byId('answers').scrollIntoView();
  };
  byId('dismiss').onclick = () => showNotice('');
  byId('undo').onclick = editor.undo;
  byId('redo').onclick = editor.redo;
  byId('stop').onclick = () => (byId('status').dataset.state === 'stopped' ? workbench.run() : runner.stop());
  byId('pin').onclick = () => {
    const isPinned = answers.togglePin();
    Object.assign(byId('pin'), {ariaPressed: String(isPinned), textContent: isPinned ? 'Unpin' : 'Pin this version'});
  };
  byId('save-table').onclick = () => {
    const table = /** @type {HTMLSelectElement} */ (byId('table')).value;
    saveTable(runner.leader, editor.names[0], table).catch(tellFailure);
  };
  addEventListener('keydown', event => {
    const key = event.key.toLowerCase();
    const hasOwnUndo = event.target instanceof HTMLInputElement && event.target.type !== 'range';
    if (!(event.ctrlKey || event.metaKey) || event.defaultPrevented || hasOwnUndo || !['y', 'z'].includes(key)) return;
    event.preventDefault();
    (key === 'y' || event.shiftKey ? editor.redo : editor.undo)();
  });
  let width = innerWidth;
  addEventListener('resize', () => {
    if (width !== innerWidth) answers.draw();
    width = innerWidth;
  });
}

async function start() {
  /** @type {Kit} */
  const kit = JSON.parse(byId('kit').textContent ?? '');
  const ownText = byId('files').textContent ?? '', ownFiles = JSON.parse(ownText);
  const parts = await unpackEngine(kit.engine, kit.worker);
  const workbench = new Workbench(parts, ownFiles.length ? ownFiles : exampleFiles(kit, FIRST_EXAMPLE), ownText);
  startOpening(workbench, kit, ownFiles, parts);
  startButtons(workbench);
  byId('notices').textContent = kit.notices;
}

start().catch(error => showStatus('failed', `This browser cannot run the workbench (${error}). Try a newer one.`));
