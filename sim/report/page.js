// Brings the page to life. Without scripts it still has the verdict, every chart, and the inputs.

// One chart at a time, chosen by its title. Print shows them all.
function startGallery(gallery) {
  const figures = [...gallery.querySelectorAll('figure')];
  const buttons = figures.map(figure =>
    element('button', {type: 'button', click: () => show(figure)}, figure.querySelector('img').alt));
  function show(chosen) {
    figures.forEach((figure, i) => {
      figure.classList.toggle('behind', figure !== chosen);
      buttons[i].setAttribute('aria-pressed', figure === chosen);
    });
  }
  const toggle = event => event.target.setAttribute('aria-pressed', gallery.classList.toggle('large'));
  const titles = element('div', {class: 'titles', role: 'group', 'aria-label': 'Charts'}, buttons);
  gallery.prepend(titles);
  gallery.append(element('button', {class: 'enlarge', 'aria-pressed': false, click: toggle}, 'Enlarge'));
  gallery.classList.add('live');
  show(gallery.querySelector('.first') ?? figures[0]);
  titles.scrollLeft = titles.querySelector('[aria-pressed=true]').offsetLeft - buttons[0].offsetLeft;
}

// Paper cannot be unfolded, so what belongs on it is opened for as long as printing takes.
function startPrinting() {
  let opened = [];
  addEventListener('beforeprint', () => {
    opened = [...document.querySelectorAll('details.printed:not([open])')];
    for (const details of opened) details.open = true;
  });
  addEventListener('afterprint', () => {
    for (const details of opened) details.open = false;
  });
}

for (const gallery of document.querySelectorAll('.gallery')) startGallery(gallery);
const [explorer, table] = ['distributions', 'table'].map(id => document.getElementById(id));
if (cells.length) startExplorer(explorer, startTable(table));
else for (const section of [explorer, table]) section.append(element('p', {}, 'There is no finished cell to show.'));
startPrinting();
