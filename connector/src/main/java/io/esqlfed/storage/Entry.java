package io.esqlfed.storage;

/** Describes a file or folder that a listing found. */
public sealed interface Entry permits StoredFile, Entry.Folder {
  /** Returns the qualified location, which for a folder ends in a slash. */
  String path();

  /** On an object store, a folder is a prefix that some keys share. */
  record Folder(String path) implements Entry {}
}
