// The cards of a party: its waves, and what each member does, bears and has left.

/** @import {Figure} from './numbers.js' */
/** @import {Cell, Member, Run} from './results.js' */
import {card, graphCard, legendOf, smallTable} from './cards.js';
import {element, meter} from './dom.js';
import {drawLines} from './graphs.js';
import {amount, capital, decimals, percent} from './numbers.js';
import {limitName, readsInRounds} from './time.js';

const LINE_COLOURS = ['#0072b2', '#e69f00', '#009e73', '#d55e00', '#cc79a7', '#56b4e9', '#30343a', '#9c9426'];
const MOST_COUNTER_CARDS = 6;

/** @param {Run} run */
const stepName = run => (readsInRounds(run) ? 'round' : 'tick');

/** @param {string} words */
const caption = words => element('figcaption', {}, words);

/** One that takes the page's whole width. @param {string} title @param {Element} table @param {string} words */
function broadCard(title, table, words) {
  const figure = card(title, table, caption(words));
  figure.classList.add('broad');
  return figure;
}

/** @param {number} value */
const unlessZero = value => (value > 0 && value < 0.005 ? '<0.01' : amount(value || null));

/** @param {Run} run @param {Cell} cell */
export function wavesCards(run, cell) {
  if (!cell.waves) return [];
  const rows = cell.waves.map(([foes, reached, cleared, rounds], i) => {
    const stopped = Math.max(reached - cleared, 0);
    return [`${i + 1}. ${foes}`, percent(reached), percent(cleared), stopped ? meter(stopped, 'adds') : '',
            percent(stopped), amount(rounds)];
  });
  const headings = ['Wave', 'Reached', 'Cleared', '', 'Stopped here', `Mean ${stepName(run)}s`];
  const outlasting = cell.outlasting > 0 ? ` One that outlasts ${limitName(run)} counts as stopped.` : '';
  return [element('div', {class: 'cards wide'},
                  broadCard('How far the attackers get', smallTable(headings, rows),
                            `Shares are of all fights.${outlasting}`))];
}

/** Each member's part, under the name that tells it apart. @param {Member[]} members */
const partsOf = members => members.flatMap(([name, , , , , part], i) => {
  if (!part) return [];
  const [, wave, abilities, statuses, counters, health] = part;
  const who = members.length > 1 ? `${i + 1}. ${name}${wave === null ? '' : ` (wave ${wave})`}` : name;
  return {who, colour: members.length > LINE_COLOURS.length ? null : LINE_COLOURS[i], abilities, statuses, counters, health};
});

/** @typedef {ReturnType<typeof partsOf>} Parts */

/** @param {Parts} parts @param {string} who @param {string} thing */
const rowName = (parts, who, thing) => (parts.length > 1 ? `${who}: ${thing}` : thing);

/** @param {Run} run @param {Parts} parts */
function abilitiesCard(run, parts) {
  const deeds = parts.flatMap(({who, abilities}) => abilities
    .map(([name, uses, harm, healing]) => ({name: rowName(parts, who, run.abilityNames[name]), uses, harm, healing}))
    .sort((a, b) => b.harm + b.healing - a.harm - a.healing || b.uses - a.uses));
  const used = deeds.filter(({uses, harm, healing}) => uses + harm + healing > 0);
  if (!used.length || run.abilityNames.length < 2) return null;
  const greatest = Math.max(...used.map(({harm, healing}) => harm + healing));
  const heals = used.some(({healing}) => healing > 0);
  const rows = used.map(({name, uses, harm, healing}) => [
    name, harm + healing > 0 ? meter((harm + healing) / greatest, healing > harm ? 'heals' : '') : '', unlessZero(uses),
    unlessZero(harm), ...(heals ? [unlessZero(healing)] : [])]);
  const unused = deeds.filter(deed => !used.includes(deed)).map(({name}) => name);
  return broadCard('Harm and healing, by ability',
                   smallTable(['Ability', '', 'Uses', 'Harm', ...(heals ? ['Healing'] : [])], rows),
                   `Means for a fight.${unused.length ? ` Never used: ${unused.join('; ')}.` : ''}`);
}

/** @param {Run} run @param {Parts} parts */
function statusesCard(run, parts) {
  const rows = parts.flatMap(({who, statuses}) => statuses.filter(([, uptime]) => uptime).map(([name, uptime]) =>
    [rowName(parts, who, run.statusNames[name]), meter(uptime ?? 0), percent(uptime)]));
  if (!rows.length) return null;
  return card('Statuses', smallTable(['Status', '', 'Uptime'], rows),
              caption('The share of the bearer’s turns that began with it.'));
}

/**
 * @param {Run} run @param {string} title @param {string} words
 * @param {{who: string, colour: string | null, values: Figure[]}[]} everyone
 */
function courseCard(run, title, words, everyone) {
  const lines = everyone.slice(0, LINE_COLOURS.length), rounds = lines[0]?.values.length ?? 0;
  if (rounds < 2) return null;
  const colours = lines.map(({colour}, i) => colour ?? LINE_COLOURS[i]);
  const slots = Array.from({length: rounds}, (_, round) => ({
    from: round + 0.5, to: round + 1.5, values: lines.map(({values}) => values[round]),
    words: `After ${stepName(run)} ${round + 1}: ` +
           `${lines.map(({who, values}) => `${who} ${decimals(values[round], 0, 1)}`).join(', ')}.`}));
  const scale = {from: 0.5, to: rounds + 0.5, finest: 1, title: `At the end of ${stepName(run)}`};
  const leftOut = lines.length < everyone.length ? ` The graph has the first ${lines.length} of ${everyone.length}.` : '';
  return graphCard(title, words + leftOut, slots, width => drawLines(width, scale, slots, colours),
                   legendOf(lines.map(({who}) => who), colours));
}

/** @param {Run} run @param {Parts} parts */
const counterCards = (run, parts) => run.counterNames.flatMap((title, counter) => {
  const holders = parts.flatMap(({who, colour, counters}) => counters
    .filter(([name, runsShort, values]) => name === counter && (runsShort > 0 || values.some(Boolean)))
    .map(([, runsShort, values]) => ({who, colour, runsShort, values})));
  const short = holders.filter(({runsShort}) => runsShort > 0)
    .map(({who, runsShort}) => `${who}, ${percent(runsShort)}`);
  const shortage = short.length ? ` Fights in which it runs short: ${short.join('; ')}.` : '';
  return courseCard(run, capital(title), `The mean while the member stands.${shortage}`, holders) ?? [];
});

/** @param {Run} run @param {Member[]} members Of one side. @param {boolean} isStruck */
export function partyCards(run, members, isStruck) {
  const parts = partsOf(members);
  const health = isStruck ? courseCard(run, 'Health', 'Mean points left. One who is out counts as 0.',
                                       parts.map(part => ({...part, values: part.health}))) : null;
  const counters = counterCards(run, parts);
  const more = counters.length - MOST_COUNTER_CARDS;
  return [abilitiesCard(run, parts), health, ...counters.slice(0, MOST_COUNTER_CARDS),
          more > 0 ? card('More counters', caption(`“killtime export” has the other ${more}.`)) : null,
          statusesCard(run, parts)].filter(Boolean);
}
