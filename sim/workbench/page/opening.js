// Files that are opened or dropped. The C code reads their encodings, and tells a ruleset from a scenario.

/** @import {Engine} from './engine.js' */
import {scalar} from './edits.js';
import {requestOf} from './engine.js';

const MOST_BYTES = 4 << 20; // as on the command line

/** @param {string} ruleset */
export const freshScenario = ruleset => `ruleset: ${scalar(ruleset)}\n`;

/** Whether a whole value, or the end of a path, is that name. @param {string} text @param {string} name */
function namesFile(text, name) {
  const literal = name.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
  return new RegExp(`(^[ -]*|[:,[{]\\s*|["'/])${literal}(?![\\w.-])`, 'm').test(text.replace(/(^|\s)#.*/g, ''));
}

/** The scenario, and the files that it reads, even by way of another. @param {[string, string][]} files */
export function filesInUse(files) {
  const used = new Set(files.slice(0, 1));
  for (const [, text] of used)
    for (const file of files) if (namesFile(text, file[0].slice(file[0].lastIndexOf('/') + 1))) used.add(file);
  return [...used];
}

/**
 * An example whose tables replace none of the designer's: where a name is taken, the example's table gets another.
 * @param {[string, string][]} example The scenario, then its tables. @param {[string, string][]} held
 * @returns {[string, string][]}
 */
export function withFreeNames([[scenarioName, scenario], ...tables], held) {
  /** @param {string} name @param {string} text */
  const isTaken = (name, text) => held.some(([other, otherText]) =>
    (other === name || other.endsWith(`/${name}`)) && otherText !== text.replaceAll('\r\n', '\n'));
  /** @type {[string, string][]} */
  const renamed = [];
  for (const [name, text] of tables) {
    let free = name;
    while (isTaken(free, text)) free = `example-${free}`;
    scenario = scenario.replaceAll(name, free);
    renamed.push([free, text]);
  }
  return [[scenarioName, scenario], ...renamed];
}

/** @param {Engine} engine @param {File} file @returns {Promise<[string, string]>} */
async function read(engine, file) {
  if (/\.(xlsx?|xlsm|ods)$/i.test(file.name))
    throw new Error(`The page cannot read a workbook such as ${file.name}. Save the sheet as CSV, and open that.`);
  if (file.size > MOST_BYTES) throw new Error(`${file.name} is larger than the limit of 4 MiB.`);
  const request = new Uint8Array(await new Blob([`${file.name}\0`, file]).arrayBuffer());
  return [file.name, await engine.text('file_decode', request)];
}

/**
 * A ruleset or a table that nothing names yet gets a scenario of its own.
 * @param {File[]} chosen @param {Engine} engine @param {[string, string][]} held
 * @returns {Promise<{scenario: [string, string] | null, others: [string, string][]}>}
 */
export async function readFiles(chosen, engine, held) {
  const files = await Promise.all(chosen.map(file => read(engine, file)));
  await engine.call('files_replace', requestOf(...files.flat()));
  const texts = [...files, ...held];
  /** @param {string} name */
  const isNamed = name => texts.some(([other, text]) => other !== name && namesFile(text, name));
  /** @type {[string, string] | null} */
  let scenario = null;
  /** @type {[string, string][]} */
  const others = [];
  /** @type {(() => Promise<[string, string]>) | null} */
  let start = null;
  for (const [name, text] of files) {
    const isYaml = /\.(ya?ml|json)$/i.test(name), stem = name.replace(/\.[^.]*$/, '');
    const isRuleset = isYaml && await engine.json('file_holds_rules', requestOf(name));
    if (isYaml && !isRuleset && !isNamed(name) && !scenario && !text.trimStart().startsWith('[')) {
      scenario = [name, text];
      continue;
    }
    others.push([name, text]);
    if (isNamed(name)) continue;
    start ??= async () => (isRuleset ? [`${stem}-scenario.yaml`, freshScenario(name)]
                                     : [`${stem}.yaml`, await engine.text('file_start_scenario', requestOf(name))]);
  }
  return {scenario: scenario ?? (start && await start()), others};
}
