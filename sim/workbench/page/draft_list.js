// "Kept edits": unsaved work from another scenario or another tab, to go back to.

/** @import {Drafts, Work} from './drafts.js' */
import {element} from '../../draw/dom.js';
import {byId} from './by_id.js';

/** @param {Drafts} drafts @param {(work: Work) => void} resume */
export function listDrafts(drafts, resume) {
  const {others} = drafts;
  byId('kept-part').hidden = !others.length;
  byId('kept-count').textContent = `(${others.length})`;
  byId('kept').replaceChildren(...others.map(({key, time, work}) => {
    const when = new Date(time).toLocaleString(undefined, {dateStyle: 'medium', timeStyle: 'short'});
    const name = `${work.unsaved.join(', ')}, ${when}`;
    function forget() {
      if (!confirm(`Forget your unsaved edits to ${name}? This cannot be undone.`)) return;
      drafts.forget(key);
      listDrafts(drafts, resume);
    }
    return element('li', {}, element('span', {}, name),
                   element('button', {class: 'resume', 'aria-label': `Open ${name}`, click: () => resume(work)}, 'Open'),
                   element('button', {class: 'forget', 'aria-label': `Forget ${name}`, click: forget}, 'Forget'));
  }));
}
