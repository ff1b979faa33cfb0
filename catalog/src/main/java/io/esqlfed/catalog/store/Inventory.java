package io.esqlfed.catalog.store;

import java.util.SortedMap;

/**
 * The definitions of one kind, by name.
 *
 * @param unreadable for each file that could not be read, the error that says why
 */
public record Inventory<T>(
    SortedMap<String, T> readable, SortedMap<String, UnreadableException> unreadable) {}
