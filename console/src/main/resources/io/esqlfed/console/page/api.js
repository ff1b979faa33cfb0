// Calls the server. The key lives in the tab's session storage and travels only as a header.

const KEY = 'esqlfed.key';

export class ApiError extends Error {
  /** `fields` names the inputs at fault, the likeliest first. */
  constructor(message, { status = 0, fields = [] } = {}) {
    super(message);
    this.status = status;
    this.fields = fields;
  }
}

export const hasKey = () => sessionStorage.getItem(KEY) !== null;
export const useKey = (key) => sessionStorage.setItem(KEY, key);

export const loadCatalog = () => call('GET', '_esqlfed/catalog');
export const loadForms = () => call('GET', '_esqlfed/forms');
export const preview = (definition, signal) => call('POST', '_esqlfed/preview', definition, { signal });
export const remove = (kind, name) => call('DELETE', pathOf(kind, name));

export async function save(kind, name, definition, { isNew }) {
  // A browser resolves these before it sends the path.
  if (['', '.', '..'].includes(name)) {
    throw new ApiError('Give it a name.', { fields: ['name'] });
  }
  return call('PUT', pathOf(kind, name), definition, { headers: isNew ? { 'If-None-Match': '*' } : {} });
}

function pathOf(kind, name) {
  return `_query/${kind}/${encodeURIComponent(name)}`;
}

async function call(method, path, body, { signal, headers } = {}) {
  let response;
  try {
    response = await fetch(path, {
      method,
      signal,
      headers: {
        ...headers,
        Authorization: `ApiKey ${sessionStorage.getItem(KEY)}`,
        'Content-Type': 'application/json',
      },
      body: body && toJson(body),
    });
  } catch {
    throw new ApiError('The server did not answer. Is esqlfed serve still running?');
  }
  const answer = JSON.parse(await response.text(), keepDigits);
  if (!response.ok) {
    throw new ApiError(answer.error.reason, { status: response.status, fields: answer.error.fields });
  }
  return answer;
}

/** An integer that JavaScript would round stays text, which the server also reads. */
function keepDigits(key, value, { source } = {}) {
  return Number.isInteger(value) && !Number.isSafeInteger(value) ? source ?? value : value;
}

/** Also writes a Map, in its own order: an object would move a column named 2026 to the front. */
function toJson(value) {
  if (value === null || typeof value !== 'object' || Array.isArray(value)) {
    return JSON.stringify(value);
  }
  const members = (value instanceof Map ? [...value] : Object.entries(value))
    .filter(([, member]) => member !== undefined)
    .map(([key, member]) => `${JSON.stringify(key)}:${toJson(member)}`);
  return `{${members.join(',')}}`;
}
