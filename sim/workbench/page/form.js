// The form, made from the ruleset. A group's rows are made when it is opened, since there may be thousands.

/** @import {ScenarioText} from './edits.js' */
/** @import {Field, Member, Outline} from './outline.js' */
import {element, field as labelled} from '../../draw/dom.js';
import {canonical, list, scalar} from './edits.js';
import {axisOf, choicesOf, groupOf, memberOf, travelOf} from './outline.js';
import {pathLabel} from './path_label.js';

/**
 * @typedef {object} FormActions
 * @property {(path: string, yaml: string | null) => void} set Null takes the value out.
 * @property {(path: string) => void} toggleSlider
 * @property {(game: string) => void} startAfresh
 *
 * @typedef {{outline: Outline, text: ScenarioText, sliders: string[]}} FormState
 * @typedef {HTMLInputElement | HTMLSelectElement} Control
 */

const MOST_FOUND = 60;
/** @type {Record<string, string>} */
const GROUP_NAMES = {'': 'The fight', attacker: 'Attacker', defender: 'Defender', vars: 'Variables', rules: 'Numbers'};
const NEEDS_TEXT = 'Use the text to make a squad or add to one, and for waves, targets, new abilities and statuses.';

/** It leaves alone what is being typed. @param {Control} control @param {string} value @param {string[]} [choices] */
function showValue(control, value, choices = []) {
  if (control instanceof HTMLSelectElement) {
    const wanted = choices.includes(value) ? choices : [value, ...choices];
    if (wanted.join('\n') !== [...control.options].map(option => option.value).join('\n'))
      control.replaceChildren(...wanted.map(choice => new Option(choice, choice)));
  } else if (control === document.activeElement && control.value !== control.defaultValue) {
    control.defaultValue = value;
    return;
  } else {
    control.defaultValue = value;
  }
  control.value = value;
}

/** @param {Field} field @param {boolean} isLong Written over several lines. */
function noteOn({about, bounds, kind, setBy}, isLong) {
  const limits = kind === 'list' ? 'a list, with commas' : ['name', 'switch', 'any'].includes(kind) ? null : bounds;
  const advice = setBy ? `set by ${setBy}` : isLong ? 'it takes several lines, so change it in the text' : limits;
  return [about, advice].filter(Boolean).join(' · ');
}

/** @param {string} path @param {string} name @param {FormActions} actions @param {() => FormState} state */
function fieldRow(path, name, actions, state) {
  const fieldNow = () => /** @type {Field} */ (state().outline.fields.find(field => field.path === path));
  const axisNow = () => state().text.read(`sweep.${path}`);
  const id = `field-${path}`, isList = fieldNow().kind === 'list', write = isList ? list : scalar;
  /** @type {Control} */
  const control = element(choicesOf(fieldNow()) ? 'select' : 'input', {
    id, 'aria-describedby': `${id}-note`, change: () => actions.set(path, control.value.trim() ? write(control.value.trim()) : null)});
  /** @type {HTMLInputElement} */
  const axis = element('input', {'aria-label': `Values of ${path} to sweep`,
                                 change: () => actions.set(`sweep.${path}`, list(axis.value.trim()) || null)});
  const slide = element('button', {class: 'slide', 'aria-label': `Slider for ${path}`,
                                   click: () => actions.toggleSlider(path)}, 'Slider');
  const sweep = element('button', {class: 'sweep', 'aria-label': `Sweep ${path}`,
    click: () => actions.set(`sweep.${path}`, axisNow() === null ? axisOf(fieldNow()) : null)}, 'Sweep');
  const note = element('small', {id: `${id}-note`});
  const row = element('div', {class: isList ? 'row list' : 'row', 'data-path': path}, pathLabel(id, name), control, axis,
                      isList ? null : slide, memberOf(path) || fieldNow().isForAllCells ? null : sweep, note);
  function update() {
    const field = fieldNow(), values = axisNow(), choices = choicesOf(field);
    const written = isList && field.isGiven ? state().text.read(path) : null;
    // A line cannot hold several, so those are left to the text.
    const isLong = Boolean((values ?? written)?.includes('\n'));
    showValue(control, written && !isLong ? written : field.value, choices && field.isGiven ? ['', ...choices] : choices);
    showValue(axis, values ?? '');
    control.setAttribute('placeholder', field.varies ? 'varies' : '');
    control.hidden = values !== null;
    axis.hidden = values === null;
    control.disabled = isLong || Boolean(field.setBy);
    axis.disabled = isLong;
    slide.disabled = values !== null || !travelOf(field);
    sweep.disabled = values === null && !field.value && !choices && !isList;
    slide.setAttribute('aria-pressed', String(!slide.disabled && state().sliders.includes(path)));
    sweep.setAttribute('aria-pressed', String(values !== null));
    note.textContent = noteOn(field, isLong);
    row.classList.toggle('given', field.isGiven || values !== null);
  }
  update();
  return {row, update};
}

/** "2. healer", or "Wave 1, 2. goblin". @param {Member} member */
function memberName({path, build}) {
  const places = path.split('.#').slice(1);
  return `${places.length > 1 ? `Wave ${places[0]}, ` : ''}${places.at(-1)}. ${build ?? 'unnamed'}`;
}

