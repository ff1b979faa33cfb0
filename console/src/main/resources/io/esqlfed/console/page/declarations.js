// Holds which columns the form declares. Only those that are changed are, unless the schema is pinned.

import { ApiError } from './api.js';

/** A column is its name and its declaration, such as {name, type, path}; its source is what the files call it. */
const sourceOf = (column) => [column.path ?? column.name].flat()[0];

/** A header may repeat a name. Its later columns get keys of their own, and are declared only along with the first. */
const REPEAT = '\0';
const firstOf = (key) => key.split(REPEAT)[0];

function byKey(columns) {
  const keyed = new Map();
  for (const column of columns) {
    let key = sourceOf(column);
    while (keyed.has(key)) key += REPEAT;
    keyed.set(key, column);
  }
  return keyed;
}

const declarationOf = ({ name, type, path, format, notation }) => ({ name, type, path, format, notation });
const withValues = (column) => Object.fromEntries(Object.entries(column).filter(([, value]) => value !== undefined));

export class Declarations {
  /** Holds the declared columns by key, in their order. */
  #declared;
  /** Holds the columns of the last preview by key. */
  #previewed = new Map();
  /** Holds, by key, what each previewed column is while it is not declared. */
  #inferred = new Map();
  /** These columns are declared only for a new name, so their type follows the files and the settings. */
  #renamed = new Set();
  #addedByPin = new Set();
  #positional;
  /** These headers belong to files with backslash escapes. A pinned schema inspects no file, so it keeps them. */
  #escapedHeaders;
  isPinned;

  constructor(stored) {
    this.#declared = byKey(stored?.columns ?? []);
    this.#positional = stored?.mappings?.positional;
    this.#escapedHeaders = stored?.mappings?.escaped_headers;
    this.isPinned = stored?.mappings?.dynamic === false;
  }

  #keys() {
    return [...new Set([...this.#previewed.keys(), ...this.#declared.keys()])];
  }

  #current(key) {
    return this.#declared.get(key) ?? this.#inferred.get(key);
  }

  /** Returns the columns of the last preview, and then the other declared ones. */
  list() {
    return this.#keys().filter((key) => key === firstOf(key)).map((source) => ({
      source,
      column: this.#current(source),
      isDeclared: this.#declared.has(source),
      isPartition: this.#previewed.get(source)?.partition,
      inferredType: this.#previewed.get(source)?.inferred_type,
    }));
  }

  get followsInference() {
    return this.#renamed.size > 0 && !this.isPinned;
  }

  /** Takes a preview's columns. Returns whether that changed a declared type, so that its rows are out of date. */
  takePreview({ columns, escaped_headers: escapedHeaders }) {
    this.#escapedHeaders = escapedHeaders ?? undefined;
    this.#previewed = byKey(columns.flatMap((column) => column.fields ?? [column]).filter((column) => column.type));
    let isRetyped = false;
    for (const [key, column] of this.#previewed) {
      const declared = this.#declared.get(key);
      const type = column.inferred_type;
      if (!declared) {
        this.#inferred.set(key, declarationOf(column));
      } else if (type && type !== this.#inferred.get(key)?.type) {
        this.#inferred.set(key, { name: firstOf(key), type });
      }
      if (this.#renamed.has(key) && type && type !== declared.type) {
        this.#declared.set(key, { ...declared, type, format: undefined });
        isRetyped = true;
      }
    }
    return isRetyped;
  }

  forgetPreview() {
    this.#previewed.clear();
    this.#inferred.clear();
  }

  declare(source, { name, type, format }) {
    const before = this.#current(source);
    const isInferred = !this.#declared.has(source);
    if (type !== before.type || format !== before.format) {
      this.#renamed.delete(source);
    } else if (isInferred || this.#addedByPin.has(source)) {
      this.#renamed.add(source);
    }
    this.#addedByPin.delete(source);
    const keepsPath = Array.isArray(before.path) || (name === source && before.name === source);
    this.#declared.set(source, {
      ...before,
      name,
      type,
      format,
      path: keepsPath ? before.path : source,
      // While the files are inspected, they show their own notation.
      notation: isInferred && !this.isPinned ? undefined : before.notation,
    });
  }

  forget(source) {
    for (const key of this.#keys().filter((each) => firstOf(each) === source)) {
      [this.#declared, this.#renamed, this.#addedByPin].forEach((holder) => holder.delete(key));
      if (!this.#inferred.has(key)) this.#previewed.delete(key);
    }
  }

  /** Declares every column of the last preview, which must be of the form as it is now. */
  pin() {
    const pinned = new Map();
    for (const key of this.#keys()) {
      const previewed = this.#previewed.get(key);
      if (this.#declared.has(key)) {
        pinned.set(key, { ...(previewed && declarationOf(previewed)), ...withValues(this.#declared.get(key)) });
      } else if (!previewed.partition) {
        pinned.set(key, declarationOf(previewed));
        this.#addedByPin.add(key);
      }
    }
    this.#declared = pinned;
    this.isPinned = true;
  }

  unpin() {
    this.#addedByPin.forEach((key) => this.#declared.delete(key));
    this.#addedByPin.clear();
    this.isPinned = false;
  }

  /** Returns the first two names that differ only in case, if any do. */
  caseTwins() {
    const seen = new Map();
    for (const { name } of this.#declared.values()) {
      const twin = seen.get(name.toLowerCase());
      if (twin !== undefined) return [twin, name];
      seen.set(name.toLowerCase(), name);
    }
    return undefined;
  }

  toMappings() {
    const properties = new Map();
    for (const { name, ...declaration } of this.#declared.values()) {
      if (properties.has(name)) {
        throw new ApiError(`Two columns are named ${name}.`, { fields: ['mappings'] });
      }
      properties.set(name, declaration);
    }
    const whole = { positional: this.#positional, escaped_headers: this.#escapedHeaders };
    return { dynamic: !this.isPinned, ...(this.isPinned && whole), properties };
  }
}
