// Changes one value in a scenario's text, and leaves all else as it was typed, comments included.

/** @import {Pair, ParsedNode, YAMLMap} from 'yaml' */
import {isMap, isScalar, isSeq, parseDocument} from 'yaml';
import {memberOf} from './outline.js';

/**
 * @typedef {{from: number, to: number, insert: string}} Splice
 * @typedef {Pair<ParsedNode, ParsedNode | null>} Entry
 * @typedef {{map: YAMLMap.Parsed, entry: Entry}} Found
 */

/** Names are the same in any case, and with spaces, dashes or underscores. @param {string} name */
export const canonical = name => name.trim().toLowerCase().replace(/[ -]/g, '_');

/** As YAML that stays one value, even between braces. @param {string} text */
export const scalar = text => (/^-?[\w.(][\w.%+*/()' -]*$/.test(text) ? text : JSON.stringify(text));

/** @param {string} text @returns {string} */
function outsideBrackets(text) {
  const shorter = text.replace(/[[{][^[\]{}]*[\]}]/g, '');
  return shorter === text ? text : outsideBrackets(shorter);
}

/** `a, b` and `{a: 1}, b` are lists too, but 1,000 is not. @param {string} text */
export const list = text => (/^[^[{]*,(?!\d)/.test(outsideBrackets(text)) ? `[${text}]` : text);

/** One that stands alone is a list of one. @param {unknown} node @param {string} place Such as #2. */
const itemAt = (node, place) => (isSeq(node) ? node.items[Number(place.slice(1)) - 1] : place === '#1' ? node : null);

/** @param {unknown} node @param {string} path @returns {Found | null} */
function find(node, path) {
  const [, place, rest] = /^(#\d+)\.(.*)/.exec(path) ?? [];
  if (place) return find(itemAt(node, place), rest);
  if (!isMap(node)) return null;
  const map = /** @type {YAMLMap.Parsed} */ (node);
  const keys = map.items.map(entry => (isScalar(entry.key) ? canonical(String(entry.key.value)) : ''));
  if (keys.includes(path)) return {map, entry: map.items[keys.indexOf(path)]};
  for (const [i, key] of keys.entries()) {
    const found = path.startsWith(`${key}.`) && find(map.items[i].value, path.slice(key.length + 1));
    if (found) return found;
  }
  return null;
}

export class ScenarioText {
  #root;

  /** @param {string} text */
  constructor(text) {
    const document = parseDocument(text, {schema: 'failsafe', uniqueKeys: false, prettyErrors: false});
    this.text = text;
    this.#root = document.contents;
    this.isSound = document.errors.length === 0 && (isMap(this.#root) || !this.#root);
  }

  /** The value's own text, or null. @param {string} path */
  read(path) {
    const value = find(this.#root, path)?.entry.value;
    if (!value) return null;
    return isScalar(value) ? String(value.value ?? '') : this.text.slice(value.range[0], value.range[1]).trim();
  }

  /** @param {number} at */
  #lineStart = at => (at ? this.text.lastIndexOf('\n', at - 1) + 1 : 0);

  /** Just before the line end that follows the entry. @param {Entry} entry */
  #lineEnd(entry) {
    const end = this.text.indexOf('\n', this.#end(entry));
    return end < 0 ? this.text.length : end;
  }

  /** @param {Entry} entry */
  #end = entry => this.text.slice(0, (entry.value ?? entry.key).range[1]).trimEnd().length;

  /** @param {Entry} entry @param {string} yaml @returns {Splice} */
  #replace(entry, yaml) {
    const {key, value} = entry, to = this.#end(entry);
    const isOnItsLine = value && value.range[0] < to && !this.text.slice(key.range[1], value.range[0]).includes('\n');
    return isOnItsLine ? {from: value.range[0], to, insert: yaml} : {from: key.range[1], to, insert: `: ${yaml}`};
  }

  /** @param {YAMLMap.Parsed | null} map @param {string} line @returns {Splice} */
  #add(map, line) {
    const last = map?.items.at(-1);
    if (map?.flow) {
      const at = last ? this.#end(last) : map.range[0] + 1;
      return {from: at, to: at, insert: last ? `, ${line}` : line};
    }
    const at = last ? this.#lineEnd(last) : this.text.length;
    const indent = last ? last.key.range[0] - this.#lineStart(last.key.range[0]) : 0;
    return {from: at, to: at, insert: `${at ? '\n' : ''}${' '.repeat(indent)}${line}`};
  }

  /** The map in which a path belongs, or null for the top. A side that is more than one map has none.
   * @param {string} path */
  #sectionOf(path) {
    const parts = path.split('.'), section = parts.slice(0, parts[0] === 'roster' ? 2 : 1).join('.');
    if (section === path) return null;
    const isSwept = find(this.#root, `sweep.${section}`) && !['rules', 'sweep'].includes(section);
    const hasWaves = section === 'defender' && (find(this.#root, 'waves') || find(this.#root, 'sweep.waves'));
    return isSwept || hasWaves ? null : section;
  }

  /** A build's name becomes a map. Null for an alias, which has no text of its own.
   * @param {string} member @param {string} line @returns {Splice | null} */
  #addToMember(member, line) {
    const [side, ...places] = member.split('.');
    const node = /** @type {ParsedNode | null} */ (places.reduce(itemAt, find(this.#root, side)?.entry.value));
    if (!isMap(node) && !isScalar(node)) return null;
    const [from, to] = node.range, written = this.text.slice(from, to);
    if (isScalar(node)) return {from, to, insert: `{build: ${written}, ${line}}`};
    return node.flow && !written.startsWith('{') ? {from, to, insert: `{${written}, ${line}}`} : this.#add(node, line);
  }

  /** Null where it has no place. @param {string} path @param {string} yaml @returns {Splice | null} */
  set(path, yaml) {
    const root = isMap(this.#root) ? this.#root : null, found = find(root, path);
    if (found) return this.#replace(found.entry, yaml);
    const member = memberOf(path);
    if (member) return this.#addToMember(member, `${path.slice(member.length + 1)}: ${yaml}`);
    const section = this.#sectionOf(path);
    if (section) {
      const line = `${path.slice(section.length + 1)}: ${yaml}`, entry = find(root, section)?.entry;
      if (entry && isMap(entry.value)) return this.#add(entry.value, line);
      if (entry && !this.read(section)) return this.#replace(entry, `{${line}}`);
      if (!entry && !section.includes('.'))
        return this.#add(root, root?.flow ? `${section}: {${line}}` : `${section}:\n  ${line}`);
    }
    return this.#add(root, `${path}: ${yaml}`);
  }

  /** @param {string} path @returns {Splice | null} */
  remove(path) {
    const found = find(this.#root, path);
    if (!found) return null;
    const {map, entry} = found, at = map.items.indexOf(entry), start = entry.key.range[0];
    if (memberOf(path) && map.items.length === 1 && this.text[map.range[0]] !== '{')
      return {from: start, to: this.#end(entry), insert: '{}'};
    const followsDash = this.text.slice(this.#lineStart(start), start).trim() !== '';
    if (!map.flow && !followsDash)
      return {from: this.#lineStart(start), to: Math.min(this.#lineEnd(entry) + 1, this.text.length), insert: ''};
    if (at > 0) return {from: this.#end(map.items[at - 1]), to: this.#end(entry), insert: ''};
    return {from: start, to: map.items[1]?.key.range[0] ?? map.range[1] - 1, insert: ''};
  }
}
