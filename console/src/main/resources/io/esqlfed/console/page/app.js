// Shows the view that the address names, after loading the catalog again.

import * as api from './api.js';
import { datasetEditor } from './dataset-editor.js';
import { datasetList } from './dataset-list.js';
import { button, emptyState, fill } from './dom.js';
import { signIn } from './sign-in.js';
import { sourceList } from './source-list.js';

let latestRender = 0;

async function render() {
  takeKeyFromAddress();
  const thisRender = ++latestRender;
  const [, section, action, name] = location.hash.split('/');
  const content = await view(section, action, name);
  if (thisRender !== latestRender) {
    return;
  }
  const current = section === 'sources' ? 'tab-sources' : 'tab-datasets';
  for (const tab of document.querySelectorAll('.masthead a')) {
    tab.ariaCurrent = tab.id === current ? 'page' : null;
  }
  const main = fill(document.getElementById('view'), content);
  (main.querySelector('[autofocus]') ?? main.querySelector('h1'))?.focus();
}

/** The link that serve prints has the key in its fragment, which no request carries. */
function takeKeyFromAddress() {
  const key = new URLSearchParams(location.hash.slice(1)).get('key');
  if (key) {
    api.useKey(key);
    history.replaceState(null, '', '#/datasets');
  }
}

async function view(section, action, name) {
  if (!api.hasKey()) {
    return signIn(render);
  }
  try {
    const [catalog, forms] = await Promise.all([api.loadCatalog(), api.loadForms()]);
    const context = { catalog, forms, refresh: render };
    if (section === 'sources') {
      return sourceList(context);
    }
    if (action === 'add') {
      return datasetEditor(context);
    }
    return action === 'edit' ? editorFor(context, decodeURIComponent(name)) : datasetList(context);
  } catch (error) {
    return error.status === 401
      ? signIn(render, 'The server does not know that key.')
      : emptyState('The catalog could not be loaded', error.message, button('Try again', render));
  }
}

function editorFor(context, name) {
  const dataset = context.catalog.datasets.find((candidate) => candidate.name === name);
  return dataset
    ? datasetEditor(context, dataset)
    : emptyState('No such dataset', `The catalog has no dataset named ${name}.`);
}

addEventListener('hashchange', render);
render();
