// What leaves the page as a download.

/** @import {Editor} from './editor.js' */
/** @import {Engine} from './engine.js' */
import {element, fill} from '../../draw/dom.js';
import {counted} from '../../draw/numbers.js';
import {requestOf} from './engine.js';
import {filesInUse} from './opening.js';
import {showNotice} from './status.js';

const CHART_STYLES = ['fill', 'stroke', 'stroke-width', 'stroke-dasharray', 'opacity', 'font-size', 'font-family',
                      'display'];

/** @param {string} name @param {string} text */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], {type: 'application/octet-stream'}));
  element('a', {href, download: name.slice(name.lastIndexOf('/') + 1)}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** With its styles written in, since the page's do not go with it. @param {SVGSVGElement} svg @param {string} title */
function saveChart(svg, title) {
  const copy = /** @type {SVGSVGElement} */ (svg.cloneNode(true)), copies = [copy, ...copy.querySelectorAll('*')];
  [svg, ...svg.querySelectorAll('*')].forEach((node, i) => {
    const style = getComputedStyle(node);
    for (const name of CHART_STYLES) copies[i].setAttribute(name, style.getPropertyValue(name));
  });
  fill(copy, {style: 'background: white', 'aria-hidden': false, 'aria-label': title}, []);
  download(`${title}.svg`, new XMLSerializer().serializeToString(copy));
}

/** @param {Element} parent */
export function offerCharts(parent) {
  for (const card of parent.querySelectorAll('.card:has(.graph):not(:has(.save-chart))')) {
    const title = card.querySelector('h4')?.textContent ?? 'chart';
    const save = () => saveChart(/** @type {SVGSVGElement} */ (card.querySelector('.graph svg')), title);
    card.append(element('button', {class: 'save-chart', 'aria-label': `Save the chart: ${title}`, click: save}, 'Save'));
  }
}

/** The scenario, the file that is shown, and all that were edited. @param {Editor} editor */
export function saveFiles(editor) {
  const {files, unsaved, shownName} = editor;
  const saved = files.filter(([name], i) => i === 0 || name === shownName || unsaved.includes(name));
  const unchanged = filesInUse(files).filter(file => !saved.includes(file));
  for (const [name, text] of saved) {
    download(name, text);
    editor.markSaved(name);
  }
  /** A browser may hold back all but the first download, so each name saves its file. @param {typeof files} some */
  const links = some => some.flatMap(([name, text], i) => [
    i ? ', ' : '', element('button', {'aria-label': `Save ${name}`, click: () => download(name, text)}, name)]);
  if (saved.length + unchanged.length === 1) showNotice('');
  else showNotice('Saved ', ...links(saved), ...(unchanged.length ? ['. It also reads ', ...links(unchanged),
                                                                    ', which you have not changed'] : []),
                  '. Keep them together, under exactly these names. Press a name to save that file by itself.');
}

/** @param {Engine} leader @param {string} scenario Its name. @param {string} table */
export async function saveTable(leader, scenario, table) {
  // Asked together, so that no tile comes in between them.
  const [csv, pending] = await Promise.all([leader.text('answers_table', requestOf(table)), leader.json('answers_pending')]);
  download(`${scenario.replace(/\.[^.]*$/, '')}-${table}.csv`, csv);
  showNotice(pending ? `The table has no figures for ${counted(pending, 'pending cell')}, since the run had not finished. ` +
                       'Save it again once it says Done, or ask for fewer trials.' : '');
}
