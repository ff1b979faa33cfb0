// Builds a dataset's fields, and shows the settings that its format takes.

import { el } from './dom.js';
import { descriptionField, field, nameField, select, textInput } from './fields.js';
import { settingsForm } from './settings-form.js';

export function datasetForm({ catalog, forms }, stored) {
  const name = nameField(stored);
  const chosenSource = stored?.data_source ?? catalog.usable_sources[0] ?? 'default';
  const source = field('data_source', 'Data source',
    select([...new Set([...catalog.usable_sources, chosenSource])].map((each) => [each, each]), chosenSource));
  const resource = field('resource', 'Resource',
    textInput(stored?.resource, { class: 'code', placeholder: 's3://bucket/orders/**/*.csv.gz' }),
    { wide: true, help: 'A file, a folder or a pattern. Press Enter to preview it.' });
  const description = descriptionField(stored);
  const settings = settingsForm(forms.dataset, stored?.settings);
  const formatByExtension = new Map(Object.entries(forms.format_by_extension));
  /** Holds the files' format, if the server found it for this resource. */
  let found = { resource: stored?.resource, format: stored?.format };
  /** Holds the words of the last message, which may name settings. */
  let mentioned = [];

  function format() {
    const chosen = settings.fields.find((each) => each.key === 'format').control.value;
    if (chosen && chosen !== 'auto') {
      return chosen;
    }
    const text = resource.control.value;
    const extension = /\.(\w+?)(\.(gz|gzip|zst|zstd))?$/.exec(text.toLowerCase())?.[1];
    return formatByExtension.get(extension) ?? (text === found.resource ? found.format : undefined);
  }

  /** Until the format is known, a format-specific setting shows only if it holds a value or a message names it. */
  function showSettingsOfFormat() {
    const current = format();
    const formatCount = new Set(formatByExtension.values()).size;
    settings.showOnly(({ key, formats }, isSet) =>
      (current ? formats.includes(current) : isSet || mentioned.includes(key) || formats.length === formatCount));
  }

  const element = el('div', { class: 'stack', oninput: showSettingsOfFormat, onchange: showSettingsOfFormat },
    el('div', { class: 'card padded fields' }, [name, source, resource, description].map((each) => each.element)),
    el('section', { class: 'card padded stack' }, el('h2', {}, 'Settings'), settings.element));
  showSettingsOfFormat();
  return {
    element,
    name,
    source,
    resource,
    fields: [name, source, resource, description, ...settings.fields],

    values: () => ({
      data_source: source.control.value,
      resource: resource.control.value,
      description: description.control.value || undefined,
      settings: settings.values(),
    }),

    leftOut: () => settings.fields.filter((each) => each.element.hidden && each.value() !== undefined).map((each) => each.key),

    learnFormat(ofResource, learned) {
      found = learned ? { resource: ofResource, format: learned } : found;
      showSettingsOfFormat();
    },

    revealSettingsIn(message) {
      mentioned = message.split(/\W+/);
      showSettingsOfFormat();
    },
  };
}
