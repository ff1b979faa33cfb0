// Asks for the API key.

import { useKey } from './api.js';
import { openDialog } from './dialogs.js';
import { button, el } from './dom.js';
import { field } from './fields.js';

export function signIn(onKey, problem) {
  return el('div', { class: 'card padded stack sign-in' }, el('h1', {}, 'Sign in'), keyForm(onKey, problem));
}

/** Asks over the present view, which keeps its form. Resolves to whether a key was given. */
export function signInAgain(problem) {
  return new Promise((resolve) => {
    const dialog = openDialog('Sign in again', ({ close, cancel }) => keyForm(() => {
      resolve(true);
      close();
    }, problem, button('Cancel', cancel)));
    dialog.addEventListener('close', () => resolve(false));
  });
}

function keyForm(onKey, problem, cancel) {
  const input = el('input', { type: 'password', required: true, autofocus: true, autocomplete: 'off' });
  const key = field('key', 'API key', input, { help: 'Give the key that esqlfed serve printed or was started with, or a named key.' });
  key.setError(problem);

  function submit(event) {
    event.preventDefault();
    useKey(input.value.trim());
    onKey();
  }

  return el('form', { class: 'stack', onsubmit: submit },
    key.element,
    el('div', { class: 'row actions' }, cancel, el('button', { class: 'primary' }, 'Continue')));
}
