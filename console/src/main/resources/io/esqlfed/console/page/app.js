// Shows the view that the address names, after loading the catalog again.

import * as api from './api.js';
import { datasetEditor } from './dataset-editor.js';
import { datasetList } from './dataset-list.js';
import { closeDialogs } from './dialogs.js';
import { button, emptyState, fill } from './dom.js';
import './double-click.js';
import { signIn, signInAgain } from './sign-in.js';
import { sourceList } from './source-list.js';
import { hasUnsaved, mayDiscard } from './unsaved.js';

const main = document.getElementById('view');
const signOut = document.getElementById('sign-out');
/** Holds how far each list was scrolled, by its address. */
const scrolled = new Map();
let shownAddress = location.hash;
let latestRender = 0;

function navigate() {
  const key = new URLSearchParams(location.hash.slice(1)).get('key');
  // The link that serve prints has the key in its fragment, which no request carries.
  if (key) {
    api.useKey(key);
    history.replaceState(null, '', hasUnsaved() ? shownAddress : '#/datasets');
    if (hasUnsaved()) return;
  }
  if (mayDiscard()) {
    closeDialogs();
    render();
  } else {
    history.pushState(null, '', shownAddress);
  }
}

async function render() {
  const thisRender = ++latestRender;
  const address = location.hash;
  const [, section, action, name] = address.split('/');
  const content = await view(section, action, name);
  if (thisRender !== latestRender) {
    return;
  }
  const current = section === 'sources' ? 'tab-sources' : 'tab-datasets';
  for (const tab of document.querySelectorAll('.masthead a')) {
    tab.ariaCurrent = tab.id === current ? 'page' : null;
  }
  signOut.hidden = !api.hasKey();
  scrolled.set(shownAddress, scrollY);
  shownAddress = address;
  fill(main, content);
  scrollTo(0, action ? 0 : scrolled.get(address) ?? 0);
  (main.querySelector('[autofocus]') ?? main.querySelector('h1'))?.focus({ preventScroll: true });
}

async function view(section, action, name) {
  if (!api.hasKey()) {
    return signIn(render);
  }
  try {
    const [catalog, forms] = await api.loadPage();
    // A slow change may end when another view, with a form, is shown.
    const context = { catalog, forms, refresh: () => hasUnsaved(main) || render() };
    if (section === 'sources') {
      return sourceList(context);
    }
    if (action === 'add') {
      return datasetEditor(context);
    }
    return action === 'edit' ? editorFor(context, decodeURIComponent(name)) : datasetList(context);
  } catch (error) {
    return error.isUnknownKey
      ? signIn(render, error.message)
      : emptyState('The catalog could not be loaded', error.message, button('Try again', render));
  }
}

function editorFor(context, name) {
  const dataset = context.catalog.datasets.find((candidate) => candidate.name === name);
  return dataset
    ? datasetEditor(context, dataset)
    : emptyState('No such dataset', `The catalog has no dataset named ${name} that this key may see.`);
}

signOut.addEventListener('click', () => {
  if (mayDiscard()) {
    api.forgetKey();
    render();
  }
});
api.whenKeyIsRefused(signInAgain);
history.scrollRestoration = 'manual';
addEventListener('hashchange', navigate);
navigate();