/** The keys that no ruleset declares. @param {FormActions} actions */
function startBasics(actions) {
  /** @param {'input' | 'select'} tag @param {string} key @param {(text: string) => string} write */
  function control(tag, key, write = scalar) {
    /** @type {Control} */
    const made = element(tag, {id: `basic-${key}`, change: () => actions.set(key, made.value ? write(made.value) : null)});
    return made;
  }
  const title = control('input', 'title'), trials = control('input', 'trials'), engine = control('select', 'engine');
  /** @type {HTMLSelectElement} */
  const mode = element('select', {id: 'basic-mode', change: () => actions.set('mode', mode.value === 'yes' ? 'duel' : null)});
  /** @type {HTMLSelectElement} */
  const game = element('select', {id: 'basic-game', change: () => actions.startAfresh(game.value)});
  const sides = ['attacker', 'defender'].map(key => ({key, input: control('input', key, list)}));
  const sideFields = sides.map(({key, input}) => labelled(`${GROUP_NAMES[key]}, from the roster`, input));
  return {
    nodes: [labelled('Title', title), labelled('Game (starts afresh)', game), labelled('Defender fights back', mode),
            labelled('Trials', trials), labelled('Engine', engine), ...sideFields],
    /** @param {FormState} state */
    update({outline, text}) {
      const ruleset = text.read('ruleset') ?? '';
      showValue(title, outline.title);
      showValue(game, /[{\n]/.test(ruleset) ? 'its own' : ruleset, outline.games);
      showValue(mode, outline.isDuel ? 'yes' : 'no', ['no', 'yes']);
      showValue(trials, String(outline.trials));
      showValue(engine, text.read('engine') ?? 'sample', ['sample', 'exact', 'auto']);
      sides.forEach(({key, input}, i) => {
        const side = text.read(key) ?? '';
        showValue(input, side);
        sideFields[i].hidden = !outline.builds.length || !side || side.includes('\n');
      });
    },
  };
}

/** Gives a function that brings the form in step. @param {Element} holder @param {FormActions} actions
 * @returns {(state: FormState) => void} */
export function startForm(holder, actions) {
  /** @type {FormState} */
  let state;
  /** @type {(() => void)[]} */
  let updates = [];
  let shape = '';
  /** @type {Set<string>} */
  const opened = new Set();
  const basics = startBasics(actions), groups = element('div');
  const search = element('input', {id: 'find', type: 'search', input: layOut});
  holder.append(element('div', {class: 'basics'}, basics.nodes, labelled('Find a stat or rule', search)), groups,
                element('p', {class: 'note'}, NEEDS_TEXT));

  /** @param {Field[]} fields @param {string} group */
  const rowsOf = (fields, group) => fields.map(({path}) => {
    const {row, update} = fieldRow(path, group ? path.slice(group.length + 1) : path, actions, () => state);
    updates.push(update);
    return row;
  });

  /** @param {string} key @param {string} name @param {() => Node[]} contents */
  function fold(key, name, contents) {
    const details = element('details', {class: 'group', 'data-group': key}, element('summary', {}, name));
    const follow = () => {
      if (details.open) opened.add(key);
      else opened.delete(key);
      if (details.open && details.children.length === 1) details.append(...contents());
    };
    details.addEventListener('toggle', follow);
    details.open = opened.has(key);
    follow();
    return details;
  }

  /** @param {string} group */
  const rowsIn = group => rowsOf(state.outline.fields.filter(field => groupOf(field.path) === group), group);

  /** @param {Member} member */
  const memberFold = member => fold(member.path, memberName(member), () => [
    element('p', {class: 'note'}, 'These change this member alone.',
            member.build ? ` To sweep a stat, or to change every ${member.build}, use the roster.` : ''),
    ...rowsIn(member.path)]);

  /** @param {string} group */
  function groupFold(group) {
    const members = state.outline.members.filter(({side}) => side === group);
    if (!members.length)
      return fold(group, GROUP_NAMES[group] ?? group.replace(/^roster\./, 'Roster: ').replace(/^rules\./, 'Rules: '),
                  () => rowsIn(group));
    return fold(group, `${GROUP_NAMES[group]}s`,
                () => [...members.map(memberFold), fold(`all ${group}s`, 'All of them at once', () => rowsIn(group))]);
  }

  function layOut() {
    const {fields} = state.outline, wanted = search.value.split(' ').filter(Boolean).map(canonical);
    updates = [];
    if (wanted.length) {
      const found = fields.filter(field => wanted.every(word => field.path.includes(word)));
      const note = found.length > MOST_FOUND ? `The first ${MOST_FOUND} of ${found.length}.` : found.length ? '' : 'Nothing has that name.';
      groups.replaceChildren(...rowsOf(found.slice(0, MOST_FOUND), ''), element('p', {class: 'note'}, note));
      return;
    }
    const names = [...new Set(fields.map(field => groupOf(field.path)))].filter(name => !memberOf(name));
    const rules = names.filter(name => name.startsWith('rules'));
    groups.replaceChildren(...names.filter(name => !rules.includes(name)).map(groupFold),
                           fold('the rules', 'The game’s rules', () => rules.map(groupFold)));
  }

  return next => {
    state = next;
    basics.update(state);
    const {fields, members} = state.outline;
    const nextShape = [...fields.map(field => field.path + field.kind), ...members.map(memberName)].join();
    if (nextShape === shape) updates.forEach(update => update());
    else layOut();
    shape = nextShape;
  };
}
