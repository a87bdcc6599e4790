// What the loaded scenario offers to change, as sim/workbench/outline.c writes it.

/**
 * @typedef {object} Field
 * @property {string} path
 * @property {string} value As written, in the scenario or else in the ruleset.
 * @property {boolean} isGiven By the scenario.
 * @property {true} [varies] Among those on a side, so that it has no one value.
 * @property {string} [setBy] The path of what outranks it.
 * @property {true} [isForAllCells] So it cannot be swept.
 * @property {string | null} about
 * @property {'any' | 'number' | 'whole' | 'chance' | 'dice' | 'switch' | 'name' | 'list'} kind
 * @property {string} bounds In words.
 * @property {number} [min]
 * @property {number} [max]
 * @property {string[]} [choices]
 *
 * @typedef {{path: string, side: string, build: string | null}} Member Its path is its place, as in `attacker.#2`.
 * @typedef {{title: string, trials: number, isDuel: boolean, games: string[], keys: string[], builds: string[],
 *            members: Member[], fields: Field[]}} Outline
 * @typedef {{value: number, min: number, max: number, step: number, unit: string}} Travel
 */

/** These set how fine an answer is, or have too few values to be worth a drag. */
const NOT_AT_FIRST = /^rules\.(round_seconds|damage_step)$|\.feats\./;

/** The member of a squad whose stat it is, if any. @param {string} path */
export const memberOf = path => /^(attacker|defender|waves)(\.#\d+)+/.exec(path)?.[0];

/** `attacker`, `attacker.#2`, `roster.ogre`, `rules.armor`... or '' at the top. @param {string} path */
export function groupOf(path) {
  const parts = path.split('.');
  return memberOf(path) ?? parts.slice(0, Math.min(parts.length - 1, ['roster', 'rules'].includes(parts[0]) ? 2 : 1)).join('.');
}

/** A feat's top rank is a rule like any other, and so not among the stat's own bounds. @param {Outline} outline */
export function boundFeats({fields}) {
  const values = new Map(fields.map(field => [field.path, field.value]));
  for (const field of fields) {
    const feat = /\.(feats\.[^.]+)$/.exec(field.path), ranks = feat && values.get(`rules.${feat[1]}.ranks`);
    if (ranks && /^\d+$/.test(ranks)) Object.assign(field, {max: Number(ranks), bounds: `a rank from 0 to ${ranks}`});
  }
}

/** @param {Field} field */
export const choicesOf = field => (field.kind === 'switch' ? ['false', 'true'] : field.choices);

/** How far a slider goes: to twice the value, within the bounds. Null unless it is a plain number.
 * @param {Field} field @returns {Travel | null} */
export function travelOf(field) {
  const parts = /^(-?\d+(?:\.(\d+))?)(%?)$/.exec(field.value);
  if (!parts || choicesOf(field) || field.setBy) return null;
  const value = Number(parts[1]), unit = parts[3], scale = unit ? 100 : 1;
  const isChance = field.kind === 'chance', places = parts[2]?.length ?? 0;
  const step = Number(`1e-${isChance && !unit ? Math.max(places, 2) : places}`);
  const reach = Math.max(2 * Math.abs(value), unit ? 100 : 10 * step);
  return {value, unit, step,
          min: Math.max(scale * (field.min ?? -Infinity), value < 0 ? -reach : 0),
          max: isChance ? Math.max(scale, value) : Math.min(scale * (field.max ?? Infinity), reach)};
}

/** A first axis for it, as a sweep spells one. @param {Field} field */
export function axisOf(field) {
  const travel = travelOf(field);
  if (field.kind === 'switch') return '[false, true]';
  if (field.choices) return 'all';
  if (field.kind === 'list') return `[${field.value || 'attack'}]`;
  if (!travel) return `[${JSON.stringify(field.value)}]`;
  const {value, min, max, unit} = travel;
  const step = travel.step * Math.ceil(Math.abs(value) / travel.step / 8 || 1);
  /** @param {number} room */
  const within = room => step * Math.min(4, Math.floor(room / step + 1e-9));
  /** @param {number} number */
  const write = number => `${Number(number.toPrecision(12))}${unit}`;
  const range = `${write(value - within(value - min))}..${write(value + within(max - value))}`;
  return step === 1 && !unit ? range : `${range} step ${write(step)}`;
}

/** The numbers that the scenario gives, after a few of the table entries that it names. @param {Field[]} fields */
export function firstSliders(fields) {
  const given = fields.filter(field => field.isGiven && groupOf(field.path) && !NOT_AT_FIRST.test(field.path));
  const ofEntries = given.filter(field => field.choices).flatMap(field => {
    const prefix = `rules.${field.path.split('.').pop()}.${field.value}.`;
    return fields.filter(other => other.path.startsWith(prefix) && (travelOf(other)?.value ?? 0) > 1).slice(0, 2);
  });
  return [...new Set([...ofEntries.slice(0, 3), ...given.filter(travelOf)].map(field => field.path))];
}
