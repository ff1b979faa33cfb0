// Opens modal dialogs. The browser keeps focus inside one, and closes it on Escape.

import { remove } from './api.js';
import { button, el, fill, notice, toast } from './dom.js';

/** `content` is given the function that closes the dialog. */
export function openDialog(title, content) {
  const dialog = el('dialog', { 'aria-labelledby': 'dialog-title', onclose: () => dialog.remove() });
  fill(dialog, el('div', { class: 'stack' },
    el('h2', { id: 'dialog-title' }, title),
    content(() => dialog.close())));
  document.body.append(dialog);
  dialog.showModal();
}

/** Returns a list row's Delete button, which asks for confirmation. */
export function deleteButton(kind, name, consequence, refresh) {
  const confirm = () => openDialog(`Delete ${name}?`, (close) => {
    const problem = notice('error');

    async function proceed() {
      try {
        await remove(kind, name);
        close();
        toast(`Deleted ${name}`);
        refresh();
      } catch (error) {
        fill(problem, error.message);
      }
    }

    return [
      el('p', {}, consequence),
      problem,
      el('div', { class: 'row actions' },
        button('Cancel', close, { autofocus: true }),
        button('Delete', proceed, { class: 'danger' })),
    ];
  });
  return button('Delete', confirm, { class: 'quiet removes', 'aria-label': `Delete ${name}` });
}
