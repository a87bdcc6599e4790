// Plays a scenario in the workbench's WebAssembly, on one thread, and prints its summary as CSV.
//   node in_node.mjs MODULE SCENARIO
// It makes the page's own calls, through the page's own worker script. One instance both deals and plays the tiles.

/** @import {Answer, Call} from '../sim/workbench/page/worker.js' */
import {readFileSync} from 'node:fs';
import {argv, stdout} from 'node:process';

const TILE_MILLISECONDS = 60; // as on the page

/** @type {(answer: Answer) => void} */
let hear;
Object.assign(globalThis, {onmessage: null, postMessage: (/** @type {Answer} */ answer) => hear(answer)});
await import('../sim/workbench/page/worker.js');

/** @type {(event: {data: WebAssembly.Module | Call}) => void} */
const tellWorker = /** @type {any} */ (globalThis).onmessage;

/** @param {string[]} strings */
const requestOf = (...strings) => new TextEncoder().encode(strings.map(string => `${string}\0`).join(''));

/** @param {Uint8Array} bytes */
const textOf = bytes => new TextDecoder().decode(bytes);

/** @param {string} name @param {Uint8Array} request @param {number[]} numbers */
async function call(name, request = new Uint8Array(), ...numbers) {
  /** @type {Answer} */
  const answer = await new Promise(resolve => {
    hear = resolve;
    tellWorker({data: {name, numbers, request}});
  });
  if ('crash' in answer) throw new Error(answer.crash);
  if (!answer.isDone) throw new Error(textOf(answer.reply));
  return answer.reply;
}

const [modulePath, scenarioPath] = argv.slice(2);
tellWorker({data: await WebAssembly.compile(new Uint8Array(readFileSync(modulePath)))});
await call('files_replace', requestOf('scenario.yaml', readFileSync(scenarioPath, 'utf8')));
await call('session_load', requestOf('scenario.yaml'));
await call('session_plan', undefined, 1);
await call('player_join', await call('session_recipe'));
for (let share = 0; share < 1;) {
  const tile = await call('session_deal', undefined, TILE_MILLISECONDS);
  if (!tile.length) throw new Error('The scenario is too large for the workbench.');
  share = Number(textOf(await call('session_accept', await call('player_play', tile))));
}
stdout.write(await call('answers_table', requestOf('summary')));
