// How far the run has come, and what to do about one that is too long for a page.

/** @import {Results} from '../../draw/results.js' */
/** @import {Plan, Progress} from './runner.js' */
import {element} from '../../draw/dom.js';
import {counted, plain} from '../../draw/numbers.js';
import {byId} from './by_id.js';

const LONG_SECONDS = 120;

/** @param {string} state @param {string} words @param {number} share */
export function showStatus(state, words, share = 0) {
  byId('status').dataset.state = state;
  byId('status').textContent = words;
  Object.assign(byId('progress'), {value: share, hidden: state !== 'running'});
  Object.assign(byId('stop'), {textContent: state === 'stopped' ? 'Run again' : 'Stop',
                               hidden: state !== 'running' && state !== 'stopped'});
}

/** @param {(string | Node)[]} parts */
export function showNotice(...parts) {
  byId('notice').replaceChildren(...parts);
  byId('notice-bar').hidden = !byId('notice').textContent;
}

/** @param {string | null} cost @param {string} name The scenario's. */
export function showOvernight(cost, name) {
  const word = /^[\w.][\w.-]*$/.test(name) ? name : `'./${name.replaceAll('\'', '\'\\\'\'')}'`;
  byId('overnight').hidden = !cost;
  byId('overnight').replaceChildren(`${cost} Save the scenario, and run it overnight with:`,
                                    element('pre', {}, `killtime run ${word}`));
}

/** @param {NonNullable<Plan['tooLarge']>} cost */
export const costWords = ({cells, time, disk}) => `This sweep of ${counted(cells, 'cell')} is too large for a page.` +
  (time ? ` At this browser’s speed it would take about ${time}, and its results about ${disk}.` : '');

/** @param {Results} results */
function trialWords({cells}) {
  const trials = cells.filter(cell => cell.status !== 'exact').map(cell => cell.summary.trials ?? 0);
  if (!trials.length) return 'solved exactly';
  const fewest = Math.min(...trials), most = Math.max(...trials);
  return `${fewest < most ? `${plain(fewest)} to ` : ''}${counted(most, 'trial')}${cells.length > 1 ? ' a cell' : ''}` +
         (trials.length < cells.length ? ', and some cells solved exactly' : '');
}

/** @param {Progress} progress @param {Results | null} results @param {string} name */
export function showProgress({state, share, secondsLeft = 0}, results, name) {
  const lead = {running: 'Rough so far', done: 'Done', stopped: 'Stopped'}[state];
  showStatus(state, results ? `${lead}: ${trialWords(results)}.` : `${lead}.`, share);
  const minutes = Math.round(secondsLeft / 60);
  const time = minutes < 120 ? counted(minutes, 'minute') : counted(Math.round(minutes / 60), 'hour');
  if (state !== 'stopped') showOvernight(secondsLeft > LONG_SECONDS ? `The rest will take about ${time} here.` : null, name);
}
