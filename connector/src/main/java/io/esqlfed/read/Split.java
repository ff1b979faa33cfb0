package io.esqlfed.read;

import io.esqlfed.storage.ByteRange;
import io.esqlfed.storage.StoredFile;
import java.io.Serializable;

/** The records of a file that start in a range of its bytes. */
public record Split(StoredFile file, ByteRange range) implements Serializable {}
