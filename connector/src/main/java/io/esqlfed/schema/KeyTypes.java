package io.esqlfed.schema;

import java.io.Serializable;
import java.util.Map;

/**
 * Holds the partition keys that a dataset's paths had when its schema was resolved.
 *
 * @param byKey has the keys in order of appearance, each as the first path writes it
 * @param sampleSize is how many paths the keys came from, or 0 if they came from all
 * @param isHiveStyle is whether any of those had a {@code key=value} folder
 */
public record KeyTypes(Map<String, KeyType> byKey, int sampleSize, boolean isHiveStyle)
    implements Serializable {}
