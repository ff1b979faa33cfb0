// Opens modal dialogs. The browser keeps focus inside one.

import { button, el, fill } from './dom.js';
import { mayDiscard } from './unsaved.js';

/**
 * `content` is given three functions. `close` always closes, and `cancel`, which Escape calls too,
 * asks about unsaved changes. `whileBusy(work)` disables the dialog, since a sent change cannot be called back.
 */
export function openDialog(title, content) {
  const body = el('fieldset', { class: 'stack' });
  const dialog = el('dialog', { 'aria-label': title, onclose: () => dialog.remove(), oncancel: dismiss }, body);
  const close = () => dialog.close();

  function cancel() {
    if (!body.disabled && mayDiscard(dialog)) close();
  }

  function dismiss(event) {
    event.preventDefault();
    cancel();
  }

  async function whileBusy(work) {
    const focused = document.activeElement;
    body.disabled = true;
    dialog.focus();
    try {
      return await work();
    } finally {
      body.disabled = false;
      focused.focus();
    }
  }

  // A browser lets a second Escape close a dialog, unless the key itself is handled.
  dialog.addEventListener('keydown', (event) => event.key === 'Escape' && dismiss(event));
  fill(body, el('h2', {}, title), content({ close, cancel, whileBusy }));
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeDialogs() {
  document.querySelectorAll('dialog').forEach((dialog) => dialog.close());
}

/** Resolves to whether the person goes ahead in spite of the doubts. */
export function askAnyway(title, doubts, label) {
  return new Promise((resolve) => {
    const dialog = openDialog(title, ({ close, cancel }) => [
      doubts.map((doubt) => el('p', { class: 'notice warning' }, doubt)),
      el('div', { class: 'row actions' },
        button('Go back', cancel, { autofocus: true }),
        button(label, () => {
          resolve(true);
          close();
        }, { class: 'primary' })),
    ]);
    dialog.addEventListener('close', () => resolve(false));
  });
}
