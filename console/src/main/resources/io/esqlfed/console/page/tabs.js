// Builds a tab list that the arrow keys move through.

import { button, el } from './dom.js';

/** Returns the element, each tab's button and panel by name, and a way to choose one. */
export function tabs(label, names) {
  const byName = Object.fromEntries(names.map((name) => [name, {
    tab: button(name, () => choose(name), { role: 'tab', id: `tab-${name}`, 'aria-controls': `panel-${name}` }),
    panel: el('div', { role: 'tabpanel', id: `panel-${name}`, 'aria-labelledby': `tab-${name}` }),
  }]));
  let chosen;

  function choose(name) {
    chosen = name;
    for (const [each, { tab, panel }] of Object.entries(byName)) {
      tab.ariaSelected = String(each === name);
      tab.tabIndex = each === name ? 0 : -1;
      panel.hidden = each !== name;
    }
  }

  function onkeydown(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) {
      choose(names.at((names.indexOf(chosen) + step) % names.length));
      byName[chosen].tab.focus();
    }
  }

  choose(names[0]);
  const parts = Object.values(byName);
  const element = el('div', {},
    el('div', { role: 'tablist', 'aria-label': label, onkeydown }, parts.map((part) => part.tab)),
    parts.map((part) => part.panel));
  return { element, choose, ...byName };
}
