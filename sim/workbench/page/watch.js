// One fight, round by round: bars for pools, marks for statuses, and the story that `killtime replay` tells.

/** @import {Engine} from './engine.js' */
import {card} from '../../draw/cards.js';
import {element, field, meter} from '../../draw/dom.js';
import {plain} from '../../draw/numbers.js';
import {Cancelled} from './engine.js';

/**
 * @typedef {{side: number, name: string, pools: {name: string, isBody: boolean, size: number}[]}} Member
 * @typedef {{stands: boolean, left: number[], statuses: [string, number][]}} MemberState
 * @typedef {{story: string, members: Member[], frames: {round: number, members: MemberState[]}[],
 *            isCutShort: boolean}} Fight
 */

/** @param {Member} member @param {MemberState} state */
function memberCard({name, pools}, {stands, left, statuses}) {
  const made = card(stands ? name : `${name} (out)`,
    ...pools.map((pool, i) => element('p', {class: 'pool'}, element('span', {}, pool.name),
      meter(pool.size ? Math.max(left[i], 0) / pool.size : 0, pool.isBody ? 'body' : ''),
      element('span', {}, `${plain(left[i])} / ${plain(pool.size)}`))),
    element('p', {}, statuses.map(([status, stacks]) =>
      element('span', {class: 'badge close'}, stacks > 1 ? `${status} ×${stacks}` : status))));
  made.classList.toggle('out', !stands);
  return made;
}

/** Gives a function to call when the scenario or the chosen cell has changed.
 * @param {HTMLDetailsElement} holder @param {Engine} leader @returns {(cell: number) => void} */
export function startWatching(holder, leader) {
  /** @type {Fight | null} */
  let fight = null;
  let cell = 0;
  const trial = element('input', {id: 'trial', type: 'number', min: 0, max: 1e9, value: 0, change: fetchFight});
  const round = element('input', {id: 'round', type: 'range', min: 0, value: 0, input: showRound});
  const moment = element('h3', {'aria-live': 'polite'}), stage = element('div');
  const story = element('pre', {class: 'panel', tabindex: 0, 'aria-label': 'The fight, blow by blow'});
  /** @param {HTMLInputElement} input @param {string} name @param {() => void} follow */
  const stepper = (input, name, follow) => element('button', {id: `next-${input.id}`, click() {
    input.stepUp();
    follow();
  }}, name);
  holder.append(element('div', {class: 'fields'}, field('Trial', trial), field('Round', round),
                        stepper(round, 'Next round', showRound), stepper(trial, 'Another fight', fetchFight)),
                moment, stage, story);
  holder.addEventListener('toggle', () => fetchFight().then(() => holder.open && holder.scrollIntoView({block: 'nearest'})));

  function showRound() {
    if (!fight) return;
    const {members, frames, isCutShort} = fight, frame = frames[round.valueAsNumber];
    const last = `${isCutShort ? 'the first ' : ''}${plain(frames[frames.length - 1].round)}`;
    moment.textContent = frame.round ? `After round ${plain(frame.round)} of ${last}` : 'At the start';
    stage.replaceChildren(...[0, 1].map(side => element('div', {class: `cards wide ${side ? '' : 'attacker'}`},
      members.flatMap((member, i) => (member.side === side ? memberCard(member, frame.members[i]) : [])))));
  }

  async function fetchFight() {
    if (!holder.open || !trial.reportValidity()) return;
    try {
      fight = /** @type {Fight} */ (await leader.json('watch_trial', undefined, cell, trial.valueAsNumber || 0));
      round.max = String(fight.frames.length - 1);
      story.textContent = fight.story;
      showRound();
    } catch (error) {
      fight = null;
      stage.replaceChildren();
      moment.textContent = '';
      story.textContent = error instanceof Error && !(error instanceof Cancelled) ? error.message : 'Stopped.';
    }
  }

  return index => {
    cell = index;
    fetchFight();
  };
}
