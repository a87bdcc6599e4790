// The figures that a sweep can be charted by, each with its 95% interval where the summary has one.

/** @import {Cell, Run} from './results.js' */
import {amount, percent, plain} from './numbers.js';
import {momentOf, roundLength, timeText} from './time.js';

/**
 * @typedef {{value: number, low: number, high: number}} Reading
 * @typedef {{name: string, isShare: boolean, read: (cell: Cell) => Reading | null, write: (value: number) => string}} Metric
 */

/** Of what cannot be negative. @param {number | null | undefined} value @param {number} margin */
const reading = (value, margin = 0) =>
  (typeof value === 'number' ? {value, low: Math.max(value - margin, 0), high: value + margin} : null);

/** @param {string} name @param {string} column @returns {Metric} */
const chance = (name, column) => ({name, isShare: true, write: percent, read({summary}) {
  const value = summary[column];
  return typeof value === 'number'
    ? {value, low: summary[`${column}_lo`] ?? value, high: summary[`${column}_hi`] ?? value} : null;
}});

/** @param {string} name @param {string} column @returns {Metric} */
const mean = (name, column) => ({name, isShare: false, write: amount, read: cell => reading(cell.summary[column])});

/** The headline comes first. @param {Run} run @returns {Metric[]} */
export function metricsOf(run) {
  const what = run.isDuel ? 'fight length' : 'kill time';
  /** @type {Metric[]} */
  const times = [
    {name: `Mean ${what} (${run.timeUnit})`, isShare: false, write: value => timeText(run, value),
     read: cell => reading(momentOf(run, cell, cell.summary.mean_rounds),
                           (cell.summary.mean_rounds_ci95 ?? 0) * roundLength(run, cell))},
    {name: `Median ${what} (${run.timeUnit})`, isShare: false, write: plain,
     read: cell => reading(momentOf(run, cell, cell.summary.p50_rounds))}];
  return run.isDuel
    ? [chance('Attacker wins', 'win_probability'), ...times, mean('Mean casualties', 'mean_casualties')]
    : [...times, chance('Chance of a kill', 'kill_probability'), mean('Mean hit', 'mean_hit_damage')];
}

/** Such as "7.41 (7.38 to 7.44)". @param {Metric} metric @param {Reading | null} figure */
export function readingText({write}, figure) {
  if (!figure) return 'no figure';
  const [value, low, high] = [figure.value, figure.low, figure.high].map(number => write(number));
  return low === high ? value : `${value} (${low} to ${high})`;
}
