// Saves a form's definition.

import { ApiError, loadCatalog, save } from './api.js';
import { toast } from './dom.js';

/** A taken name is reported ahead of any other mistake. The server refuses one taken meanwhile. */
export async function saveDefinition(kind, name, definition, { isNew }) {
  if (isNew && (await loadCatalog())[`${kind}s`].some((each) => each.name === name)) {
    throw new ApiError(`${name} already exists. Edit it, or choose another name.`, { fields: ['name'] });
  }
  await save(kind, name, definition, { isNew });
  toast(`Saved ${name}`);
}
