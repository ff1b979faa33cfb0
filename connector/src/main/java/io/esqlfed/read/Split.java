package io.esqlfed.read;

import io.esqlfed.storage.ByteRange;
import io.esqlfed.storage.StoredFile;
import java.io.Serializable;

/** Identifies the records of a file that start in a byte range. */
public record Split(StoredFile file, ByteRange range) implements Serializable {}
