// Completes keys, paths and names from the outline of the scenario that loaded last.

/** @import {Completion, CompletionContext, CompletionResult} from '@codemirror/autocomplete' */
/** @import {Field, Outline} from './outline.js' */
import {syntaxTree} from '@codemirror/language';
import {canonical} from './edits.js';
import {choicesOf, memberOf} from './outline.js';

/** The keys that lead to a place, from the top. @param {CompletionContext} context @param {number} at */
function keysAround({state}, at) {
  const keys = [];
  /** @type {ReturnType<typeof syntaxTree>['topNode'] | null} */
  let node = syntaxTree(state).resolveInner(at, 1);
  for (; node; node = node.parent) {
    const key = node.name === 'Pair' ? node.getChild('Key') : null;
    if (key && key.to < at) keys.unshift(canonical(state.sliceDoc(key.from, key.to)));
  }
  return keys;
}

/** @param {Field[]} fields @param {string} prefix @returns {Completion[]} */
const pathsUnder = (fields, prefix) => fields.filter(({path}) => path.startsWith(prefix) && !memberOf(path)).map(
  field => ({label: field.path.slice(prefix.length), detail: field.value, info: field.about ?? field.bounds}));

/** @param {Outline} outline @param {string[]} keys @returns {Completion[]} */
function optionsUnder({fields, keys: topKeys, games, builds}, keys) {
  const isAxis = ['sweep', 'tune'].includes(keys[0]);
  const path = (isAxis ? keys.slice(1) : keys).join('.').replace(/^roster\.[^.]+/, 'attacker');
  const field = fields.find(other => other.path === path);
  /** @param {string[]} names */
  const named = names => names.map(label => ({label}));
  if (field) return named(choicesOf(field) ?? []);
  if (path === 'ruleset') return named(games);
  if (!path) return [...(isAxis ? [] : named(topKeys)), ...pathsUnder(fields, '').filter(
    option => isAxis || option.label.includes('.')).map(option => ({...option, boost: -1}))];
  return [...pathsUnder(fields, `${path}.`), ...(['attacker', 'defender'].includes(keys.join()) ? named(builds) : [])];
}

/** @param {CompletionContext} context @param {Outline} outline @returns {CompletionResult | null} */
export function complete(context, outline) {
  const word = context.matchBefore(/[\w.]*/);
  if (!word || (!context.explicit && !/^[a-z]/i.test(word.text)) || context.matchBefore(/#.*/)) return null;
  const isAtTop = word.from === context.state.doc.lineAt(word.from).from;
  return {from: word.from, options: optionsUnder(outline, isAtTop ? [] : keysAround(context, word.from)),
          validFor: /^[\w.]*$/};
}
