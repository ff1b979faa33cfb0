// Saves a form's definition.

import { ApiError, loadCatalog, save } from './api.js';
import { toast } from './dom.js';

/** A taken name is reported ahead of any other mistake. The server refuses one taken meanwhile. */
export async function requireFreeName(kind, name) {
  if ((await loadCatalog())[`${kind}s`].some((each) => each.name === name)) {
    throw new ApiError(`${name} already exists. Edit it, or choose another name.`, { fields: ['name'] });
  }
}

/** `stored` is the definition that the form was opened with, if any. */
export async function saveDefinition(kind, name, definition, stored) {
  try {
    await save(kind, name, definition, stored?.version);
  } catch (error) {
    throw error.type === 'version_conflict_exception'
      ? new ApiError(`${error.message}, so nothing was saved. Note your changes, cancel, and open it again.`)
      : error;
  }
  toast(`Saved ${name}`);
}
